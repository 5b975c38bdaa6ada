#include "vsync_detector.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace display {
namespace {

using pacing::VsyncState;

// Whether `swap` blocked, and returned a whole number of refreshes after `previous_swap`.
bool is_throttled(const SwapRecord& swap, const SwapRecord& previous_swap,
                  Duration period) noexcept {
    const Duration frame_time = swap.end_time - previous_swap.end_time;
    const auto refresh_count = (frame_time + period / 2) / period;
    // A longer wait is a timeout, such as that of a hidden window.
    if (refresh_count < 1 || frame_time > tunables::max_queue_depth * period) return false;
    const Duration error = std::chrono::abs(frame_time - refresh_count * period);
    return swap.get_duration() >= tunables::min_throttled_frame_fraction * frame_time &&
           (error <= tunables::refresh_alignment_tolerance * period ||
            error <= tunables::max_phase_tolerance);
}

}  // namespace

void VsyncDetector::record_swap(const SwapRecord& swap, std::optional<double> refresh_hz,
                                bool has_feedback) noexcept {
    const auto previous_swap = std::exchange(previous_swap_, swap);
    if (!previous_swap) return;
    const double nominal_hz = refresh_hz.value_or(tunables::default_refresh_hz);
    const double max_refresh_hz = nominal_hz + tunables::max_rounding_error_hz;
    const Duration frame_time = swap.begin_time - previous_swap->begin_time;

    queue_depth_ =
        std::max(queue_depth_ + 1 - pacing::to_seconds(frame_time) * max_refresh_hz, 0.0);
    if (queue_depth_ > tunables::max_queue_depth) {
        queue_depth_ = 0;
        throttling_.trip();
        set_state(VsyncState::inactive);
        return;
    }
    if ((has_feedback && !is_tearing()) || swap.exclude_gpu_time().is_blocking(nominal_hz)) {
        throttling_.record_confirmation();
    } else {
        throttling_.reset_confirmations();
    }

    // Each frame's contribution is limited, so that one stall does not fill the window.
    const Duration period = pacing::from_seconds(1 / nominal_hz);
    window_.duration += std::min(
        frame_time,
        std::max(period, tunables::vsync_window_duration / tunables::min_vsync_window_swap_count));
    ++window_.swap_count;
    if (is_throttled(swap.exclude_gpu_time(), *previous_swap, period)) ++window_.throttled_count;
    if (window_.duration >= tunables::vsync_window_duration)
        set_state(classify_window(max_refresh_hz));
}

void VsyncDetector::record_reported_frame(bool is_torn) noexcept {
    tearing_.record_frame(is_torn, is_requested_);
    if (!is_torn) {
        ++window_.tear_free_count;
    } else if (is_tearing()) {
        set_state(VsyncState::inactive);
    }
}

VsyncState VsyncDetector::classify_window(double max_refresh_hz) const noexcept {
    const auto is_majority = [this](int count) { return 2 * count > window_.swap_count; };
    if (is_majority(window_.throttled_count)) return VsyncState::active;
    // Swaps also outrun the display while a swap chain fills, so only queue_depth_ is conclusive.
    if (window_.swap_count > pacing::to_seconds(window_.duration) * max_refresh_hz) return state_;
    // A compositor displays tear-free frames with swap interval 0 too.
    return is_requested_ && is_majority(window_.tear_free_count) ? VsyncState::active
                                                                 : VsyncState::unknown;
}

void VsyncDetector::set_state(VsyncState state) noexcept {
    state_ = state;
    window_ = {};
}

}  // namespace display
