// A metric as a label and a value, for the window and the SVG charts.
#pragma once

#include "measure/metrics.hpp"
#include "ui/draw/painter.hpp"

namespace ui {

// Draws a metric's label above its value, or above "?" if `is_hidden`.
void draw_metric_tile(const Painter& painter, Rect tile,
                      const measure::MetricDescriptor& descriptor,
                      const measure::MetricSet& metrics, bool is_hidden = false);

// An abbreviation of the display source, for axis labels and legends.
const char* get_short_source_name(measure::DisplaySource source) noexcept;

}  // namespace ui
