#include "capture/log_source.hpp"

#include <algorithm>

namespace capture {
namespace {

using namespace std::chrono_literals;

// Without MsUntilDisplayed, the delay is the running sum of the display intervals. This limit
// keeps missing intervals from accumulating in it.
constexpr Duration max_derived_present_delay = 250ms;
constexpr std::size_t max_consecutive_generated = 7;

// As pacing::from_ms(), without its library call, since a row has a dozen cells.
Duration from_cell_ms(float ms) noexcept {
    return Duration{static_cast<std::int64_t>(ms * 1e6 + std::copysign(0.5, ms))};
}

// Generated frames lie between two of the game's frames, so they share the later one's step.
Duration get_shared_step(const Stream& stream, std::size_t index) {
    const std::deque<DisplayCells>& cells = stream.display_cells;
    std::size_t first = index;
    std::size_t presented = index;
    while (first > 0 && index - first < max_consecutive_generated && cells[first - 1].is_generated)
        --first;
    while (presented + 1 < cells.size() && presented - index < max_consecutive_generated &&
           cells[presented].is_generated)
        ++presented;
    return stream.intervals[presented] / static_cast<int>(presented - first + 1);
}

double get_varying_target_fps(const Stream& stream, std::size_t index) {
    const auto next =
        std::ranges::upper_bound(stream.target_changes, index, {}, &TargetChange::row);
    return next == stream.target_changes.begin() ? 0 : std::prev(next)->fps;
}

}  // namespace

void CpuCells::write_to(measure::FrameRecord& frame) const noexcept {
    if (!is_valid) return;
    frame.has_cpu_times = true;
    frame.cpu_time_includes_gpu = cpu_time_includes_gpu;
    frame.input_time = frame.swap_end_time - from_cell_ms(input_age_ms);
    frame.start_time = *frame.input_time + from_cell_ms(input_lag_ms);
    frame.previous_start_time = frame.start_time - from_cell_ms(start_interval_ms);
    frame.back_buffer_wait_time = from_cell_ms(back_buffer_wait_ms);
    frame.cpu_end_time = frame.start_time + from_cell_ms(cpu_ms) + frame.back_buffer_wait_time;
    if (!std::isnan(gpu_ms + until_gpu_end_ms)) {
        frame.gpu_end_time = frame.start_time + from_cell_ms(until_gpu_end_ms);
        frame.gpu_start_time = *frame.gpu_end_time - from_cell_ms(gpu_ms);
    }
    if (!std::isnan(driver_cpu_ms)) frame.driver_cpu_time = from_cell_ms(driver_cpu_ms);
    frame.swap_start_time = frame.swap_end_time - from_cell_ms(swap_ms);
    frame.sleep_time = from_cell_ms(sleep_ms);
    frame.spin_time = from_cell_ms(spin_ms);
    frame.wait_cpu_time = from_cell_ms(wait_cpu_ms);
    frame.step = from_cell_ms(step_ms);
    frame.missed_deadline = missed_deadline;
}

void LogSource::decode_display_cells(measure::FrameRecord& frame) noexcept {
    const DisplayCells& cells = stream_->display_cells[next_index_];
    frame.is_display_logged = true;
    frame.display_source = stream_->source;
    frame.is_generated = cells.is_generated;
    frame.is_variable_refresh = cells.is_variable_refresh;
    if (stream_->frame_count != stream_->intervals.size())
        frame.delta = frame.step = get_shared_step(*stream_, next_index_);

    if (!cells.is_dropped) {
        const Duration delay =
            std::isnan(cells.present_delay_ms) || cells.is_generated
                ? std::clamp(last_display_time_ + cells.interval - frame.swap_end_time, 0ns,
                             max_derived_present_delay)
                : from_cell_ms(cells.present_delay_ms);
        frame.display_time = last_display_time_ = frame.swap_end_time + delay;
        if (cells.interval > 0ns) frame.previous_display_time = last_display_time_ - cells.interval;
        if (!std::isnan(cells.latency_ms))
            frame.input_time = last_display_time_ - from_cell_ms(cells.latency_ms);
    }
    if (!stream_->logs_animation_error) {
        frame.animation_error = animation_error_.add(frame);
        // If the missing rows were dropped frames, their steps are part of this frame's.
        const Duration gap = stream_->get_gap(next_index_);
        if (frame.animation_error && 2 * *frame.animation_error < -gap)
            *frame.animation_error += gap;
        // The rows before the first may be missing too.
        if (next_index_ == 0 && !stream_->gaps.empty()) frame.animation_error.reset();
    } else if (!std::isnan(cells.animation_error_ms)) {
        frame.animation_error = from_cell_ms(cells.animation_error_ms);
    }
}

measure::FrameRecord LogSource::read_next_frame() noexcept {
    measure::FrameRecord frame =
        measure::make_swap_only_record(time_ + get_replayed_gap(), stream_->intervals[next_index_]);
    if (!stream_->cpu_cells.empty()) {
        stream_->cpu_cells[next_index_].write_to(frame);
    } else if (!stream_->start_intervals_ms.empty()) {
        if (const float ms = stream_->start_intervals_ms[next_index_]; !std::isnan(ms))
            frame.previous_start_time = frame.start_time - from_cell_ms(ms);
    }
    frame.varying_target_fps = get_varying_target_fps(*stream_, next_index_);
    if (!stream_->display_cells.empty()) decode_display_cells(frame);
    time_ = frame.swap_end_time;
    position_ += stream_->get_gap(next_index_) + frame.get_swap_interval();
    if (++next_index_ == stream_->intervals.size()) seek(0, 0ns);
    return frame;
}

}  // namespace capture
