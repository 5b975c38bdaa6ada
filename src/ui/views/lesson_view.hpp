// The text around a lesson's demonstration.
#pragma once

#include "ui/draw/context.hpp"

namespace ui {

// Draws the text of a lesson or a blind test, and returns the area left for the demonstration.
Rect draw_lesson_frame(const Context& context, Rect area);

}  // namespace ui
