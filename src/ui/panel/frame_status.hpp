// The panel's live metrics.
#pragma once

#include "ui/draw/context.hpp"

namespace ui {

// Draws the frame rate, its target and the bottleneck.
void draw_frame_rate(const Context& context);

// Draws the window's recent refreshes and display metrics.
void draw_display_metrics(const Context& context);

}  // namespace ui
