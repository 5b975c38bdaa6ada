// A town that scrolls past. Hard vertical edges show tearing, and small text shows judder and blur.
#pragma once

#include "ui/draw/context.hpp"
#include "ui/patterns/lane_draw_data.hpp"

namespace ui {

void draw_motion(const Context& context, Rect strip, const LaneDrawData& lane);

}  // namespace ui
