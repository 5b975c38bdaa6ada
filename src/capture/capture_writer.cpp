#include "capture/capture_writer.hpp"

#include "base/stop_wait.hpp"
#include "base/system.hpp"
#include "capture/log.hpp"
#include "settings/setting_text.hpp"

namespace capture {
namespace {

using namespace std::chrono_literals;
using pacing::to_ms;

constexpr Duration write_interval = 200ms;
constexpr std::size_t flush_threshold_bytes = 1 << 18;

// PresentMon's columns, then ours. There is no FrameTime, which other tools would take as the
// sign of a newer PresentMon format.
constexpr std::string_view frame_columns =
    "Application,ProcessID,SwapChainAddress,Runtime,SyncInterval,TimeInSeconds,MsBetweenPresents,"
    "MsInPresentAPI,PacefireVersion,Segment,MsBetweenStarts,MsWork,MsSleep,MsSpin,MsWaitCpu,"
    "MsInputAge,MsStep,Missed,TargetFps,TargetMs";
constexpr std::string_view display_columns =
    "Dropped,MsUntilDisplayed,MsBetweenDisplayChange,MsAnimationError,MsLatency,DisplaySource,"
    "RefreshHz,MsCpu,MsGpu,MsUntilGpuEnd,MsBackBufferWait,MsDriverCpu,VariableRefresh";

std::string make_header() {
    std::string line{frame_columns};
    for (const settings::SettingDescriptor& setting : settings::get_setting_descriptors()) {
        if (setting.is_recorded()) line += fmt::format(",{}", setting.name);
    }
    return fmt::format("{},{}\n", line, display_columns);
}

void append_cell(std::string& row, std::optional<Duration> value) {
    value ? fmt::format_to(std::back_inserter(row), ",{:.6f}", to_ms(*value))
          : fmt::format_to(std::back_inserter(row), ",NA");
}

void append_row(std::string& row, const measure::FrameRecord& frame, const SegmentMetadata& segment,
                int process_id, Time start_time) {
    fmt::format_to(std::back_inserter(row),
                   "pacefire,{},{},Other,{:d},{:.7f},{:.6f},{:.4f},{},{},"
                   "{:.6f},{:.4f},{:.4f},{:.4f},{:.4f},{:.4f},{:.6f},{:d}",
                   process_id, segment.lane, segment.has_vsync,
                   pacing::to_seconds(frame.swap_end_time - start_time),
                   to_ms(frame.get_swap_interval()), to_ms(frame.get_swap_time()), capture_version,
                   segment.segment, to_ms(frame.get_start_interval()), to_ms(frame.get_work_time()),
                   to_ms(frame.sleep_time), to_ms(frame.spin_time), to_ms(frame.wait_cpu_time),
                   to_ms(frame.get_input_to_present()), to_ms(frame.step), frame.missed_deadline);
    if (const auto fps = segment.target_fps && frame.varying_target_fps > 0
                             ? frame.varying_target_fps
                             : segment.target_fps) {
        fmt::format_to(std::back_inserter(row), ",{},{:.5f}", *fps, 1000 / *fps);
    } else {
        row += ",NA,NA";
    }
    fmt::format_to(std::back_inserter(row), "{},{:d}", segment.setting_cells, frame.is_dropped());
    append_cell(
        row, frame.display_time.transform([&](Time time) { return time - frame.swap_start_time; }));
    append_cell(row, frame.get_interval(settings::IntervalType::displayed));
    append_cell(row, frame.animation_error);
    append_cell(row, frame.get_input_latency());
    fmt::format_to(std::back_inserter(row), ",{},{}",
                   measure::get_source_name(frame.display_source), segment.refresh_hz);
    append_cell(row, frame.get_cpu_time());
    append_cell(row, frame.get_gpu_time());
    append_cell(row,
                frame.gpu_end_time.transform([&](Time time) { return time - frame.start_time; }));
    append_cell(row, frame.back_buffer_wait_time);
    append_cell(row, frame.driver_cpu_time);
    row += !frame.is_variable_refresh ? ",NA\n" : *frame.is_variable_refresh ? ",1\n" : ",0\n";
}

}  // namespace

SegmentMetadata::SegmentMetadata(settings::Settings settings,
                                 const settings::PacingSettings& pacing, double monitor_hz,
                                 int segment_number, int lane_number)
    : segment{segment_number},
      lane{lane_number},
      has_vsync{lane_number == 0 && settings.vsync != settings::Vsync::off},
      refresh_hz{pacing.model.get_refresh_hz(monitor_hz)},
      target_fps{pacing.get_nominal_target_fps(monitor_hz)} {
    settings.pacing = pacing;
    settings.pacing.wait_at = pacing.get_effective_wait_point();
    // The vsync setting applies to the window, not to a lane.
    if (!has_vsync) settings.vsync = settings::Vsync::off;

    for (const settings::SettingDescriptor& setting : settings::get_setting_descriptors()) {
        if (setting.is_recorded())
            setting_cells += fmt::format(",{}", settings::format_value(setting, settings).view());
    }
}

CaptureWriter::CaptureWriter(const std::filesystem::path& file, Time start_time)
    : file_{file,
            [this](auto elapsed) { return !has_write_timeout_ || base::short_timeout(elapsed); }},
      path_{file.string()},
      start_time_{start_time},
      buffer_{make_header()} {
    // Detects a full disk now. A pipe may not have a reader yet.
    if (!file_.is_pipe()) flush();
    thread_ = std::jthread{[this](const std::stop_token& stop) { run_writer(stop); }};
}

void CaptureWriter::add(const measure::FrameRecord& frame,
                        std::shared_ptr<const SegmentMetadata> segment) noexcept {
    if (!frame.is_valid() || thread_.get_stop_token().stop_requested()) return;
    channel_.send({frame, std::move(segment)});
    ++frame_count_;
}

void CaptureWriter::finish() {
    request_stop();
    if (thread_.joinable()) thread_.join();
    if (!error_message_.empty()) throw base::InputError{error_message_};
    if (frame_count_ == 0)
        throw base::make_file_error(path_, "not written, since no frame was measured");
    if (const std::int64_t lost_count = channel_.get_dropped_count(); lost_count > 0)
        throw base::make_file_error(
            path_,
            fmt::format("{} frames are missing, because the write queue overflowed on a slow disk",
                        lost_count));
}

void CaptureWriter::flush() {
    file_.write(buffer_);
    buffer_.clear();
}

void CaptureWriter::write_queued_frames() {
    const int process_id = base::get_process_id();
    for (const Entry* entry = channel_.peek(); entry != nullptr;
         channel_.pop(), entry = channel_.peek()) {
        append_row(buffer_, entry->frame, *entry->segment, process_id, start_time_);
        // It matters only for a regular file, whose header has already been flushed.
        if (!first_row_end_offset_) first_row_end_offset_ = make_header().size() + buffer_.size();
        if (buffer_.size() >= flush_threshold_bytes) flush();
    }
    flush();
}

void CaptureWriter::run_writer(const std::stop_token& stop) noexcept {
    try {
        for (bool is_last = false; !is_last;) {
            is_last = base::wait_for_stop(stop, write_interval);
            write_queued_frames();
        }
        // Without frames, as when start-up fails, an existing file of this name is kept.
        if (first_row_end_offset_) file_.commit();
    } catch (const std::exception& error) {
        error_message_ = error.what();
        const std::filesystem::path partial_file =
            first_row_end_offset_ ? file_.keep_partial_file(*first_row_end_offset_) : "";
        if (!partial_file.empty())
            error_message_ +=
                "; the frames up to then are in " + base::sanitize_text(partial_file.string());
    }
    has_ended_ = true;
}

}  // namespace capture
