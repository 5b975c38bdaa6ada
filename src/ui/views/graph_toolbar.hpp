// The buttons that select, freeze and pin the graph.
#pragma once

#include "ui/draw/context.hpp"

namespace ui {

void draw_graph_toolbar(const Context& context, Rect area);

}  // namespace ui
