// The race pattern: a timed run that shows whether a lane's game speed is correct.
#pragma once

#include "ui/draw/context.hpp"
#include "ui/patterns/lane_draw_data.hpp"

namespace ui {

void draw_race(const Context& context, Rect track, const LaneDrawData& lane);

}  // namespace ui
