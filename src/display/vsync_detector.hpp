#pragma once

#include "circuit_breaker.hpp"
#include "swap_record.hpp"
#include "tearing_detector.hpp"

namespace display {

// Infers whether swaps wait for a refresh. Construct a new one when the swap interval changes.
//
// Tearing, or more swaps than a swap chain can queue, makes the state inactive at once. Otherwise
// the state is re-evaluated at the end of each window of swaps.
class VsyncDetector {
public:
    explicit VsyncDetector(bool is_requested = false) noexcept : is_requested_{is_requested} {}

    // `refresh_hz` is empty if unknown. `has_feedback` is whether present feedback is valid.
    void record_swap(const SwapRecord& swap, std::optional<double> refresh_hz,
                     bool has_feedback) noexcept;
    // A frame that the platform reported as displayed.
    void record_reported_frame(bool is_torn) noexcept;
    // A frame that was assigned to a refresh of the estimated grid.
    void record_estimated_frame() noexcept { ++window_.tear_free_count; }

    pacing::VsyncState get_state() const noexcept { return state_; }
    bool is_requested() const noexcept { return is_requested_; }
    bool is_tearing() const noexcept { return tearing_.is_tearing(); }
    // Whether to schedule frames for vsync: true from the request until the state becomes inactive,
    // and again once the cause of that has been absent for enough consecutive frames.
    bool is_vsync_expected() const noexcept {
        return is_requested_ && throttling_.is_enabled() && !is_tearing();
    }

private:
    struct Window {
        Duration duration{};
        int swap_count = 0;
        int tear_free_count = 0;
        int throttled_count = 0;  // Swaps that blocked until a refresh.
    };

    pacing::VsyncState classify_window(double max_refresh_hz) const noexcept;
    void set_state(pacing::VsyncState state) noexcept;

    bool is_requested_;
    pacing::VsyncState state_ = pacing::VsyncState::unknown;
    Window window_;
    std::optional<SwapRecord> previous_swap_;
    double queue_depth_ = 0;  // Swaps in excess of the refreshes that have elapsed.
    CircuitBreaker throttling_;
    TearingDetector tearing_;
};

}  // namespace display
