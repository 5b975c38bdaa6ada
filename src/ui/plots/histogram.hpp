// Frame time histograms, drawn by both the window and the SVG charts.
#pragma once

#include "pacing/distribution.hpp"
#include "ui/draw/axis.hpp"
#include "ui/draw/painter.hpp"

namespace ui {

inline constexpr std::size_t histogram_bin_count = 60;
void draw_histogram_axes(const Painter& painter, Rect plot, const Axis& x_axis);

// The first and last bins include all values outside `x_axis`.
std::int64_t count_frames_in_bin(const pacing::Distribution& intervals, const Axis& x_axis,
                                 std::size_t bin) noexcept;

void draw_histogram_bars(const Painter& painter, Rect plot, const pacing::Distribution& intervals,
                         const Axis& x_axis, ImU32 colour, ImU32 end_colour);

}  // namespace ui
