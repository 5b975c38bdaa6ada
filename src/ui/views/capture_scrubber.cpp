#include "ui/views/capture_scrubber.hpp"

#include <algorithm>

#include "ui/draw/axis.hpp"
#include "ui/draw/layout.hpp"
#include "ui/draw/tooltip.hpp"
#include "ui/plots/frame_time_trace.hpp"

namespace ui {

void draw_scrubber(const Context& context, Rect area, const lanes::LaneGroup& lanes,
                   std::size_t index) {
    const measure::Statistics& statistics = lanes.get_capture(index)->statistics;
    const measure::DownsampledSeries& run = statistics.get_series();
    const Rect plot = draw_plot_frame(context, area, true);
    if (!plot.has_min_size(8)) return;
    const Trace trace =
        make_trace(run, settings::IntervalType::swaps, context.colours.lanes[index]);
    const Axis x_axis{0, trace.span_s, plot.left, plot.right};
    const double max_ms = pacing::to_ms(statistics.get_intervals(trace.interval_type).longest());
    draw_horizontal_axis(context, plot, x_axis, "s");
    draw_gutter_label(context, plot, plot.top, base::Text{"{:.0f} ms", max_ms});
    draw_gutter_label(context, plot, plot.bottom, "0 ms");
    draw_trace(context, plot, trace, {0, max_ms * 1.06, plot.bottom, plot.top});
    const float x = x_axis.to_pixel(pacing::to_seconds(lanes.get_capture_position(index)));
    fill_rect(
        context,
        {x - context.get_layout_scale(), plot.top, x + context.get_layout_scale(), plot.bottom},
        context.colours.text);

    set_next_item_area(plot);
    ImGui::InvisibleButton(base::Text{"##scrub{}", index}.c_str(), {plot.width(), plot.height()});
    show_hover_tooltip(context, "The whole log. Click or drag to replay from there.");
    if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0))
        context.output.request = {session::Command::seek,
                                  {},
                                  static_cast<int>(index),
                                  std::max(x_axis.to_value(ImGui::GetMousePos().x), 0.0)};
}

}  // namespace ui
