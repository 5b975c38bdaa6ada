// The text around the blind test.
#pragma once

#include "ui/draw/context.hpp"

namespace ui {

// Draws the heading and footer, and removes them from `area`.
void draw_blind_test(const Context& context, Rect& area, const lessons::BlindTest& round);

// Draws one lane's ring and hides the cursor. A second ring or a cursor would show the latency as a
// distance, which a still image reveals.
void draw_blind_pointer(const Context& context, Rect area, const lessons::BlindTest& round);

}  // namespace ui
