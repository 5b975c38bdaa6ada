// The metrics under a graph.
#pragma once

#include <span>
#include <string_view>

#include "ui/draw/context.hpp"

namespace ui {

// Draws a grid of metrics in rows removed from the bottom of `area`.
void draw_metric_grid(const Context& context, Rect& area, std::span<const measure::MetricId> ids,
                      std::size_t column_count, const measure::MetricSet& metrics);

// The current lesson step's metrics, or `default_ids` outside a lesson.
std::span<const measure::MetricId> select_metric_ids(
    const Context& context, std::span<const measure::MetricId> default_ids);

// Draws the pinned run's metrics, if any, in a row removed from the bottom of `area`.
void draw_pinned_metrics(const Context& context, Rect& area,
                         std::span<const measure::MetricId> ids);

}  // namespace ui
