// What each recent refresh displayed, and its animation error.
#pragma once

#include <array>

#include "ui/draw/context.hpp"
#include "ui/plots/graph.hpp"
#include "ui/plots/legend.hpp"

namespace ui {

extern const GraphRenderer refresh_graph;

void draw_refresh_strip(const Context& context, Rect strip, const measure::Measurements& run,
                        const measure::RefreshStrip& refreshes, bool has_label);

std::array<LegendEntry, 4> make_refresh_legend(const Colours& colours) noexcept;

}  // namespace ui
