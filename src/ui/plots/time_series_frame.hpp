// What all time series plots share: the time axis, event markers, tooltip, pan and zoom.
#pragma once

#include "ui/draw/axis.hpp"
#include "ui/draw/context.hpp"
#include "ui/plots/graph.hpp"

namespace ui {

void draw_playhead(const Context& context, Rect plot, const PlotSeries& series);

// Draws the time axis, event markers and playhead over `plot`, and handles the mouse.
// `follows_basis` is true if the plotted values depend on Settings::interval_type.
void draw_time_series_overlay(const PlotRequest& request, Rect plot, bool follows_basis);

// Draws the border, calls `draw` with the plot area inside it, and then draws the overlay.
template <typename Draw>
void draw_time_series(const PlotRequest& request, bool follows_basis, Draw draw) {
    const Rect plot = draw_plot_frame(request.context, request.area, true);
    if (!plot.has_min_size(8)) return;
    draw(plot);
    draw_time_series_overlay(request, plot, follows_basis);
}

}  // namespace ui
