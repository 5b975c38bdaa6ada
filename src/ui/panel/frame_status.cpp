#include "ui/panel/frame_status.hpp"

#include <array>
#include <cmath>

#include "ui/draw/layout.hpp"
#include "ui/draw/tooltip.hpp"
#include "ui/panel/widgets.hpp"
#include "ui/plots/legend.hpp"
#include "ui/plots/refresh_plot.hpp"

namespace ui {
namespace {

const char* get_source_help(measure::DisplaySource source) {
    switch (source) {
        case measure::DisplaySource::measured:
            return "The compositor or the driver reports when each frame is shown.";
        case measure::DisplaySource::estimated:
            return "Estimated from blocking swaps, the refresh phase or a compositor's own "
                   "estimate. "
                   "An X11 or Windows compositor is assumed to add one refresh.";
        case measure::DisplaySource::modelled:
        case measure::DisplaySource::capture:
        case measure::DisplaySource::none: break;
    }
    return "A simulated display, whose phase is arbitrary. The real one reports nothing here, or "
           "Simulated display is in use.";
}

}  // namespace

void draw_frame_rate(const Context& context) {
    const session::Session& session = context.session;
    const measure::RecentRatesMeter& meter =
        context.view.get_window_stream().get_measurements().meter;
    const auto& rates = meter.get_rates();
    const auto target =
        context.view.get_window_stream().get_measurements().statistics.get_target_fps();
    Rect area = reserve_row(48 * context.scale);
    const Rect fps_area = area.cut_left(140 * context.scale);
    const bool on_target =
        !meter.is_current() || !target || std::abs(rates->fps / *target - 1) < 0.01;
    draw_text(context, fps_area.inset(2, 0),
              {42 * context.scale, on_target ? context.colours.text : context.colours.warning,
               Face::bold},
              rates ? base::Text{"{:.{}f}", rates->fps,
                                 rates->fps < 100    ? 2
                                 : rates->fps < 1000 ? 1
                                                     : 0}
                    : base::Text{"…"});
    show_hover_tooltip(context, fps_area,
                       "The average frame rate over the last second, or since the last change.");

    area = area.inset(0, 5 * context.scale);
    const char* label = context.view.get_lanes() != nullptr ? "window fps" : "fps";
    draw_text(context, area.cut_top(area.height() / 2),
              {body_size * context.scale, context.colours.text, Face::bold},
              target
                  ? base::Text{"{}, {} {:.6g}", label,
                               session.get_frame_loop().get_pacing().target.is_automatic ? "auto"
                                                                                         : "target",
                               *target}
              : session.get_frame_loop().get_pacing().is_sweeping()
                  ? base::Text{"{}, sweeping at {:.1f}", label,
                               session.get_frame_loop().get_current_target_fps()}
                  : base::Text{"{}, uncapped", label});
    if (!rates) return;
    draw_text(context, area, {body_size * context.scale, context.colours.dim},
              measure::get_bottleneck_label(*context.view.get_window_stream().get_bottleneck(
                  session.get_system_info().get_refresh_hz())));
    show_hover_tooltip(context, area,
                       base::LongText{"The bottleneck, from the last second's CPU, GPU, wait and "
                                      "swap times. Display lock: {}.",
                                      pacing::get_description(
                                          session.get_frame_loop().get_limiter_status().lock)});
}

void draw_display_metrics(const Context& context) {
    const measure::Measurements& run = context.view.get_window_stream().get_visible_measurements();
    const measure::MetricSet& metrics = context.view.get_window_metrics();
    const measure::DisplaySource source =
        context.view.get_window_stream().get_display().get_source();
    Rect area = reserve_row(body_size * context.scale);
    draw_inline_text(context, area, {body_size * context.scale, context.colours.text, Face::bold},
                     context.view.get_lanes() != nullptr ? "Window" : "On screen");
    draw_legend(context, area.cut_left(area.width() - 62 * context.scale),
                make_refresh_legend(context.colours));
    draw_annotation(
        context, area, measure::get_source_name(source),
        source == measure::DisplaySource::measured ? context.colours.good : context.colours.dim,
        get_source_help(source));

    area = reserve_row(52 * context.scale);
    draw_refresh_strip(context, area.cut_top(14 * context.scale), run,
                       run.get_refresh_strip(pacing::Time::max()), false);
    area.cut_top(3 * context.scale);
    constexpr std::array ids{measure::MetricId::shown_fps, measure::MetricId::latency_ms,
                             measure::MetricId::held, measure::MetricId::dropped};
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const measure::MetricDescriptor& descriptor = measure::get_metric(ids[index]);
        Rect tile = area.cut_left((index < 2 ? 102.0F : 70.0F) * context.scale);
        show_hover_tooltip(context, tile, descriptor.help);
        draw_text(context, tile.cut_top(tile.height() * 0.45F),
                  make_small_style(context, context.colours.dim), descriptor.label);
        draw_text(context, tile, {body_size * context.scale, context.colours.text, Face::bold},
                  measure::format_metric(descriptor.id, metrics));
    }
}

}  // namespace ui
