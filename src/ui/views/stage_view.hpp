#pragma once

#include "ui/draw/context.hpp"

namespace ui {

// Gives `area` to the fire of stream `index`, and labels the stages that `render-stage` selects.
void draw_fire_stages(const Context& context, Rect area, std::size_t index);

}  // namespace ui
