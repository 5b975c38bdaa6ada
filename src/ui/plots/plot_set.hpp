#pragma once

#include <array>
#include <optional>

#include "ui/draw/context.hpp"
#include "ui/plots/graph.hpp"

namespace ui {

// The graphs of one frame, which share their axis ranges.
class PlotSet {
public:
    // Starts a frame whose plots will be `width` wide, labels included.
    void begin_frame(const Context& context, float width);
    void add_series(const Context& context, const measure::Measurements& run, ImU32 colour,
                    std::optional<pacing::Time> playhead = {});

    // Draws the selected graph for series `index`, over the pinned run if there is one.
    void draw(const Context& context, Rect area, std::size_t index) const;
    // Draws the selected graph's legend, if it has one, in a row removed from the bottom of `area`.
    void draw_shared_legend(const Context& context, Rect& area) const;
    const PlotSeries& get_series(std::size_t index) const noexcept { return series_[index]; }

private:
    void downsample(const Context& context, PlotSeries& series, const measure::Measurements& run,
                    ImU32 colour);

    std::array<PlotSeries, settings::max_lane_count> series_;
    PlotSeries pinned_;
    std::size_t series_count_ = 0;
    std::size_t column_count_ = 1;
    PlotRanges ranges_;
};

}  // namespace ui
