#include "ui/plots/time_series_frame.hpp"

#include <algorithm>

#include "ui/draw/tooltip.hpp"

namespace ui {
namespace {

void draw_event_markers(const Context& context, Rect plot, const PlotSeries& series,
                        const Axis& time_axis) {
    const auto& marks = series.run->history.get_markers();
    const TextStyle style{context.get_label_size(), context.colours.text};
    // Newest first, so that each label can extend to the next marker.
    float free_right = plot.right;
    for (std::size_t index = marks.size(); index-- > 0;) {
        const double seconds = pacing::to_seconds(marks[index].time - series.run->graph_end_time);
        if (seconds < time_axis.from) break;
        if (seconds > time_axis.to && time_axis.to < 0) continue;
        const float x = time_axis.to_pixel(seconds);
        draw_dashes(context, {x, plot.top, x + 1, plot.bottom}, context.colours.dim);
        const float width = measure_text(context, style, marks[index].label).x + style.size * 0.6F;
        if (free_right == plot.right || x + width <= free_right) {
            const float left = std::max(std::min(x + 1, free_right - width), plot.left);
            const Rect label_area{left, plot.top, std::min(left + width, plot.right),
                                  plot.top + style.size * 1.3F};
            fill_rect(context, label_area, context.colours.raised);
            draw_text(context, label_area.inset(style.size * 0.25F, 0), style, marks[index].label);
            free_right = left - 1;
        }
    }
}

void show_time_series_tooltip(const Context& context, Rect plot, const PlotSeries& series) {
    if (!is_hovered(plot) || !context.is_mouse_active) return;
    const auto columns = series.get_columns();
    const Axis x_axis{0, static_cast<double>(columns.size()), plot.left, plot.right};
    const auto hovered_index =
        static_cast<std::size_t>(std::max(x_axis.to_value(ImGui::GetMousePos().x), 0.0));
    // A frame spans its duration and ends at its own column, so search forwards.
    const auto sample =
        std::find_if(columns.begin() + std::min(hovered_index, columns.size()), columns.end(),
                     [&](const measure::Sample& column) {
                         return !column.get_interval(context.settings.interval_type).empty();
                     });
    if (sample == columns.end()) return;
    const float x = x_axis.to_pixel(static_cast<double>(sample - columns.begin()));
    fill_rect(context, {x, plot.top, x + 1, plot.bottom}, context.colours.text);
    const measure::Range range = sample->get_interval(context.settings.interval_type);
    base::LongText text{
        "{:.2f} s ago: ",
        std::max(pacing::to_seconds(series.run->graph_end_time - sample->time), 0.0)};
    if (sample->frame_count > 1)
        text.append("{} frames, {:.3f} to ", sample->frame_count, range.min_ms);
    text.append("{:.3f} ms", range.max_ms);
    if (const auto& parts = sample->parts_ms; parts[0] > 0) {
        text.append("\nwork {:.3f}, sleep {:.3f}, busy-wait {:.3f}, swap {:.3f}", parts[0],
                    parts[1], parts[2], parts[3]);
    }
    show_tooltip(context,
                 text.append("\nWheel zooms time; Ctrl+wheel zooms values. {}",
                             context.view.get_playback().is_frozen ? "Drag to pan."
                                                                   : "F freezes it, to pan."));
}

// A live graph ends at the newest frame. A frozen graph can be dragged, and zooms around the mouse.
void pan_and_zoom(const Context& context, Rect plot, const measure::Measurements& run) {
    const ImGuiIO& io = ImGui::GetIO();
    const double span_before_s = context.settings.graph_seconds;
    io.KeyCtrl ? zoom_with_wheel(context, plot, settings::SettingId::graph_zoom, 1.5)
               : zoom_with_wheel(context, plot, settings::SettingId::graph_seconds, 0.8);
    if (!context.view.get_playback().is_frozen) return;

    const double span_s = context.settings.graph_seconds;
    double& pan_s = context.state.graph_pan_s;
    const double before_s = pan_s;
    if (span_s != span_before_s)
        pan_s += (span_before_s - span_s) * (plot.right - io.MousePos.x) / plot.width();
    const ImVec2 drag_start = io.MouseClickedPos[0];
    if (io.MouseDown[0] && !ImGui::IsMouseClicked(0) && plot.contains(drag_start) &&
        context.session.get_overlay() == session::Overlay::none)
        pan_s += span_s * io.MouseDelta.x / plot.width();
    if (pan_s != before_s)
        pan_s = std::clamp(
            pan_s, 0.0,
            std::max(
                pacing::to_seconds(run.graph_end_time - run.history.get_oldest_time()) - span_s,
                0.0));
}

}  // namespace

void draw_playhead(const Context& context, Rect plot, const PlotSeries& series) {
    if (!series.playhead) return;
    const float x = Axis{0, context.settings.graph_seconds, plot.left, plot.right}.to_pixel(
        pacing::to_seconds(*series.playhead - series.begin));
    fill_rect(
        context,
        {x - context.get_layout_scale(), plot.top, x + context.get_layout_scale(), plot.bottom},
        context.colours.text);
}

void draw_time_series_overlay(const PlotRequest& request, Rect plot, bool follows_basis) {
    const Context& context = request.context;
    const double end_s =
        pacing::to_seconds(request.series.end - request.series.run->graph_end_time);
    const Axis time_axis{end_s - context.settings.graph_seconds, end_s, plot.left, plot.right};
    draw_horizontal_axis(context, plot, time_axis, "s");
    draw_event_markers(context, plot, request.series, time_axis);
    draw_playhead(context, plot, request.series);
    if (follows_basis) draw_interval_type_note(context, plot, request.series);
    show_time_series_tooltip(context, plot, request.series);
    pan_and_zoom(context, plot, *request.series.run);
}

}  // namespace ui
