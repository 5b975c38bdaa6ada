// The wall pattern, which shows tunnelling after a long timestep.
#pragma once

#include "ui/draw/context.hpp"
#include "ui/patterns/lane_draw_data.hpp"

namespace ui {

void draw_wall(const Context& context, Rect track, const LaneDrawData& lane);

}  // namespace ui
