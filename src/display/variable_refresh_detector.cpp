#include "variable_refresh_detector.hpp"

#include <algorithm>
#include <utility>

namespace display {

using namespace tunables;

void VariableRefreshDetector::record_frame(const PresentReport& report, Time ready_time,
                                           Duration min_period, bool has_fixed_refreshes) noexcept {
    const Time display_time = report.display_time;
    const bool is_immediate =
        display_time - ready_time < std::min(max_variable_refresh_delay, min_period / 2);
    if (!is_immediate) last_waiting_time_ = display_time;
    const auto previous = std::exchange(last_report_, report);
    if (!previous || previous->swap_id + 1 != report.swap_id) return;
    const Duration interval = display_time - previous->display_time;
    if (interval > min_variable_interval_periods * min_period) {
        ++window_.slow_count;
        window_.delays.include(std::chrono::abs(display_time - ready_time));
        window_.intervals.include(interval);
        window_.immediate_count += is_immediate ? 1 : 0;
    }
    const Time refresh_time =
        pacing::Grid{previous->display_time, pacing::to_seconds(min_period)}.nearest(display_time);
    if (2 * interval > 3 * min_period &&
        std::chrono::abs(display_time - refresh_time) < max_phase_tolerance)
        window_.has_skipped_refresh = true;
    if (++window_.frame_count < variable_refresh_window_frame_count) return;

    const Window window = std::exchange(window_, {});
    if (has_fixed_refreshes) {
        is_variable_ = is_variable_ && !window.has_skipped_refresh;
    } else if (window.slow_count >= min_variable_refresh_evidence_count) {
        // A slow flip or compositor delays every frame equally, whenever it is ready.
        const bool follows_frames = window.delays.get_width() < max_constant_delay_range &&
                                    window.intervals.get_width() > max_constant_delay_range;
        // Below the display's range, some frames wait for the scanout of a repeated frame.
        is_variable_ =
            follows_frames ||
            (is_variable_ ? window.immediate_count > 0
                          : window.immediate_count >= min_immediate_fraction * window.slow_count);
    }
}

}  // namespace display
