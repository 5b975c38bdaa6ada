// Frame time traces, drawn by both the window and the SVG charts.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "measure/metrics.hpp"
#include "ui/draw/axis.hpp"
#include "ui/draw/painter.hpp"

namespace ui {

// Frame times binned into columns of equal duration.
struct Trace {
    std::span<const measure::Sample> columns;
    double span_s;
    settings::IntervalType interval_type;
    ImU32 colour;
};

inline Trace make_trace(const measure::DownsampledSeries& run, settings::IntervalType interval_type,
                        ImU32 colour) noexcept {
    return {run.get_buckets(),
            pacing::to_seconds(run.get_bucket_width() * std::ssize(run.get_buckets())),
            interval_type, colour};
}

// Calls `draw` with each non-empty column and the rectangle that its frames span in `plot`.
template <typename Draw>
void for_each_frame(Rect plot, const Trace& trace, Draw draw) {
    const auto columns = trace.columns;
    const settings::IntervalType interval_type = trace.interval_type;
    const Axis x_axis{0, static_cast<double>(columns.size()), plot.left, plot.right};
    const double columns_per_ms = x_axis.to / trace.span_s / 1000;
    double previous_end = 0;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (columns[index].get_interval(interval_type).empty()) continue;
        const auto to = static_cast<double>(index + 1);
        // A gap longer than the frame time is a pause, and is left empty.
        const double from = std::max(
            previous_end,
            to - std::ceil(columns[index].get_interval(interval_type).max_ms * columns_per_ms) - 1);
        draw(columns[index],
             Rect{x_axis.to_pixel(from), plot.top, x_axis.to_pixel(to), plot.bottom});
        previous_end = to;
    }
}

// `range` with a margin, narrowed by the zoom around `centre_ms`.
Axis make_frame_time_axis(measure::Range range, double centre_ms, double zoom, float from_px,
                          float to_px) noexcept;

// Draws each column's minimum and maximum, so that spikes survive downsampling.
void draw_trace(const Painter& painter, Rect plot, const Trace& trace, const Axis& axis);

void draw_target_line(const Painter& painter, Rect plot, float y);

}  // namespace ui
