// What every graph receives and implements, and helpers that graphs share.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ui/draw/context.hpp"
#include "ui/plots/frame_time_trace.hpp"
#include "ui/plots/legend.hpp"

namespace ui {

// One run, downsampled to the columns of a plot.
struct PlotSeries {
    static constexpr std::size_t max_column_count = 512;

    const measure::Measurements* run = nullptr;
    std::size_t stream_index = 0;
    ImU32 colour = 0;
    pacing::Time end;
    pacing::Time begin;
    std::optional<pacing::Time> playhead;
    measure::RefreshStrip refreshes;
    std::size_t column_count = 0;
    std::vector<measure::Sample> storage = std::vector<measure::Sample>(max_column_count);

    std::span<const measure::Sample> get_columns() const noexcept {
        return {storage.data(), column_count};
    }
    Trace get_trace(const Context& context, settings::IntervalType interval_type) const noexcept {
        return {get_columns(), context.settings.graph_seconds, interval_type, colour};
    }
};

// Axis ranges shared by all graphs in a frame.
struct PlotRanges {
    measure::Range recent;   // The visible frames and the target periods.
    measure::Range overall;  // All frames in the statistics.
    float max_error_ms = 0;
    double timeline_ms = 0;
    measure::Range drift;
};

struct PlotRequest {
    const Context& context;
    Rect area;
    const PlotSeries& series;
    const PlotSeries& pinned;  // `run` is null if nothing is pinned.
    const PlotRanges& ranges;
};

// The run's target period, or its median frame time if it is uncapped.
double get_ideal_frame_ms(const measure::Measurements& run) noexcept;

// Labels the plot with the source of its display times, if it shows display times.
void draw_interval_type_note(const Context& context, Rect plot, const PlotSeries& series);

// Multiplies `setting` by `factor` for each mouse wheel step over `plot`.
void zoom_with_wheel(const Context& context, Rect plot, settings::SettingId setting, double factor);

struct LegendRequest {
    const Context& context;
    Rect row;
    std::span<const PlotSeries> series;
};

// The implementation of one settings::GraphView.
struct GraphRenderer {
    void (*draw_plot)(const PlotRequest& request);
    // Called once for all series. Null if the axes need no explanation.
    void (*draw_legend)(const LegendRequest& request) = nullptr;
};

// Draws `text` in `row`, aligned with the left edge of the plots.
void draw_graph_caption(const Context& context, Rect row, std::string_view text);

}  // namespace ui
