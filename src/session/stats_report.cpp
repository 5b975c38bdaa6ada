// The output of `pacefire stats`.
#include <algorithm>
#include <ranges>

#include "session/json.hpp"
#include "session/report.hpp"

namespace session {
namespace {

using capture::LoadedCapture;
using measure::MetricSet;
using Id = measure::MetricId;

constexpr std::size_t max_listed_stream_count = 20;
// These apply to both presented and displayed frames.
constexpr std::array interval_metrics{Id::frames, Id::avg_fps,  Id::p50_ms,    Id::p99_ms,
                                      Id::max_ms, Id::low1_fps, Id::low01_fps, Id::stutters};
constexpr std::array error_metrics{Id::target_fps,   Id::error_p50_us, Id::error_p95_us,
                                   Id::error_p99_us, Id::error_max_us, Id::within_10us_percent};
// These apply to the presented frames only.
constexpr std::array loop_metrics{Id::missed,      Id::work_ms,          Id::cpu_ms,
                                  Id::gpu_ms,      Id::wait_cpu_percent, Id::swap_cpu_percent,
                                  Id::input_age_ms};
constexpr std::array display_metrics{Id::dropped, Id::held, Id::latency_ms, Id::animation_error_ms};

MetricSet compute_displayed_metrics(const LoadedCapture& log) {
    MetricSet metrics{{log.statistics, settings::IntervalType::displayed}};
    metrics[Id::frames] = log.statistics.get_display_totals().displayed_count;
    return metrics;
}

bool has_display(const LoadedCapture& log) {
    return log.statistics.get_display_totals().source != measure::DisplaySource::none;
}

std::size_t count_generated_frames(const LoadedCapture& log) {
    return log.frames->intervals.size() - log.get_stream().frame_count;
}

using SlowFrames = std::span<const measure::SlowFrame>;

Json make_slow_frames_json(SlowFrames frames) {
    Json json = Json::array();
    for (const auto& [start_offset, interval] : frames)
        json.push_back(
            {{"at_s", pacing::to_seconds(start_offset)}, {"ms", pacing::to_ms(interval)}});
    return json;
}

std::string format_slow_frames(std::string_view kind, SlowFrames frames) {
    std::string text;
    for (const auto& [start_offset, interval] : frames)
        text += fmt::format("{}{:.1f} ms at {:.2f} s",
                            text.empty() ? fmt::format("Worst {}: ", kind) : ", ",
                            pacing::to_ms(interval), pacing::to_seconds(start_offset));
    return text.empty() ? text : text + ".\n";
}

// No later row gives the last displayed frame's duration, so no metric covers it.
double get_trailing_dropped_s(const LoadedCapture& log) {
    const capture::Stream& stream = *log.frames;
    double seconds = 0;
    for (const auto& [cells, interval] :
         std::views::zip(stream.display_cells, stream.intervals) | std::views::reverse) {
        if (!cells.is_dropped) break;
        seconds += pacing::to_seconds(interval);
    }
    return seconds;
}

Json to_json(const NamedLog& named) {
    const LoadedCapture& log = named.capture;
    Json json = session::to_json(log.compute_metrics());
    json.update(
        {{"file", named.file},
         {"format", log.format},
         {"measure", get_interval_type_name(log.interval_type)},
         {"stream", log.get_stream().name},
         {"stream_number", log.stream_index + 1},
         {"whole_stream",
          log.find_merged_stream() ? Json(log.find_merged_stream().value_or(0) + 1) : Json{}},
         {"sampled", log.samples.has_value()},
         {"cut_off_line", to_json_or_null(log.truncated_line_number)},
         {"impossible_cells", log.frames->invalid_cell_count},
         {"generated", count_generated_frames(log)},
         {"skipped_rows", log.skipped_rows.count},
         {"corrected_frames", log.frames->timestamps.corrected_count},
         {"missing_s", pacing::to_seconds(log.frames->timestamps.gap_duration)},
         {"warnings", log.describe_defects()},
         {"avg_fps_range",
          log.samples ? Json::array({log.samples->min_fps, log.samples->max_fps}) : Json{}},
         {"bottleneck",
          to_json_or_null(log.costs.bottleneck.transform(measure::get_bottleneck_name))},
         {"capped", log.samples ? Json{} : Json(log.costs.rate_limit.has_value())},
         {"capped_fps", log.costs.rate_limit ? Json(log.costs.rate_limit->fps) : Json{}},
         {"costs_hidden", log.costs.are_costs_hidden},
         {"shown", nullptr},
         {"worst", make_slow_frames_json(log.statistics.get_series().get_longest_presented())}});
    if (has_display(log)) {
        const Json shown = session::to_json(compute_displayed_metrics(log));
        for (const Id id : interval_metrics) {
            const char* key = measure::get_metric(id).key;
            json["shown"][key] = shown[key];
        }
        json["shown"]["worst"] =
            make_slow_frames_json(log.statistics.get_series().get_longest_displayed());
    }
    for (const capture::StreamSummary& stream : log.streams) {
        json["streams"].push_back(
            {{"name", stream.name},
             {"frames", stream.frame_count},
             {"lane", to_json_or_null(stream.lane)},
             {"start_s", to_json_or_null(stream.start_s)},
             {"settings", stream.settings.empty() ? Json{} : Json(stream.settings)},
             {"parts", std::max<std::size_t>(stream.part_indices.size(), 1)}});
    }
    return json;
}

std::string format_heading(const NamedLog& named) {
    const LoadedCapture& log = named.capture;
    const std::string_view format = log.format;
    std::string text = base::sanitize_text(named.file) + ": ";
    text += format == "list"
                ? "a list of frame times"
                : fmt::format("{} {} capture", format == "OCAT" || format == "Unreal" ? "an" : "a",
                              format);
    if (log.unit_assumed) text += ", taken to be in ms";
    if (log.interval_type == settings::IntervalType::starts) text += ", from start to start";
    if (log.get_stream().name != "frames") text.append("\n").append(log.describe_selection());
    if (!log.get_stream().settings.empty()) text.append("\n").append(log.get_stream().settings);
    return text + "\n";
}

struct TableColumn {
    std::string title;
    MetricSet metrics;
};

std::string format_table_row(std::string_view label, std::span<const TableColumn> columns,
                             const auto& format_cell) {
    std::string line = fmt::format("  {:<{}}", label, label_width);
    for (const TableColumn& column : columns) line += fmt::format("{:<14}", format_cell(column));
    return line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
}

// Rows in which no column has a value are omitted, unless `keeps_empty_rows`.
std::string format_table(std::span<const Id> ids, std::span<const TableColumn> columns,
                         bool keeps_empty_rows = false) {
    std::string text;
    for (const Id id : ids) {
        if (!keeps_empty_rows && std::ranges::none_of(columns, [&](const TableColumn& column) {
                return column.metrics[id].has_value();
            }))
            continue;
        text += format_table_row(
            measure::get_metric(id).label, columns, [&](const TableColumn& column) {
                return std::string{measure::format_metric(id, column.metrics).view()};
            });
    }
    return text;
}

std::string format_table_header(std::string_view label, std::span<const TableColumn> columns) {
    return format_table_row(label, columns, [](const TableColumn& column) { return column.title; });
}

std::string format_bottleneck(const capture::CostSummary& costs) {
    if (!costs.bottleneck) return {};
    return fmt::format("{} {}, by {}.\n", costs.rate_limit ? "Uncapped, it would be" : "It is",
                       costs.describe_bottleneck(), capture::describe_cost_source(costs.source));
}

std::string format_notes(const LoadedCapture& log) {
    std::string text;
    if (log.samples) text += fmt::format("Sampled: {}.\n", log.describe_samples());
    text += format_bottleneck(log.costs);
    if (log.costs.rate_limit) text += log.costs.describe_rate_limit() + "\n";
    for (const std::string& sentence : log.costs.describe_assumptions()) text += sentence + "\n";
    text += format_slow_frames("presented", log.statistics.get_series().get_longest_presented()) +
            format_slow_frames("shown", log.statistics.get_series().get_longest_displayed());
    if (const double frozen_s = get_trailing_dropped_s(log); frozen_s > 0.25)
        text += fmt::format("No frame of the last {:.1f} s was shown.\n", frozen_s);

    const measure::DisplaySource source = log.statistics.get_display_totals().source;
    if (has_display(log) && source != measure::DisplaySource::capture)
        text +=
            fmt::format("What was shown is {}, not measured.\n", measure::get_source_name(source));
    if (log.compute_metrics()[Id::animation_error_ms] && !log.frames->logs_animation_error)
        text += "Animation error is estimated: each frame is taken to simulate its own interval.\n";
    if (log.has_partial_display_data)
        text +=
            "Only some parts say what was shown, so that is left out. Choose one with --stream.\n";
    if (count_generated_frames(log) > 0)
        text += fmt::format("{} generated frames are not counted as presented.\n",
                            count_generated_frames(log));
    if (log.statistics.get_display_totals().is_variable_refresh.value_or(false))
        text += "The display had a variable refresh rate.\n";
    for (const std::string& sentence : log.describe_defects()) text += sentence + "\n";
    return text;
}

std::string format_stream_list(const LoadedCapture& log) {
    if (log.streams.size() == 1) return "";
    std::string text = "Streams, for --stream N:\n";
    for (std::size_t index = 0; index < log.streams.size(); ++index) {
        const capture::StreamSummary& stream = log.streams[index];
        if (index == max_listed_stream_count && stream.part_indices.empty())
            text += "      and more, which --json lists\n";
        if (index >= max_listed_stream_count &&
            (stream.part_indices.empty() || log.streams.size() - index > max_listed_stream_count))
            continue;
        text += fmt::format("  {:>2}  {}, {} frames", index + 1, stream.name, stream.frame_count);
        if (stream.start_s) text += fmt::format(" from {:.1f} s", *stream.start_s);
        text += stream.settings.empty() ? "\n" : fmt::format(": {}\n", stream.settings);
    }
    return text;
}

std::string format_single_log(const NamedLog& named) {
    const LoadedCapture& log = named.capture;
    std::vector<TableColumn> columns{{"Presented", log.compute_metrics()}};
    if (has_display(log)) columns.push_back({"Shown", compute_displayed_metrics(log)});
    return format_heading(named) + (has_display(log) ? format_table_header("", columns) : "") +
           format_table(interval_metrics, columns, !log.samples) +
           format_table(error_metrics, columns) +
           format_table(loop_metrics, std::span{columns}.first(1)) +
           format_table(display_metrics, std::span{columns}.first(1)) + format_notes(log) +
           (log.samples ? "" : fmt::format("{}\n", measure::StutterCounter::definition)) +
           format_stream_list(log);
}

std::string format_multiple_logs(std::span<const NamedLog> logs) {
    std::string text;
    std::string notes;
    std::vector<TableColumn> presented;
    std::vector<TableColumn> shown;
    for (const NamedLog& log : logs) {
        const std::string letter(1, settings::get_lane_letter(presented.size()));
        const auto prefix_with_letter = [&](std::string_view lines) {
            std::string all;
            while (!lines.empty())
                all += fmt::format("{:<3}{}\n", all.empty() ? letter : "",
                                   base::pop_token(lines, '\n'));
            return all;
        };
        text += prefix_with_letter(format_heading(log));
        notes += prefix_with_letter(format_notes(log.capture));
        presented.push_back({letter, log.capture.compute_metrics()});
        shown.push_back({letter, has_display(log.capture) ? compute_displayed_metrics(log.capture)
                                                          : MetricSet{}});
    }
    text.append("\n") +=
        format_table_header("Presented", presented) + format_table(interval_metrics, presented) +
        format_table(error_metrics, presented) + format_table(loop_metrics, presented);
    if (const std::string rows =
            format_table(interval_metrics, shown) + format_table(display_metrics, shown);
        !rows.empty())
        text.append("\n") += format_table_header("Shown", shown) + rows;
    return fmt::format("{}\n{}{}\n", text, notes, measure::StutterCounter::definition);
}

}  // namespace

std::string format_stats_report(std::span<const NamedLog> logs, Format format) {
    if (format == Format::text)
        return logs.size() == 1 ? format_single_log(logs.front()) : format_multiple_logs(logs);
    if (logs.size() == 1) return serialize_json(to_json(logs.front()));
    Json json;
    for (const NamedLog& log : logs) json["logs"].push_back(to_json(log));
    return serialize_json(json);
}

}  // namespace session
