// The test patterns. Each draws every lane, or the single view as one lane.
#pragma once

#include "ui/draw/context.hpp"

namespace ui {

// Draws the selected pattern for every lane, in at most `max_height_fraction` removed from the top
// of `area`.
void draw_test_pattern(const Context& context, Rect& area, float max_height_fraction);

}  // namespace ui
