#include "ui/chart.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>
#include <utility>
#include <vector>

#include "settings/setting_text.hpp"
#include "ui/draw/axis.hpp"
#include "ui/draw/fonts.hpp"
#include "ui/draw/painter.hpp"
#include "ui/draw/rect.hpp"
#include "ui/draw/svg_canvas.hpp"
#include "ui/draw/theme.hpp"
#include "ui/plots/frame_time_trace.hpp"
#include "ui/plots/histogram.hpp"
#include "ui/plots/legend.hpp"
#include "ui/plots/metric_tile.hpp"

namespace ui {
namespace {

using measure::MetricId;
using settings::IntervalType;

constexpr float page_width = 1280;
constexpr float page_margin = 28;
constexpr float heading_height = 64;
constexpr float footer_height = 52;
constexpr std::array log_metric_ids{
    MetricId::frames,       MetricId::avg_fps, MetricId::low1_fps, MetricId::low01_fps,
    MetricId::p99_ms,       MetricId::max_ms,  MetricId::stutters, MetricId::shown_fps,
    MetricId::shown_max_ms, MetricId::dropped};
// These are added if any run has them.
constexpr std::array display_metric_ids{MetricId::held, MetricId::latency_ms,
                                        MetricId::animation_error_ms};

struct Run {
    std::string name;
    std::string detail;
    const measure::Statistics& statistics;
    measure::MetricSet metrics;
};

struct Chart {
    std::string title;
    std::string footer;
    IntervalType interval_type;
    std::span<const MetricId> metric_ids;
    bool adds_display_metrics = true;
    std::vector<Run> runs;

