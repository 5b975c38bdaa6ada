// pacefire captures: PresentMon's columns plus extensions, written by capture_writer.cpp.
#include <algorithm>
#include <cmath>

#include "base/input_error.hpp"
#include "base/number.hpp"
#include "capture/formats/formats.hpp"
#include "settings/descriptions.hpp"
#include "settings/setting_text.hpp"

namespace capture {
namespace {

constexpr std::array<std::pair<std::string_view, float CpuCells::*>, 8> cpu_duration_columns{{
    {"MsInPresentAPI", &CpuCells::swap_ms},
    {"MsBetweenStarts", &CpuCells::start_interval_ms},
    {"MsCpu", &CpuCells::cpu_ms},
    {"MsSleep", &CpuCells::sleep_ms},
    {"MsSpin", &CpuCells::spin_ms},
    {"MsWaitCpu", &CpuCells::wait_cpu_ms},
    {"MsInputAge", &CpuCells::input_age_ms},
    {"MsStep", &CpuCells::step_ms},
}};

// Empty if a spreadsheet has reformatted a setting. The frame data is then still valid.
std::optional<settings::Settings> parse_row_settings(const CsvReader& csv) try {
    if (!csv.find_column({"limiter"})) return {};
    settings::Settings recorded;
    for (const settings::SettingDescriptor& setting : settings::get_setting_descriptors()) {
        if (const Column column = csv.find_column({setting.name}))
            settings::assign_value(setting, csv.get_cell(*column), recorded);
    }
    return recorded;
} catch (const base::InputError&) {
    return {};
}

// Returns, for example, "60 fps, delay, vsync on, particles 20000".
std::string describe_settings(const settings::Settings& recorded) {
    std::string text{settings::describe_pacing(recorded.pacing).view()};
    for (const settings::SettingDescriptor& setting : settings::get_setting_descriptors()) {
        if (!setting.is_lane_key() && !settings::has_same_value(setting, recorded, {}))
            text += fmt::format(", {} {}", setting.name,
                                settings::format_value(setting, recorded).view());
    }
    return text;
}

// Returns 0 if it is unknown. Captures from 0.2.0 have no RefreshHz, but a divisor implies it.
double read_refresh_hz(CsvReader& csv, const settings::Target& target,
                       std::optional<double> target_fps) {
    const double refresh_hz = csv.parse_or_nan(csv.find_column({"RefreshHz"}));
    return refresh_hz >= 1 && refresh_hz <= pacing::max_fps
               ? refresh_hz
               : target.refresh_divisor * target_fps.value_or(0);
}

}  // namespace

void read_pacefire_metadata(CsvReader& csv, Stream& stream) {
    const auto get_text = [&](std::string_view name) {
        const Column column = csv.find_column({name});
        return base::sanitize_text(column ? csv.get_cell(*column).substr(0, 100) : "");
    };
    if (csv.parse_or_nan(csv.find_column({"PacefireVersion"})) != capture_version)
        throw RowError{fmt::format("PacefireVersion is {}; expected version {}",
                                   base::quote_text(get_text("PacefireVersion")), capture_version)};

    const double lane = base::parse_number(get_text("SwapChainAddress")).value_or(0);
    stream.lane = static_cast<int>(std::clamp<double>(lane, 0, settings::max_lane_count));
    if (stream.lane != 0) stream.name += fmt::format(", lane {}", *stream.lane);
    stream.merged_stream_name = stream.name + ", every segment";
    stream.name += ", segment " + get_text("Segment");

    if (const double start_s = csv.parse_or_nan(csv.find_column({"TimeInSeconds"}));
        std::isfinite(start_s))
        stream.start_s = start_s;
    if (const double fps = csv.parse_or_nan(csv.find_column({"TargetFps"})); !std::isnan(fps))
        stream.target_fps = fps;
    if (stream.target_fps &&
        (*stream.target_fps < pacing::min_fps || *stream.target_fps > pacing::max_fps))
        throw RowError{fmt::format("TargetFps is {}, expected {} to {}", *stream.target_fps,
                                   pacing::min_fps, pacing::max_fps)};
    if (const auto recorded = parse_row_settings(csv)) {
        stream.settings = describe_settings(*recorded);
        stream.display = measure::make_display_model(
            recorded->pacing.model,
            read_refresh_hz(csv, recorded->pacing.target, stream.target_fps));
    }
    for (const auto source :
         {measure::DisplaySource::modelled, measure::DisplaySource::estimated}) {
        if (base::equals_ignore_case(get_text("DisplaySource"), measure::get_source_name(source)))
            stream.source = source;
    }
}

PacefireColumns::PacefireColumns(CsvReader& csv)
    : has_separate_cpu_time_{csv.find_column({"MsCpu"}).has_value()},
      gpu_{csv.require_column({"MsGpu"})},
      until_gpu_end_{csv.require_column({"MsUntilGpuEnd"})},
      back_buffer_wait_{csv.require_column({"MsBackBufferWait"})},
      driver_cpu_{csv.require_column({"MsDriverCpu"})},
      target_fps_{csv.require_column({"TargetFps"})},
      fps_setting_{csv.require_column({"fps"})},
      input_lag_{csv.require_column({"input-lag-ms"})},
      missed_{csv.require_column({"Missed"})},
      variable_refresh_{csv.require_column({"VariableRefresh"})} {
    std::ranges::transform(
        cpu_duration_columns, duration_columns_.begin(), [&](const auto& column) {
            return csv.require_column(
                {column.first == "MsCpu" && !has_separate_cpu_time_ ? "MsWork" : column.first});
        });
}

CpuCells PacefireColumns::read_cpu_cells(CsvReader& csv, Stream& stream) const {
    CpuCells cells{.missed_deadline = missed_ && is_flag_set(csv.get_cell(*missed_)),
                   .is_valid = true};
    for (std::size_t index = 0; index < duration_columns_.size(); ++index) {
        const double ms = stream.validate_cell(csv.parse_or_nan(duration_columns_[index]), 0);
        cells.is_valid = cells.is_valid && !std::isnan(ms);
        cells.*cpu_duration_columns[index].second = std::isnan(ms) ? 0 : static_cast<float>(ms);
    }
    const auto read_optional_cell = [&](Column column) {
        return static_cast<float>(stream.validate_cell(csv.parse_or_nan(column), 0));
    };
    cells.cpu_time_includes_gpu = !has_separate_cpu_time_;
    if (const float ms = read_optional_cell(back_buffer_wait_); !std::isnan(ms))
        cells.back_buffer_wait_ms = ms;
    cells.gpu_ms = read_optional_cell(gpu_);
    cells.until_gpu_end_ms = read_optional_cell(until_gpu_end_);
    cells.driver_cpu_ms = read_optional_cell(driver_cpu_);
    if (const double ms = csv.parse_or_nan(input_lag_); ms > 0 && ms <= cells.input_age_ms)
        cells.input_lag_ms = static_cast<float>(ms);
    return cells;
}

CpuCells PacefireColumns::read_cpu_columns(CsvReader& csv, Stream& stream, RowDetail detail) const {
    const CpuCells cells = read_cpu_cells(csv, stream);
    if (detail == RowDetail::replay) stream.cpu_cells.push_back(cells);
    stream.cost_cells.push_back(cells.is_valid ? CostCells{cells.cpu_ms, cells.gpu_ms}
                                               : CostCells{});
    stream.start_intervals_ms.push_back(cells.is_valid ? cells.start_interval_ms
                                                       : DisplayCells::unknown);
    if (cells.is_valid) {
        measure::FrameRecord frame;
        cells.write_to(frame);
        (stream.cpu_totals ? *stream.cpu_totals : stream.cpu_totals.emplace()).add(frame);
    }
    if (fps_setting_ && base::equals_ignore_case(csv.get_cell(*fps_setting_), "auto")) {
        std::vector<TargetChange>& changes = stream.target_changes;
        if (const double fps = csv.parse_or_nan(target_fps_);
            fps > 0 && pacing::is_valid_target(fps) &&
            (changes.empty() || changes.back().fps != fps))
            changes.push_back({stream.intervals.size() - 1, fps});
    }
    return cells;
}

std::optional<bool> PacefireColumns::read_variable_refresh(const CsvReader& csv,
                                                           const Stream& stream) const {
    // In a capture from 0.2.0, only the settings of a simulated display can show it.
    if (!variable_refresh_)
        return stream.display.is_variable() ? std::optional{true} : std::nullopt;
    const std::string_view cell = csv.get_cell(*variable_refresh_);
    return is_one_of(cell, {"NA", ""}) ? std::nullopt : std::optional{is_flag_set(cell)};
}

}  // namespace capture
