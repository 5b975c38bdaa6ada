// One descriptor for each graph. The interface has a GraphRenderer for each GraphView.
#pragma once

#include <array>
#include <cstdint>

namespace settings {

enum class GraphView : std::uint8_t {
    intervals,
    stacked,
    histogram,
    ticks,
    refreshes,
    timeline,
    busy,
    drift,
    passes
};

struct GraphDescriptor {
    GraphView value;
    const char* name;
};

// In the order of GraphView.
inline constexpr auto graphs = std::to_array<GraphDescriptor>({
    {GraphView::intervals, "intervals"},
    {GraphView::stacked, "stacked"},
    {GraphView::histogram, "histogram"},
    {GraphView::ticks, "ticks"},
    {GraphView::refreshes, "refreshes"},
    {GraphView::timeline, "timeline"},
    {GraphView::busy, "busy"},
    {GraphView::drift, "drift"},
    {GraphView::passes, "passes"},
});

}  // namespace settings
