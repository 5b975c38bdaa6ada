// A lane's letter and name.
#pragma once

#include "ui/draw/context.hpp"

namespace ui {

// Draws the lane's letter in a square removed from the left of `area`.
void draw_lane_badge(const Context& context, Rect& area, std::size_t lane);

// Draws the lane's letter and name.
void draw_lane_name(const Context& context, Rect area, std::size_t index);

}  // namespace ui
