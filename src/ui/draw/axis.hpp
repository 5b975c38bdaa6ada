#pragma once

#include "ui/draw/painter.hpp"

namespace ui {

// Maps values to pixels along one side of a plot.
struct Axis {
    double from = 0;
    double to = 1;
    float from_px = 0;
    float to_px = 1;

    // Clamps `value` to [from, to].
    float to_pixel(double value) const noexcept {
        const double fraction = std::clamp((value - from) / (to - from), 0.0, 1.0);
        return std::round(from_px + static_cast<float>(fraction) * (to_px - from_px));
    }
    double to_value(float px) const noexcept {
        return from + (to - from) * (px - from_px) / (to_px - from_px);
    }
};

// The smallest 1, 2 or 5 times a power of ten that is at least `min_step`.
double get_tick_step(double min_step) noexcept;

// The width reserved for labels at the left of every plot, so that stacked plots align.
float get_gutter_width(const Painter& painter);
// Draws the border and returns the plot area inside it. `has_bottom_labels` reserves a row for the
// horizontal axis.
Rect draw_plot_frame(const Painter& painter, Rect area, bool has_bottom_labels);
// Grid lines and labels at multiples of get_tick_step().
void draw_vertical_axis(const Painter& painter, Rect plot, const Axis& axis, std::string_view unit);
void draw_horizontal_axis(const Painter& painter, Rect plot, const Axis& axis,
                          std::string_view unit);
void draw_gutter_label(const Painter& painter, Rect plot, float y, std::string_view text);

void draw_dashes(const Painter& painter, Rect line, ImU32 colour);

}  // namespace ui
