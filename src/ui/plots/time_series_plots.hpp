// The graphs whose horizontal axis is time.
#pragma once

#include "ui/draw/context.hpp"
#include "ui/plots/graph.hpp"

namespace ui {

extern const GraphRenderer frame_time_graph;
extern const GraphRenderer frame_phase_graph;
extern const GraphRenderer pacing_error_graph;
extern const GraphRenderer cpu_usage_graph;
extern const GraphRenderer drift_graph;

void draw_pacing_error_strip(const Context& context, Rect area, const PlotSeries& series);

}  // namespace ui
