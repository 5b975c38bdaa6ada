#include "ui/plots/frame_time_trace.hpp"

#include <optional>

namespace ui {
namespace {

// The minimum range of a frame time axis.
constexpr double min_axis_span_ms = 0.004;

}  // namespace

Axis make_frame_time_axis(measure::Range range, double centre_ms, double zoom, float from_px,
                          float to_px) noexcept {
    if (range.empty()) range = {0, 20};
    const double margin =
        std::max<double>((range.max_ms - range.min_ms) * 0.14, min_axis_span_ms / 2);
    const double min_ms = std::max(range.min_ms - margin, 0.0);
    const double max_ms = range.max_ms + margin;
    if (zoom <= 1) return {min_ms, max_ms, from_px, to_px};
    const double half = std::max((max_ms - min_ms) / zoom, min_axis_span_ms) / 2;
    return {std::max(centre_ms - half, 0.0), centre_ms + half, from_px, to_px};
}

void draw_trace(const Painter& painter, Rect plot, const Trace& trace, const Axis& axis) {
    const ImU32 colour = trace.colour;
    const float half = std::max(
        std::round(painter.get_layout_scale() * (painter.is_presenting() ? 1.2F : 0.8F)), 1.0F);
    std::optional<float> previous_y;
    for_each_frame(plot, trace, [&](const measure::Sample& sample, Rect span) {
        const measure::Range range = sample.get_interval(trace.interval_type);
        const float top = axis.to_pixel(range.max_ms);
        const float bottom = axis.to_pixel(range.min_ms);
        // The longest frame covers the span. Shorter frames are drawn in its last column.
        fill_rect(painter, {span.left, top - half, span.right, top + half}, colour);
        if (bottom > top)
            fill_rect(painter,
                      {std::max(span.left, span.right - 3 * half), top, span.right, bottom + half},
                      colour);
        if (previous_y && std::abs(*previous_y - top) > half) {
            fill_rect(painter,
                      {span.left, std::min(top, *previous_y), span.left + half,
                       std::max(top, *previous_y)},
                      colour);
        }
        previous_y = bottom;
        const Rect overflow_marker{span.left - half, 0, span.right + half, 4 * half};
        if (range.max_ms > axis.to)
            fill_rect(painter,
                      {overflow_marker.left, plot.top, overflow_marker.right,
                       plot.top + overflow_marker.bottom},
                      painter.colours.warning);
        if (range.min_ms < axis.from)
            fill_rect(painter,
                      {overflow_marker.left, plot.bottom - overflow_marker.bottom,
                       overflow_marker.right, plot.bottom},
                      painter.colours.warning);
    });
}

void draw_target_line(const Painter& painter, Rect plot, float y) {
    draw_dashes(
        painter,
        {plot.left, y, plot.right, y + std::max(std::round(painter.get_layout_scale()), 1.0F)},
        painter.colours.text);
}

}  // namespace ui
