// The results of a limiter comparison.
#pragma once

#include "ui/draw/context.hpp"

namespace ui {

void draw_comparison(const Context& context, Rect area);

}  // namespace ui