    // Display intervals are drawn under present intervals, unless the display is simulated.
    std::vector<IntervalType> get_layers(const Run& run) const {
        const bool has_display_layer =
            interval_type != IntervalType::displayed && run.metrics[measure::MetricId::shown_fps] &&
            run.metrics.get_display_source() != measure::DisplaySource::modelled;
        return has_display_layer ? std::vector{IntervalType::displayed, interval_type}
                                 : std::vector{interval_type};
    }
};

// One scale for every run, so that they can be compared.
measure::Range get_shared_range(const Chart& chart) {
    measure::Range range;
    for (const Run& run : chart.runs) {
        for (const IntervalType interval_type : chart.get_layers(run)) {
            const pacing::Distribution& intervals = run.statistics.get_intervals(interval_type);
            if (intervals.count() > 0)
                range.include({measure::to_plot_ms(intervals.shortest()),
                               measure::to_plot_ms(intervals.longest())});
        }
    }
    return range;
}

void draw_run_metrics(const Painter& painter, Rect area, const Chart& chart, const Run& run) {
    std::vector<MetricId> ids{chart.metric_ids.begin(), chart.metric_ids.end()};
    for (const MetricId id : display_metric_ids) {
        const auto has_metric = [&](const Run& other) { return other.metrics[id].has_value(); };
        if (chart.adds_display_metrics && std::ranges::any_of(chart.runs, has_metric))
            ids.push_back(id);
    }
    for (std::size_t index = 0; index < ids.size(); ++index)
        draw_metric_tile(painter, area.get_column(index, ids.size(), 8),
                         measure::get_metric(ids[index]), run.metrics);
}

void draw_run(const Painter& painter, Rect area, const Chart& chart, std::size_t index,
              measure::Range range) {
    const Run& run = chart.runs[index];
    const ImU32 run_colour = painter.colours.lanes[index % painter.colours.lanes.size()];
    const auto get_layer_colour = [&](IntervalType interval_type) {
        return interval_type == chart.interval_type ? with_opacity(run_colour, 0.85F)
                                                    : painter.colours.line;
    };
    const std::vector<IntervalType> layers = chart.get_layers(run);

    Rect heading = area.cut_top(30);
    const std::array legend{LegendEntry{run_colour, "presented"},
                            LegendEntry{painter.colours.line, "shown"}};
    if (layers.size() > 1) draw_legend(painter, heading.cut_right(180), legend);
    draw_inline_text(painter, heading, {19, run_colour, Face::bold}, run.name);
    draw_text(painter, heading, {painter.get_title_size(), painter.colours.dim}, run.detail);
    area.cut_bottom(12);
    draw_run_metrics(painter, area.cut_bottom(44), chart, run);
    area.cut_bottom(8);

    const Rect histogram = draw_plot_frame(painter, area.cut_right(360), true);
    area.cut_right(8);
    const Rect plot = draw_plot_frame(painter, area, true);
    const Axis y_axis = make_frame_time_axis(range, 0, 1, plot.bottom, plot.top);
    const Axis x_axis = make_frame_time_axis(range, 0, 1, histogram.left, histogram.right);
    draw_vertical_axis(painter, plot, y_axis, "ms");
    draw_horizontal_axis(painter, plot,
                         {0, make_trace(run.statistics.get_series(), chart.interval_type, 0).span_s,
                          plot.left, plot.right},
                         "s");
    draw_histogram_axes(painter, histogram, x_axis);
    for (const IntervalType interval_type : layers) {
        draw_trace(
            painter, plot,
            make_trace(run.statistics.get_series(), interval_type, get_layer_colour(interval_type)),
            y_axis);
        draw_histogram_bars(painter, histogram, run.statistics.get_intervals(interval_type), x_axis,
                            get_layer_colour(interval_type), get_layer_colour(interval_type));
    }
    if (const auto fps = run.statistics.get_target_fps();
        fps && 1000 / *fps >= y_axis.from && 1000 / *fps <= y_axis.to)
        draw_target_line(painter, plot, y_axis.to_pixel(1000 / *fps));
}

std::string render_svg(const Chart& chart) {
    // One or two runs fill a 16:9 slide.
    const auto run_count = static_cast<float>(chart.runs.size());
    const float fixed_height = 2 * page_margin + heading_height + footer_height;
    const Rect page{0, 0, page_width, std::max(720.0F, fixed_height + 220 * run_count)};
    SvgCanvas canvas;
    const Painter painter{canvas, get_colours({.theme = settings::Theme::contrast_light}), 1.0625F,
                          0};
    fill_rect(painter, page, painter.colours.background);

    Rect area = page.inset(page_margin, page_margin);
    Rect heading = area.cut_top(heading_height);
    draw_text(painter, heading.cut_top(32), {28, painter.colours.text, Face::bold}, chart.title);
    constexpr std::array basis_descriptions{"swap to swap", "start to start",
                                            "one frame shown to the next"};
    const TextStyle dim_style{painter.get_label_size(), painter.colours.dim};
    draw_text(
        painter, heading, dim_style,
        base::Text{"Time from {}: the whole run, and the fraction of frames at each frame time.",
                   basis_descriptions[static_cast<std::size_t>(chart.interval_type)]});
    draw_wrapped_text(painter, area.cut_bottom(footer_height), dim_style, chart.footer);
    const measure::Range range = get_shared_range(chart);
    for (std::size_t index = 0; index < chart.runs.size(); ++index)
        draw_run(painter, area.get_row(index, chart.runs.size(), 0), chart, index, range);
    return canvas.finish_document(page.get_max());
}

Run make_run(std::string name, const capture::LoadedCapture& log) {
    std::string detail = log.format;
    if (log.get_stream().name != "frames") detail += ": " + log.describe_selection();
    if (log.interval_type == IntervalType::starts) detail += ", from start to start";
    return {std::move(name), detail, log.statistics, log.compute_metrics()};
}

}  // namespace

std::string make_chart(std::span<const session::NamedLog> logs) {
    const bool all_use_frame_starts = std::ranges::all_of(
        logs, [](const auto& log) { return log.capture.interval_type == IntervalType::starts; });
    Chart chart{"Frame times", measure::StutterCounter::definition,
                all_use_frame_starts ? IntervalType::starts : IntervalType::swaps, log_metric_ids};
    for (const auto& [file, log] : logs) {
        log.require_frames(file, "chart");
        chart.runs.push_back(make_run(std::filesystem::path{file}.filename().string(), log));
    }
    return render_svg(chart);
}

std::string make_chart(const loop::Comparison& comparison) {
    Chart chart{fmt::format("Limiters at {}", comparison.get_title().view()),
                comparison.get_recommendation().c_str(), comparison.get_interval_type(),
                comparison.get_table_columns(), false};
    for (const auto& [mode, metrics] : comparison.get_results()) {
        // Mode::off has no pacing error, and its short frames would compress the shared axis.
        if (mode != pacing::Mode::off)
            chart.runs.push_back(
                {std::string{loop::get_mode_name(mode)}, pacing::get_mode_descriptor(mode).summary,
                 comparison.get_statistics(static_cast<std::size_t>(mode)), metrics});
    }
    return render_svg(chart);
}

std::string make_chart(const session::TunedLog& log) {
    static constexpr std::array metric_ids{MetricId::frames, MetricId::shown_fps,
                                           MetricId::low1_fps, MetricId::shown_max_ms};
    const tune::Candidate& best = log.tuning.get_recommended();
    Chart chart{
        session::format_tune_title(log, log.file.get_name()),
        fmt::format("Recommended: {} with vsync. {}{}", best.describe_cap(), log.tuning.reason,
                    log.costs.are_costs_hidden
                        ? " The log was capped or vsynced, so its costs are upper bounds."
                        : ""),
        IntervalType::displayed, metric_ids};
    for (const tune::Candidate& candidate : log.tuning.candidates)
        chart.runs.push_back({candidate.describe_cap(),
                              candidate.is_tearing() ? "vsync off, tearing"
                              : &candidate == &best  ? "vsync on: recommended"
                                                     : "vsync on",
                              candidate.statistics, candidate.metrics});
    return render_svg(chart);
}

std::string make_chart(const session::Session& session) {
    if (session.get_overlay() == session::Overlay::comparison)
        return make_chart(*session.get_comparison());
    const session::View& view = session.get_view();
    if (view.hides_lanes())
        throw base::InputError{
            "A chart is not available during a blind test: it would reveal the answer."};

    Chart chart{"Frame times", measure::StutterCounter::definition,
                session.get_settings().interval_type, log_metric_ids};
    const auto add_run = [&](std::string_view name, std::string detail,
                             const measure::Measurements& run) {
        if (run.statistics.get_frame_count() > 0)
            chart.runs.push_back({std::string{name}, std::move(detail), run.statistics,
                                  measure::MetricSet{run.get_metric_inputs(
                                      session.get_settings(), session.get_system_info())}});
    };
    const lanes::LaneGroup* lanes = view.get_lanes();
    for (std::size_t index = 0; index < view.get_streams().size(); ++index) {
        const measure::Measurements& run = view.get_streams()[index].get_visible_measurements();
        if (lanes == nullptr) {
            add_run(run.title, "", run);
        } else if (const capture::LoadedCapture* log = lanes->get_capture(index)) {
            chart.runs.push_back(make_run(std::string{lanes->get_title(index)}, *log));
        } else {
            add_run(lanes->get_title(index),
                    fmt::format("lane {}", settings::get_lane_letter(index)), run);
        }
    }
    if (const auto& pinned = session.get_pinned_run()) add_run(pinned->title, "pinned", *pinned);
    if (chart.runs.empty()) throw base::InputError{"There are no frames to chart yet."};
    return render_svg(chart);
}

}  // namespace ui
