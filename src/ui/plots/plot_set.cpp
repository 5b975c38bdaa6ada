#include "ui/plots/plot_set.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "ui/draw/axis.hpp"
#include "ui/plots/histogram_plot.hpp"
#include "ui/plots/pass_plot.hpp"
#include "ui/plots/refresh_plot.hpp"
#include "ui/plots/time_series_plots.hpp"
#include "ui/plots/timeline_plot.hpp"

namespace ui {
namespace {

constexpr float min_error_range_ms = 20;

const GraphRenderer& get_graph_renderer(settings::GraphView graph) noexcept {
    using enum settings::GraphView;
    switch (graph) {
        case intervals: return frame_time_graph;
        case stacked: return frame_phase_graph;
        case histogram: return histogram_graph;
        case ticks: return pacing_error_graph;
        case refreshes: return refresh_graph;
        case timeline: return timeline_graph;
        case busy: return cpu_usage_graph;
        case drift: return drift_graph;
        case passes: return pass_graph;
    }
    std::unreachable();
}

}  // namespace

void PlotSet::begin_frame(const Context& context, float width) {
    const float column_px = std::max(std::round(2 * context.get_layout_scale()), 1.0F);
    column_count_ = std::clamp<std::size_t>(
        static_cast<std::size_t>(std::max(width - get_gutter_width(context), 0.0F) / column_px), 1,
        PlotSeries::max_column_count);
    series_count_ = 0;
    ranges_ = {.max_error_ms = min_error_range_ms};
    pinned_.run = nullptr;
    if (const auto& pinned = context.session.get_pinned_run())
        downsample(context, pinned_, *pinned, with_opacity(context.colours.dim, 0.55F));
}

void PlotSet::add_series(const Context& context, const measure::Measurements& run, ImU32 colour,
                         std::optional<pacing::Time> playhead) {
    PlotSeries& series = series_[series_count_];
    series.stream_index = series_count_++;
    downsample(context, series, run, colour);
    series.playhead = playhead;
    for (const measure::Sample& column : series.get_columns()) {
        if (column.frame_count > 0) ranges_.drift.include({column.drift_ms, column.drift_ms});
    }
    ranges_.timeline_ms = std::max(ranges_.timeline_ms, get_timeline_span_ms(run));
    series.refreshes = run.get_refresh_strip(playhead.value_or(series.end));
    for (const float error_ms : series.refreshes.animation_errors_ms)
        ranges_.max_error_ms = std::max(ranges_.max_error_ms, std::abs(error_ms));
}

void PlotSet::downsample(const Context& context, PlotSeries& series,
                         const measure::Measurements& run, ImU32 colour) {
    const settings::IntervalType interval_type = context.settings.interval_type;
    series.run = &run;
    series.colour = colour;
    series.end = run.graph_end_time - pacing::from_seconds(context.state.graph_pan_s);
    series.column_count = column_count_;
    series.begin =
        run.history.downsample(series.end, pacing::from_seconds(context.settings.graph_seconds),
                               {series.storage.data(), column_count_});
    // A pinned run shows only the frames that its metrics cover.
    if (&series == &pinned_) {
        for (measure::Sample& column : series.storage) {
            if (column.time < run.first_frame_time) column = {};
        }
    }
    for (const measure::Sample& column : series.get_columns())
        ranges_.recent.include(column.get_interval(interval_type));
    if (const auto& intervals = run.statistics.get_intervals(interval_type); intervals.count() > 0)
        ranges_.overall.include(
            {measure::to_plot_ms(intervals.shortest()), measure::to_plot_ms(intervals.longest())});
    if (const auto fps = run.statistics.get_target_fps()) {
        const auto period_ms = static_cast<float>(1000 / *fps);
        ranges_.recent.include({period_ms, period_ms});
        ranges_.overall.include({period_ms, period_ms});
    }
}

void PlotSet::draw_shared_legend(const Context& context, Rect& area) const {
    const GraphRenderer& renderer = get_graph_renderer(context.settings.graph);
    if (renderer.draw_legend == nullptr || context.view.is_graph_hidden()) return;
    renderer.draw_legend({context, area.cut_bottom(context.get_label_size() * 1.5F),
                          std::span{series_}.first(series_count_)});
}

void PlotSet::draw(const Context& context, Rect area, std::size_t index) const {
    if (!area.has_min_size(context.get_label_size() * 3) || context.view.is_graph_hidden()) return;
    get_graph_renderer(context.settings.graph)
        .draw_plot({context, area, series_[index], pinned_, ranges_});
}

}  // namespace ui
