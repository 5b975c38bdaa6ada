#include "session/report.hpp"

#include "session/json.hpp"

namespace session {
namespace {

using measure::MetricId;
using settings::SettingId;

std::string format_line(std::string_view label, std::string_view value) {
    return fmt::format("  {:<{}}{}\n", label, label_width, value);
}

std::string format_metrics(const measure::MetricSet& metrics) {
    std::string text;
    const auto append_metric = [&](MetricId id) {
        text += format_line(measure::get_metric(id).label, measure::format_metric(id, metrics));
    };
    using enum MetricId;
    for (const MetricId id : {frames, avg_fps, p50_ms, p99_ms, max_ms, low1_fps}) append_metric(id);
    for (const MetricId id :
         {missed, cpu_ms, gpu_ms, wait_cpu_percent, swap_cpu_percent, input_age_ms, frames_shown,
          shown_fps, latency_ms, held, dropped, animation_error_ms}) {
        if (metrics[id]) append_metric(id);
    }
    if (metrics[shown_fps])
        text += format_line(
            "Display",
            fmt::format("{}{}", measure::get_source_name(metrics.get_display_source()),
                        metrics.is_variable_refresh().value_or(false) ? ", variable refresh" : ""));
    return text;
}

Json make_stream_json(const measure::MetricSet& metrics, settings::PacingSettings pacing) {
    Json json = to_json(metrics);
    pacing.wait_at = pacing.get_effective_wait_point();
    json["limiter"] = settings::format_value(SettingId::limiter, pacing).view();
    json["wait_at"] = settings::format_value(SettingId::wait_at, pacing).view();
    json["gpu_sync"] = settings::format_value(SettingId::gpu_sync, pacing).view();
    json["timestep"] = settings::format_value(SettingId::timestep, pacing).view();
    return json;
}

Json make_lane_json(const lanes::LaneGroup& lanes, std::size_t index,
                    const measure::MetricSet& metrics) {
    const settings::LaneSettings& lane = lanes.get_settings(index);
    Json json = lane.is_capture() ? to_json(metrics) : make_stream_json(metrics, lane.pacing);
    json["source"] = lane.is_capture()                                    ? "capture"
                     : lanes.get_phase() == lanes::LaneGroup::Phase::live ? "live"
                                                                          : "recorded alone";
    if (!lane.name.empty()) json["name"] = lane.name;
    if (lane.is_capture()) json["capture"] = lane.capture;
    if (const capture::LoadedCapture* capture = lanes.get_capture(index))
        json["stream"] = capture->get_stream().name;
    return json;
}

void append_render_metrics(const measure::RenderMetrics& metrics, Json& json, std::string& text) {
    json["render_scale"] = to_json_or_null(metrics.render_scale);
    json["detail"] = nullptr;
    if (metrics.render_scale) {
        const char* detail = metrics.is_full_detail ? "full" : "low";
        json["detail"] = detail;
        text += format_line("Render scale",
                            fmt::format("{:.0f}%, {} detail", 100 * *metrics.render_scale, detail));
    }
    std::string passes;
    for (std::size_t index = 0; index < fire::pass_count; ++index) {
        const std::optional<double> time_ms = metrics.pass_ms[index];
        json["pass_ms"][fire::pass_names[index]] = to_json_or_null(time_ms);
        if (time_ms)
            passes += fmt::format("{}{} {:.2f}", passes.empty() ? "" : ", ",
                                  fire::pass_names[index], *time_ms);
    }
    if (!passes.empty()) text += format_line("Passes", passes + " ms");
    json["upload_bytes"] = to_json_or_null(metrics.uploaded_byte_count);
    if (metrics.uploaded_byte_count)
        text += format_line("Upload",
                            fmt::format("{:.0f} bytes a frame", *metrics.uploaded_byte_count));
}

}  // namespace

std::string format_exit_summary(const Session& session, std::string_view renderer, Format format,
                                const measure::RenderMetrics& render_metrics) {
    const View& view = session.get_view();
    const settings::Settings& settings = session.get_settings();
    const settings::SystemInfo& system = session.get_system_info();
    const lanes::FrameStream& window = view.get_window_stream();
    const lanes::LaneGroup* lanes = view.get_lanes();
    const measure::MetricSet metrics = window.compute_metrics(settings, system);

    Json json = make_stream_json(metrics, session.get_frame_loop().get_pacing());
    std::string text = fmt::format("{}{}\n{}", lanes != nullptr ? "Window: " : "",
                                   window.get_measurements().title.view(), format_metrics(metrics));
    json["refresh_hz"] = system.get_refresh_hz();
    json["refresh_assumed"] = !system.is_refresh_known();
    json["vsync"] = settings::format_value(SettingId::vsync, settings).view();
    json["vsync_observed"] = json["held_by"] = json["bottleneck"] = nullptr;
    json["lock_status"] =
        pacing::get_description(session.get_frame_loop().get_limiter_status().lock);
    if (window.get_measurements().meter.is_current()) {
        const char* vsync_state =
            measure::format_vsync_state(settings.vsync, window.get_display().get_vsync_state());
        const measure::Bottleneck bottleneck = *window.get_bottleneck(system.get_refresh_hz());
        json["vsync_observed"] = vsync_state;
        json["held_by"] = measure::get_held_by_value(bottleneck);
        json["bottleneck"] = measure::get_bottleneck_name(bottleneck);
        text += format_line("Vsync", vsync_state) +
                format_line("Frame rate", measure::get_bottleneck_label(bottleneck));
    }
    text += format_line("Refresh", fmt::format("{:.6g} Hz{}", system.get_refresh_hz(),
                                               system.is_refresh_known() ? "" : ", assumed"));
    json["renderer"] = renderer;
    append_render_metrics(render_metrics, json, text);
    json["measure"] = get_interval_type_name(settings.interval_type);

    for (std::size_t index = 0; lanes != nullptr && index < lanes->size(); ++index) {
        const Json& lane_json =
            json["lanes"].emplace_back(make_lane_json(*lanes, index, view.get_metrics()[index]));
        text += fmt::format("Lane {:c}: {} ({})\n{}", settings::get_lane_letter(index),
                            lanes->get_title(index), lane_json["source"].get<std::string>(),
                            format_metrics(view.get_metrics()[index]));
        if (const capture::LoadedCapture* capture = lanes->get_capture(index);
            capture != nullptr && capture->streams.size() > 1)
            text += format_line("Stream", capture->describe_selection());
    }
    return format == Format::json ? serialize_json(json) : text;
}

std::string format_comparison_report(const loop::Comparison& comparison, Format format) {
    Json json{{"subject", comparison.get_title().view()},
              {"measure", get_interval_type_name(comparison.get_interval_type())}};
    std::string text = fmt::format(
        "{}. Error is |frame time - target|, from one frame's {} to the next.{}\n\n{:<8}",
        comparison.get_title().view(),
        comparison.get_interval_type() == settings::IntervalType::starts ? "start" : "swap",
        comparison.has_gpu_load()
            ? "\nThe GPU is modelled, and latency ends when it has finished the frame."
            : "",
        "Limiter");
    for (const MetricId id : comparison.get_table_columns())
        text += fmt::format("{:>14}", measure::get_metric(id).label);
    for (const auto& [mode, metrics] : comparison.get_results()) {
        Json row{{"limiter", loop::get_mode_name(mode)}};
        row.update(to_json(metrics));
        json["limiters"].push_back(row);
        text += fmt::format("\n{:<8}", loop::get_mode_name(mode));
        for (const MetricId id : comparison.get_table_columns())
            text += fmt::format("{:>14}", measure::format_metric(id, metrics).view());
    }
    json["verdict"] = comparison.get_recommendation().view();
    return format == Format::json
               ? serialize_json(json)
               : fmt::format("{}\n\n{}\n", text, comparison.get_recommendation().view());
}

}  // namespace session
