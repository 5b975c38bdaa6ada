#include "frame_reporter.hpp"

#include <algorithm>
#include <cmath>

namespace display {
namespace {

// The refreshes in `display_interval` beyond those that the cap and the swap interval imply.
int count_repeats(pacing::Duration display_interval, const FrameReporter::Swap& swap,
                  const pacing::Display& display) noexcept {
    if (display.variable_refresh) return 0;
    const double refreshes_per_frame =
        swap.target_fps > 0 ? display.refresh_hz / swap.target_fps : 1;
    // A cap of 60 at 119.88 Hz counts as two refreshes per frame.
    const double expected_count =
        std::max({std::floor(refreshes_per_frame + 0.01), std::fabs(swap.swap_interval), 1.0});
    const double refresh_count =
        std::round(pacing::to_seconds(display_interval) * display.refresh_hz);
    return static_cast<int>(std::clamp(refresh_count - expected_count, 0.0, 1e9));
}

}  // namespace

void FrameReporter::add_swap(const Swap& swap) noexcept {
    // Another limiter counts its frames from 1 again.
    if (swap.tick.frame < last_swapped_frame_) {
        reports_.clear();
        last_gpu_frame_ = last_outcome_frame_ = 0;
        last_display_time_.reset();
    }
    pacing::FrameReport report;
    report.frame = last_swapped_frame_ = swap.tick.frame;
    report.frame_time = last_swap_time_ ? swap.swap_time - *last_swap_time_ : swap.tick.delta;
    report.cpu_time = swap.cpu_time;
    last_swap_time_ = swap.swap_time;
    reports_.push({report.frame, swap, report});
}

FrameReporter::PendingReport* FrameReporter::find_report(std::uint64_t frame) noexcept {
    const std::size_t end_index = reports_.upper_bound(frame, &PendingReport::frame);
    const bool is_found = end_index > 0 && reports_[end_index - 1].frame == frame;
    return is_found ? &reports_[end_index - 1] : nullptr;
}

void FrameReporter::record_gpu_frame(const GpuFrame& frame) noexcept {
    PendingReport* const pending = find_report(frame.timing.frame);
    if (pending == nullptr) return;
    last_gpu_frame_ = pending->frame;
    pending->report.gpu_time = frame.get_busy_time();
}

void FrameReporter::record_outcome(const pacing::Outcome& outcome, const pacing::Display& display,
                                   pacing::Source source) noexcept {
    PendingReport* const pending = find_report(outcome.frame);
    if (pending == nullptr) return;
    // The interval across a frame with no outcome is not evidence of a repeat.
    if (outcome.frame != last_outcome_frame_ + 1) last_display_time_.reset();
    last_outcome_frame_ = outcome.frame;
    pacing::FrameReport& report = pending->report;
    report.display_source = source;
    report.is_dropped = !outcome.shown;
    if (!outcome.shown) return;
    report.latency = *outcome.shown - pending->swap.tick.wait.ended;
    if (last_display_time_)
        report.repeat_count =
            count_repeats(*outcome.shown - *last_display_time_, pending->swap, display);
    last_display_time_ = outcome.shown;
}

std::optional<pacing::FrameReport> FrameReporter::take_report(pacing::Time now) noexcept {
    if (reports_.empty()) return {};
    const PendingReport& oldest = reports_[0];
    const bool is_waiting = (oldest.swap.awaits_gpu_timing && oldest.frame > last_gpu_frame_) ||
                            (oldest.swap.awaits_outcome && oldest.frame > last_outcome_frame_);
    // A slow loop polls only at its next swap, so the timeout also needs two later swaps.
    const bool has_timed_out =
        now - oldest.swap.swap_time > tunables::feedback_timeout && reports_.size() > 2;
    if (is_waiting && !has_timed_out) return {};
    return reports_.pop_oldest().report;
}

}  // namespace display
