#include "session/tune_report.hpp"

#include "session/json.hpp"
#include "settings/snippets.hpp"
#include "tune/reason.hpp"

namespace session {
namespace {

std::vector<std::string> list_tune_notes(const TunedLog& log) {
    const capture::FrameCosts& costs = log.costs;
    std::vector<std::string> notes = tune::list_load_notes(costs);
    if (log.without_slow_run)
        notes.push_back(fmt::format("Without that part, a sample of the log gets {}.",
                                    log.without_slow_run->describe_cap()));
    if (costs.are_costs_hidden) {
        notes.emplace_back("Without its cap, the game may hold a higher rate, at less latency.");
    } else if (costs.rate_limit) {
        notes.push_back(costs.describe_rate_limit());
    }
    if (!costs.gpu_ms && costs.bottleneck != measure::Bottleneck::gpu)
        notes.emplace_back(
            "The log has no GPU times, so each frame's whole cost is taken as CPU time. If a GPU "
            "works alongside, the real latency is higher.");
    return notes;
}

std::string format_lab_command(const TunedLog& log) {
    settings::Settings settings{.vsync = settings::default_lane_vsync,
                                .lane_view = settings::LaneView::motion,
                                .lanes = {{log.tuning.get_recommended().pacing}},
                                // Recorded alone, a lane would play only the log's first seconds.
                                .lane_execution = settings::LaneExecution::live};
    settings.interval_type = settings::IntervalType::displayed;
    settings.pacing.load_file = settings.lanes.front().pacing.load_file = log.file;
    return settings::to_command_line(settings);
}

std::string format_recommended_options(const TunedLog& log, std::string_view indent) {
    const tune::Candidate& best = log.tuning.get_recommended();
    // Without that report, the limiter can take a driver's wait for CPU time, unlike the model's.
    return fmt::format(
        "{0}{1}// In each frame, after limiter.begin_frame() and just before the first draw:\n"
        "{1}limiter.report_back_buffer_wait(presenter.acquire_back_buffer());\n",
        settings::format_library_options(best.pacing, best.get_vsync(), best.pacing.model.hz,
                                         indent),
        indent);
}

Json make_candidate_json(const tune::Candidate& candidate) {
    using settings::SettingId;
    const settings::Settings settings{candidate.pacing, candidate.get_vsync()};
    const auto format = [&](SettingId id) { return Json(format_value(id, settings).view()); };
    const settings::ModelSettings& model = candidate.pacing.model;
    const int divisor = candidate.pacing.target.refresh_divisor;
    Json json{{"fps", candidate.pacing.is_capped() ? format(SettingId::fps) : Json{}},
              {"refresh_divisor", divisor > 0 ? Json(divisor) : Json{}},
              {"limiter", format(SettingId::limiter)},
              {"vsync", format(SettingId::vsync)},
              {"wait_at", format(SettingId::wait_at)},
              {"gpu_sync", format(SettingId::gpu_sync)},
              {"model_hz", model.hz},
              {"model_vrr", model.vrr_hz},
              {"model_queue", model.queue_depth},
              {"model_tearing", model.tearing},
              {"repeated_percent", candidate.get_repeated_percent()}};
    json.update(session::to_json(candidate.metrics));
    json["variable_refresh"] = model.is_variable();
    return json;
}

Json make_tune_json(const TunedLog& log) {
    const capture::FrameCosts& costs = log.costs;
    Json json{
        {"file", log.file.get_path()},
        {"stream", costs.streams[costs.stream_index].name},
        {"stream_number", costs.stream_index + 1},
        {"frames", costs.frames.size()},
        {"cost_source", capture::get_cost_source_name(costs.source)},
        {"cpu_ms", to_json_or_null(costs.cpu_ms)},
        {"gpu_ms", to_json_or_null(costs.gpu_ms)},
        {"bottleneck", to_json_or_null(costs.bottleneck.transform(measure::get_bottleneck_name))},
        {"capped_fps", costs.rate_limit ? Json(costs.rate_limit->fps) : Json{}},
        {"costs_hidden", costs.are_costs_hidden},
        {"display_source", measure::get_source_name(measure::DisplaySource::modelled)},
        {"measure", get_interval_type_name(settings::IntervalType::displayed)}};
    for (const tune::Candidate& candidate : log.tuning.candidates)
        json["candidates"].push_back(make_candidate_json(candidate));
    json.update(
        {{"recommended", make_candidate_json(log.tuning.get_recommended())},
         {"with_two_buffers",
          to_json_or_null(log.tuning.with_two_buffers.transform(make_candidate_json))},
         {"without_slow_run", to_json_or_null(log.without_slow_run.transform(make_candidate_json))},
         {"rate_held", log.tuning.is_rate_held()},
         {"reason", log.tuning.reason},
         {"notes", list_tune_notes(log)},
         {"library_options", format_recommended_options(log, "")},
         {"command_line", format_lab_command(log)}});
    return json;
}

std::string describe_costs(const capture::FrameCosts& costs) {
    std::string text = fmt::format("{} frame{}, with costs from {}", costs.frames.size(),
                                   costs.frames.size() == 1 ? "" : "s",
                                   capture::describe_cost_source(costs.source));
    if (costs.cpu_ms) text += fmt::format(", CPU {:.2f} ms", *costs.cpu_ms);
    if (costs.gpu_ms) text += fmt::format(", GPU {:.2f} ms", *costs.gpu_ms);
    if (costs.bottleneck) text += fmt::format(". The game is {}", costs.describe_bottleneck());
    text += ".\n";
    if (costs.streams.size() > 1)
        text += fmt::format("{}. pacefire stats lists them, for --stream N.\n", costs.selection);
    return text;
}

std::string format_candidate_table(const tune::Tuning& tuning) {
    using enum measure::MetricId;
    constexpr std::string_view row = "{:<2}{:<24} {:<10}{:>11}{:>10}{:>12}{:>15}\n";
    std::string text =
        fmt::format(row, "", "Cap", "Vsync", "Shown", "Repeated", "1% low", "Input latency");
    for (const tune::Candidate& candidate : tuning.candidates) {
        const auto format = [&](measure::MetricId id) {
            return measure::format_metric(id, candidate.metrics);
        };
        text += fmt::format(
            row, &candidate == &tuning.get_recommended() ? ">" : "", candidate.describe_cap(),
            candidate.is_tearing()                  ? "off, tears"
            : tuning.needs_fixed_refresh(candidate) ? "on, no VRR"
                                                    : "on",
            format(shown_fps).view(), tune::format_percent(candidate.get_repeated_percent()),
            format(low1_fps).view(), format(latency_ms).view());
    }
    return text;
}

}  // namespace

std::string format_tune_title(const TunedLog& log, std::string_view file_name) {
    const settings::ModelSettings& model = log.tuning.get_display();
    return fmt::format("{}, modelled at {}{:g} Hz with {} buffers", base::sanitize_text(file_name),
                       model.is_variable() ? fmt::format("a variable {:g} to ", model.vrr_hz) : "",
                       model.hz, log.tuning.get_recommended().pacing.model.queue_depth + 1);
}

std::string format_tune_report(const TunedLog& log, Format format) {
    if (format == Format::json) return serialize_json(make_tune_json(log));
    std::string text =
        format_tune_title(log, log.file.get_path()) + "\n" + describe_costs(log.costs);
    for (const std::string& note : list_tune_notes(log)) text.append(note).append("\n");
    const tune::Candidate& best = log.tuning.get_recommended();
    return fmt::format(
        "{}\n{}\nRecommended{}: {} with vsync on.\n{}\n\nIn the game:\n{}\nIn the lab{}:\n    "
        "{}\n",
        text, format_candidate_table(log.tuning),
        log.costs.are_costs_hidden ? " for these capped frame times" : "", best.describe_cap(),
        log.tuning.reason, format_recommended_options(log, "    "),
        log.file.get_path() == "-" ? ", with the same standard input" : "",
        format_lab_command(log));
}

}  // namespace session
