#pragma once

#include "ui/plots/graph.hpp"

namespace ui {

// A bar for each pass of the fire's pipeline.
extern const GraphRenderer pass_graph;

}  // namespace ui
