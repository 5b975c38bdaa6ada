// The count pattern: a lane's frame count against its target rate.
#pragma once

#include "ui/draw/context.hpp"
#include "ui/patterns/lane_draw_data.hpp"

namespace ui {

void draw_count(const Context& context, Rect track, const LaneDrawData& lane);

}  // namespace ui
