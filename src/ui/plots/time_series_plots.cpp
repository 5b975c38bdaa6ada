#include "ui/plots/time_series_plots.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "ui/draw/axis.hpp"
#include "ui/draw/tooltip.hpp"
#include "ui/plots/frame_time_trace.hpp"
#include "ui/plots/legend.hpp"
#include "ui/plots/time_series_frame.hpp"

namespace ui {
namespace {

// A symmetric log scale, linear below about 1 µs.
double to_symmetric_log(double error_ms) {
    return std::copysign(std::log10(1 + std::abs(error_ms) * 1000), error_ms);
}

void draw_frame_times(const Context& context, Rect plot, const PlotSeries& series,
                      const PlotSeries& pinned, measure::Range range) {
    const Axis axis = make_frame_time_axis(range, get_ideal_frame_ms(*series.run),
                                           context.settings.graph_zoom, plot.bottom, plot.top);
    draw_vertical_axis(context, plot, axis, "ms");
    if (pinned.run != nullptr)
        draw_trace(context, plot, pinned.get_trace(context, context.settings.interval_type), axis);
    draw_trace(context, plot, series.get_trace(context, context.settings.interval_type), axis);
    if (series.run->statistics.get_target_fps())
        draw_target_line(context, plot, axis.to_pixel(get_ideal_frame_ms(*series.run)));
}

void draw_frame_phases(const Context& context, Rect plot, const PlotSeries& series,
                       measure::Range range) {
    const auto& colours = context.colours.frame_phases;
    const Axis axis{0, range.empty() ? 20 : range.max_ms * 1.03 + 1e-3, plot.bottom, plot.top};
    draw_vertical_axis(context, plot, axis, "ms");
    for_each_frame(plot, series.get_trace(context, settings::IntervalType::swaps),
                   [&](const measure::Sample& sample, Rect span) {
                       float total_ms = 0;
                       for (std::size_t phase = 0; phase < colours.size(); ++phase) {
                           total_ms += sample.parts_ms[phase];
                           const Rect segment =
                               span.cut_bottom(span.bottom - axis.to_pixel(total_ms));
                           if (segment.height() > 0) fill_rect(context, segment, colours[phase]);
                       }
                   });
}

void draw_pacing_errors(const Context& context, Rect plot, const PlotSeries& series,
                        bool has_tick_labels) {
    const Axis axis{to_symmetric_log(-100), to_symmetric_log(100), plot.bottom, plot.top};
    const float zero = axis.to_pixel(0);
    fill_rect(context, {plot.left, zero, plot.right, zero + 1}, context.colours.line);
    if (has_tick_labels) {
        constexpr std::array<std::pair<double, const char*>, 5> ticks{
            {{0, "on time"}, {10, "+10 ms"}, {-10, "-10 ms"}, {0.1, "+0.1 ms"}, {-0.1, "-0.1 ms"}}};
        for (const auto& [error_ms, label] :
             std::span{ticks}.first(plot.height() > context.get_label_size() * 5.5F ? 5 : 3)) {
            const float y = axis.to_pixel(to_symmetric_log(error_ms));
            fill_rect(context, {plot.left, y, plot.right, y + 1}, context.colours.raised);
            draw_gutter_label(context, plot, y, label);
        }
    } else {
        const float half = context.get_label_size() * 0.55F;
        draw_gutter_label(context, plot, plot.top + half, "+100 ms");
        if (plot.height() > 5 * half) draw_gutter_label(context, plot, zero, "error");
        draw_gutter_label(context, plot, plot.bottom - half, "-100 ms");
        show_hover_tooltip(context, plot,
                           "Pacing error: each frame time minus the target period. Up is late, on "
                           "a log scale from 1 µs to 100 ms.");
    }
    const double default_period_ms = get_ideal_frame_ms(*series.run);
    for_each_frame(
        plot, series.get_trace(context, context.settings.interval_type),
        [&](const measure::Sample& sample, Rect span) {
            const measure::Range range = sample.get_interval(context.settings.interval_type);
            const double period_ms = sample.target_ms > 0 ? sample.target_ms : default_period_ms;
            const float top =
                std::min(axis.to_pixel(to_symmetric_log(range.max_ms - period_ms)), zero);
            const float bottom =
                std::max(axis.to_pixel(to_symmetric_log(range.min_ms - period_ms)), zero + 1);
            fill_rect(context,
                      {std::max(span.left, span.right - std::round(2 * context.get_layout_scale())),
                       top, span.right, bottom},
                      series.colour);
        });
}

void draw_cpu_usage(const Context& context, Rect plot, const PlotSeries& series) {
    const Axis axis{0, 100, plot.bottom, plot.top};
    draw_vertical_axis(context, plot, axis, "%");
    for_each_frame(plot, series.get_trace(context, settings::IntervalType::swaps),
                   [&](const measure::Sample& sample, Rect span) {
                       if (sample.elapsed_ms > 0)
                           fill_rect(
                               context,
                               {span.left, axis.to_pixel(100 * sample.busy_ms / sample.elapsed_ms),
                                span.right, span.bottom},
                               series.colour);
                   });
}

void draw_drift(const Context& context, Rect plot, const PlotSeries& series, measure::Range range) {
    range.include({-20, 20});
    const double margin = (range.max_ms - range.min_ms) * 0.08;
    const Axis axis{(range.min_ms - margin) / 1000, (range.max_ms + margin) / 1000, plot.bottom,
                    plot.top};
    draw_vertical_axis(context, plot, axis, "s");
    const float zero = axis.to_pixel(0);
    for_each_frame(plot, series.get_trace(context, settings::IntervalType::swaps),
                   [&](const measure::Sample& sample, Rect span) {
                       const float y = axis.to_pixel(sample.drift_ms / 1000);
                       fill_rect(
                           context,
                           {span.left, std::min(y, zero - 1), span.right, std::max(y, zero + 1)},
                           series.colour);
                   });
}

void draw_frame_time_plot(const PlotRequest& request) {
    draw_time_series(request, true, [&](Rect plot) {
        draw_frame_times(request.context, plot, request.series, request.pinned,
                         request.ranges.recent);
    });
}

void draw_frame_phase_plot(const PlotRequest& request) {
    draw_time_series(request, false, [&](Rect plot) {
        draw_frame_phases(request.context, plot, request.series, request.ranges.recent);
    });
}

void draw_frame_phase_legend(const LegendRequest& request) {
    const auto& colours = request.context.colours.frame_phases;
    const auto entries = std::to_array<LegendEntry>({{colours[0], "work"},
                                                     {colours[1], "sleep"},
                                                     {colours[2], "busy-wait"},
                                                     {colours[3], "swap"}});
    Rect row = request.row;
    row.cut_left(get_gutter_width(request.context));
    draw_legend(request.context, row, entries);
}

void draw_pacing_error_plot(const PlotRequest& request) {
    draw_time_series(request, true, [&](Rect plot) {
        draw_pacing_errors(request.context, plot, request.series, true);
    });
}

void draw_pacing_error_legend(const LegendRequest& request) {
    draw_graph_caption(request.context, request.row, "Pacing error, on a log scale");
}

void draw_cpu_usage_plot(const PlotRequest& request) {
    draw_time_series(request, false,
                     [&](Rect plot) { draw_cpu_usage(request.context, plot, request.series); });
}

void draw_cpu_usage_legend(const LegendRequest& request) {
    draw_graph_caption(request.context, request.row, "CPU usage of the thread");
}

void draw_drift_plot(const PlotRequest& request) {
    draw_time_series(request, false, [&](Rect plot) {
        draw_drift(request.context, plot, request.series, request.ranges.drift);
    });
}

void draw_drift_legend(const LegendRequest& request) {
    draw_graph_caption(request.context, request.row, "Game time minus real time");
}

}  // namespace

void draw_pacing_error_strip(const Context& context, Rect area, const PlotSeries& series) {
    const Rect plot = draw_plot_frame(context, area, false);
    if (!plot.has_min_size(8)) return;
    draw_pacing_errors(context, plot, series, false);
    draw_playhead(context, plot, series);
}

const GraphRenderer frame_time_graph{draw_frame_time_plot};
const GraphRenderer frame_phase_graph{draw_frame_phase_plot, draw_frame_phase_legend};
const GraphRenderer pacing_error_graph{draw_pacing_error_plot, draw_pacing_error_legend};
const GraphRenderer cpu_usage_graph{draw_cpu_usage_plot, draw_cpu_usage_legend};
const GraphRenderer drift_graph{draw_drift_plot, draw_drift_legend};

}  // namespace ui
