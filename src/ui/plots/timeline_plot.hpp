// Consecutive frames, each from the start of its wait to its display, against the refreshes.
#pragma once

#include "ui/plots/graph.hpp"

namespace ui {

extern const GraphRenderer timeline_graph;

double get_timeline_span_ms(const measure::Measurements& run) noexcept;

}  // namespace ui
