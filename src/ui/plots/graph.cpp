#include "ui/plots/graph.hpp"

#include <cmath>

#include "ui/draw/axis.hpp"
#include "ui/draw/tooltip.hpp"

namespace ui {

double get_ideal_frame_ms(const measure::Measurements& run) noexcept {
    if (const auto fps = run.statistics.get_target_fps()) return 1000 / *fps;
    return run.statistics.get_frame_count() > 0
               ? pacing::to_ms(
                     run.statistics.get_intervals(settings::IntervalType::swaps).percentile(50))
               : 0;
}

void draw_interval_type_note(const Context& context, Rect plot, const PlotSeries& series) {
    const measure::DisplaySource source = series.run->statistics.get_display_totals().source;
    if (context.settings.interval_type != settings::IntervalType::displayed ||
        source == measure::DisplaySource::none)
        return;
    const TextStyle style{context.get_label_size(), context.colours.dim};
    const base::Text note{"shown, {}", measure::get_source_name(source)};
    const Rect label_area =
        plot.cut_top(style.size * 1.2F).cut_left(measure_text(context, style, note).x + style.size);
    fill_rect(context, label_area, context.colours.background);
    draw_text(context, label_area.inset(style.size / 3, 0), style, note);
}

void zoom_with_wheel(const Context& context, Rect plot, settings::SettingId setting,
                     double factor) {
    const float wheel_steps = ImGui::GetIO().MouseWheel;
    if (wheel_steps == 0 || !is_hovered(plot)) return;
    settings::adjust_value(setting, context.settings,
                           [&](double value) { return value * std::pow(factor, wheel_steps); });
}

void draw_graph_caption(const Context& context, Rect row, std::string_view text) {
    row.cut_left(get_gutter_width(context));
    draw_text(context, row, {context.get_label_size(), context.colours.dim}, text);
}

}  // namespace ui
