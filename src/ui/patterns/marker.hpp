// The marker pattern, which makes judder visible.
#pragma once

#include "ui/draw/context.hpp"
#include "ui/patterns/lane_draw_data.hpp"

namespace ui {

// A hard-edged bar at constant speed.
void draw_marker(const Context& context, Rect track, const LaneDrawData& lane);

}  // namespace ui
