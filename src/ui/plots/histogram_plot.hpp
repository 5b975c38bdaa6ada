// The histogram graph.
#pragma once

#include "ui/plots/graph.hpp"

namespace ui {

extern const GraphRenderer histogram_graph;

}  // namespace ui
