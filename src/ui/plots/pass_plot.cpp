#include "ui/plots/pass_plot.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "ui/draw/axis.hpp"
#include "ui/draw/tooltip.hpp"

namespace ui {
namespace {

using fire::Pass;

constexpr double min_pass_axis_ms = 0.1;
// A label omits the blur's pass count if it would have to shrink below this.
constexpr float min_label_scale = 0.85F;

constexpr std::array<const char*, fire::pass_count> pass_help{
    "CPU: steps the particles, and writes their positions into the mapped vertex buffer.",
    "CPU: maps and unmaps the vertex buffer, and copies the velocities of respawned particles.",
    "GPU: draws the vertex buffer into the trail buffer.",
    "GPU: blurs and fades one ping-pong target into the other. A slow frame has more passes.",
    "GPU: tone-maps the trail, adds the flame's detail, scales it to the window and draws sparks."};

Pass find_slowest_pass(const fire::PassTotals& totals) {
    using enum Pass;
    return std::ranges::max({update, upload, particles, blur, composite}, {},
                            [&](Pass pass) { return totals.get_mean_ms(pass); });
}

ImU32 get_pass_colour(const Context& context, bool is_gpu) {
    return is_gpu ? context.colours.gpu : context.colours.frame_phases[0];
}

// All lanes share one axis.
double get_pass_axis_ms(const Context& context) {
    double max_ms = min_pass_axis_ms;
    for (const FireInfo& fire : context.renderer_info.fires) {
        const fire::PassTotals& totals = fire.recent_passes;
        max_ms = std::max(max_ms, totals.get_mean_ms(find_slowest_pass(totals)).value_or(0));
    }
    return get_tick_step(max_ms);
}

void draw_pass_row(const Context& context, Rect row, const Axis& axis,
                   const fire::PassTotals& totals, Pass pass) {
    const bool is_slowest = pass == find_slowest_pass(totals);
    const std::optional<double> time_ms = totals.get_mean_ms(pass);
    TextStyle style{std::min(context.get_label_size(), row.height()),
                    is_slowest ? context.colours.accent : context.colours.text,
                    is_slowest ? Face::bold : Face::regular, Align::right};
    show_hover_tooltip(context, row, pass_help[std::to_underlying(pass)]);
    draw_text(context, row.cut_left(axis.from_px - row.left).inset(style.size / 3, 0), style,
              fire::pass_names[std::to_underlying(pass)]);

    const Rect bar = row.cut_left(std::max(axis.to_pixel(time_ms.value_or(0)) - row.left, 1.0F));
    fill_rect(context, bar.inset(0, row.height() * 0.16F),
              get_pass_colour(context, fire::is_gpu_pass(pass)));
    base::Text label =
        time_ms ? base::Text{"{:.{}f} ms", *time_ms, *time_ms < 0.1 ? 3 : 2} : base::Text{"n/a"};
    if (const auto byte_count = totals.get_mean_uploaded_bytes();
        pass == Pass::upload && byte_count)
        label.append(", {}", format_byte_count(*byte_count).view());
    if (pass == Pass::blur && totals.blur_pass_count > 0) {
        const double count = std::round(10 * totals.blur_pass_count / totals.cpu_frame_count) / 10;
        const base::Text suffix{", {:g} {}", count, count == 1 ? "pass" : "passes"};
        if (row.width() > min_label_scale * (measure_text(context, style, label).x +
                                             measure_text(context, style, suffix).x))
            label.append("{}", suffix.view());
    }
    if (is_slowest && row.width() > measure_text(context, style, label).x + 5.5F * style.size)
        label.append(", slowest");
    style.align = Align::left;
    draw_text(context, row.inset(style.size / 3, 0), style, label);
}

void draw_pass_plot(const PlotRequest& request) {
    const Context& context = request.context;
    const float label_size = context.get_label_size();
    const fire::PassTotals& totals =
        context.renderer_info.fires[request.series.stream_index].recent_passes;
    Rect area = request.area;
    if (totals.cpu_frame_count == 0) {
        draw_outline(context, area, context.colours.line, 1);
        draw_text(context, area.inset(label_size, 0),
                  {label_size, context.colours.dim, Face::regular, Align::centre},
                  "Passes are timed in the fire view.");
        return;
    }
    const bool has_axis = area.height() > 7.5F * label_size;
    if (has_axis) area.cut_bottom(label_size * 1.3F);
    Rect plot = area;
    plot.cut_left(std::min(label_size * 6, area.width() * 0.35F));
    draw_outline(context, plot, context.colours.line, 1);
    // The rest of the plot has the longest bar's label.
    plot.cut_right(std::min(label_size * 11, plot.width() * 0.4F));
    const Axis axis{0, get_pass_axis_ms(context), plot.left, plot.right};
    if (has_axis && plot.has_min_size(8)) draw_horizontal_axis(context, plot, axis, "ms");
    for (std::size_t index = 0; index < fire::pass_count; ++index) {
        draw_pass_row(context, area.inset(0, 2).get_row(index, fire::pass_count, 0), axis, totals,
                      static_cast<Pass>(index));
    }
}

void draw_pass_legend(const LegendRequest& request) {
    const Context& context = request.context;
    measure::RenderMetrics metrics;
    for (const FireInfo& fire : context.renderer_info.fires) metrics.add_fire(fire.recent_passes);
    std::array<double, 2> sums_ms{};
    for (std::size_t index = 0; index < fire::pass_count; ++index) {
        sums_ms[fire::is_gpu_pass(static_cast<Pass>(index)) ? 1 : 0] +=
            metrics.pass_ms[index].value_or(0);
    }
    const base::Text cpu_label{"CPU {:.2f} ms", sums_ms[0]};
    const base::Text gpu_label{"GPU {:.2f} ms a frame", sums_ms[1]};
    Rect row = request.row;
    draw_text(context, row.cut_right(row.width() * 0.42F),
              {context.get_label_size(), context.colours.dim, Face::regular, Align::right},
              format_render_scale(context.renderer_info.metrics));
    row.cut_left(get_gutter_width(context));
    draw_legend(context, row,
                std::to_array<LegendEntry>({{get_pass_colour(context, false), cpu_label},
                                            {get_pass_colour(context, true), gpu_label}}));
}

}  // namespace

const GraphRenderer pass_graph{draw_pass_plot, draw_pass_legend};

}  // namespace ui
