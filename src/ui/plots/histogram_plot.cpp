#include "ui/plots/histogram_plot.hpp"

#include <algorithm>

#include "ui/draw/axis.hpp"
#include "ui/draw/context.hpp"
#include "ui/draw/tooltip.hpp"
#include "ui/plots/frame_time_trace.hpp"
#include "ui/plots/histogram.hpp"

namespace ui {
namespace {

void show_histogram_tooltip(const Context& context, Rect plot,
                            const pacing::Distribution& intervals, const Axis& x_axis) {
    if (!is_hovered(plot)) return;
    const auto bin = std::min(static_cast<std::size_t>((ImGui::GetMousePos().x - plot.left) /
                                                       plot.width() * histogram_bin_count),
                              histogram_bin_count - 1);
    const std::int64_t frame_count = count_frames_in_bin(intervals, x_axis, bin);
    if (frame_count == 0) return;
    const double bin_ms = (x_axis.to - x_axis.from) / histogram_bin_count;
    const double from_ms = x_axis.from + bin_ms * static_cast<double>(bin);
    const bool is_overflow_bin =
        (bin == 0 || bin + 1 == histogram_bin_count) && context.settings.graph_zoom > 1;
    show_tooltip(context,
                 is_overflow_bin
                     ? base::Text{"{} frames at or beyond this edge", frame_count}
                     : base::Text{"{} frames ({:.3g}%) from {:.3f} to {:.3f} ms", frame_count,
                                  100 * static_cast<double>(frame_count) /
                                      static_cast<double>(intervals.count()),
                                  from_ms, from_ms + bin_ms});
}

void draw_histogram_plot(const PlotRequest& request) {
    const auto& [context, area, series, pinned, ranges] = request;
    const Rect plot = draw_plot_frame(context, area, true);
    if (!plot.has_min_size(8)) return;
    zoom_with_wheel(context, plot, settings::SettingId::graph_zoom, 1.5);
    const double centre_ms = get_ideal_frame_ms(*series.run);
    const Axis x_axis = make_frame_time_axis(ranges.overall, centre_ms, context.settings.graph_zoom,
                                             plot.left, plot.right);
    draw_histogram_axes(context, plot, x_axis);
    const settings::IntervalType interval_type = context.settings.interval_type;
    if (pinned.run != nullptr)
        draw_histogram_bars(context, plot, pinned.run->statistics.get_intervals(interval_type),
                            x_axis, pinned.colour, pinned.colour);
    const ImU32 colour = with_opacity(series.colour, 0.85F);
    draw_histogram_bars(context, plot, series.run->statistics.get_intervals(interval_type), x_axis,
                        colour, context.settings.graph_zoom > 1 ? context.colours.warning : colour);
    show_histogram_tooltip(context, plot, series.run->statistics.get_intervals(interval_type),
                           x_axis);
    draw_interval_type_note(context, plot, series);
    if (!series.run->statistics.get_target_fps()) return;
    draw_dashes(context,
                {x_axis.to_pixel(centre_ms), plot.top, x_axis.to_pixel(centre_ms) + 1, plot.bottom},
                context.colours.text);
}

}  // namespace

const GraphRenderer histogram_graph{draw_histogram_plot};

}  // namespace ui
