// The panel's controls for adding, editing and removing lanes.
#pragma once

#include "ui/draw/context.hpp"

namespace ui {

void draw_lane_editor(const Context& context);

}  // namespace ui
