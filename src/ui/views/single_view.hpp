// The window's own frames: the pattern, graph and metrics.
#pragma once

#include "ui/draw/context.hpp"
#include "ui/plots/plot_set.hpp"

namespace ui {

void draw_single_view(const Context& context, Rect area, PlotSet& plots);

}  // namespace ui
