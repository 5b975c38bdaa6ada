#pragma once

#include "driver_wait.hpp"
#include "feedback_matcher.hpp"
#include "grid_cache.hpp"
#include "present_time_estimator.hpp"
#include "refresh_rate_meters.hpp"
#include "refresh_rate_selector.hpp"
#include "variable_refresh_detector.hpp"
#include "vsync_detector.hpp"

namespace display {

// What a swap waits for before the next frame starts.
enum class SwapWait : std::uint8_t {
    none,
    back_buffer,  // A one-pixel clear.
    finish,       // The same between two calls of glFinish(), for drivers that wait on the GPU.
};

// Derives frame outcomes, the refresh grid and the vsync state from swaps and platform reports.
// Outcomes come from present feedback while that is valid, and are estimated otherwise. All times
// are parameters: it reads no clock.
class PresentTracker {
public:
    // `feedback_source` is the quality of the platform's present reports, or unknown without any.
    explicit PresentTracker(pacing::Source feedback_source) noexcept
        : feedback_source_{feedback_source} {}

    // `refresh_hz` is rounded in either direction, or 0 if unknown.
    void set_video_mode_rate(int refresh_hz) noexcept;
    // `refresh_hz` is the platform's exact rate, or 0 if unknown.
    void set_reported_rate(double refresh_hz) noexcept;
    // The quality of the platform's present reports, if it changes after construction.
    void set_feedback_source(pacing::Source source) noexcept { feedback_source_ = source; }
    // A compositor that shows a frame `refresh_count` refreshes after the swap chain has delivered
    // it, which no report includes. 0 without one. Its frames never tear.
    void set_composition_delay(int refresh_count) noexcept {
        composition_refresh_count_ = refresh_count;
    }
    // Whether the platform says that variable refresh is active. Empty if it does not say.
    void set_reported_variable_refresh(std::optional<bool> is_active) noexcept {
        reported_variable_refresh_ = is_active;
    }
    // The user's statement, for when neither the platform nor the timing tells.
    void assume_variable_refresh(bool is_assumed) noexcept {
        is_variable_refresh_assumed_ = is_assumed;
    }
    // Restarts vsync detection.
    void set_vsync_requested(bool is_requested, int swap_interval = 1) noexcept;
    // The discarded swaps get no outcome.
    void discard_pending_swaps() noexcept { feedback_.discard_pending_swaps(); }

    // `acquires_later` is whether the program calls record_back_buffer_wait() in each frame.
    SwapWait choose_swap_wait(bool needs_overlap, bool acquires_later = false) const noexcept;
    // When the next swap may begin, if the queue must be drained to reveal its depth.
    std::optional<Time> take_drain_end_time() noexcept;
    // For a swap at `now`. Empty unless the driver is expected to block for vsync.
    std::optional<ReleasePrediction> predict_release(Time now) const noexcept;
    // Returns the swap_id. With `awaits_gpu_end`, an estimated outcome waits for report_gpu_end().
    // `sleep_time` is how long the caller has slept in place of a wait in the swap.
    std::uint64_t begin_swap(std::uint64_t frame_id, Time now, bool awaits_gpu_end = false,
                             Duration sleep_time = {}) noexcept;
    void end_swap(Time now, BackBufferState back_buffer = BackBufferState::acquired) noexcept;
    // Completes a swap that ended with BackBufferState::acquired_later.
    void record_back_buffer_wait(Time start_time, Time end_time) noexcept;
    void report_gpu_end(std::uint64_t frame_id, Time end_time) noexcept;
    // `refresh_count` is the platform's counter of refreshes, if it has one.
    void report_refresh(Time refresh_time, Time now,
                        std::optional<std::int64_t> refresh_count = {}) noexcept;
    void report_present(const PresentReport& report, Time now) noexcept;

    pacing::Source get_source() const noexcept;
    pacing::Display get_timing() const noexcept;
    pacing::VsyncState get_vsync_state() const noexcept { return vsync_detector_.get_state(); }
    std::optional<double> get_refresh_hz() const noexcept { return rates_.get_refresh_hz(); }
    std::optional<pacing::Outcome> take_outcome() noexcept;

private:
    bool has_valid_feedback() const noexcept;
    bool is_vsync_expected() const noexcept;
    bool is_variable_refresh() const noexcept;
    bool has_waited_at_counted_rate() const noexcept;
    bool needs_blocking_swaps() const noexcept;
    bool has_fixed_refreshes() const noexcept;
    bool has_reported_refreshes() const noexcept {
        return now_ - last_reported_refresh_time_ <= tunables::feedback_timeout;
    }
    std::optional<pacing::Grid> get_measured_grid() const noexcept;
    Duration get_refresh_period() const noexcept;
    void reset_measurements() noexcept;
    void correct_rate(double refresh_hz) noexcept;
    void complete_swap() noexcept;
    void measure_rate_from_swap() noexcept;
    void observe_swap(VsyncEstimator& vsync_estimator) noexcept;
    void resolve_estimates() noexcept;
    void check_for_repeat(Time display_time) noexcept;

    pacing::Source feedback_source_;
    RefreshRateSelector rates_;
    std::optional<VsyncEstimator> vsync_estimator_;  // Empty while the refresh rate is unknown.
    CountedRateMeter counted_rate_meter_;
    BlockedSwapRateMeter blocked_swap_rate_meter_;
    VsyncDetector vsync_detector_;
    VariableRefreshDetector variable_refresh_detector_;
    FeedbackMatcher feedback_;
    PresentTimeEstimator present_time_estimator_;
    GridCache grid_cache_;
    CircuitBreaker overlapped_wait_;  // Waiting for the back buffer although frames must overlap.

    SwapRecord swap_;
    pacing::Ring<pacing::Outcome> outcomes_{tunables::max_pending_swap_count};
    int swap_interval_ = 1;
    int composition_refresh_count_ = 0;
    std::optional<bool> reported_variable_refresh_;
    bool is_variable_refresh_assumed_ = false;
    bool is_swap_open_ = false;  // From begin_swap() to complete_swap().
    std::optional<Time> last_gpu_end_time_;
    std::uint64_t last_gpu_end_swap_id_ = 0;  // The newest swap when that time was reported.
    Time last_blocked_time_;
    Time last_estimate_time_;
    Time now_;
    Time last_reported_refresh_time_;
};

}  // namespace display
