// Lanes side by side, each with its pattern, graph and metrics.
#pragma once

#include "ui/draw/context.hpp"
#include "ui/plots/plot_set.hpp"

namespace ui {

void draw_lanes_view(const Context& context, Rect area, PlotSet& plots);

}  // namespace ui
