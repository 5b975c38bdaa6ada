#pragma once

#include "../pacing/ring.hpp"
#include "circuit_breaker.hpp"
#include "swap_record.hpp"

namespace display {

// A platform's report that a frame was displayed.
struct PresentReport {
    std::uint64_t swap_id = 0;
    Time display_time;
    // Whether earlier unreported swaps were dropped (Wayland) or may have been displayed (GLX).
    bool are_earlier_swaps_dropped = false;
};

enum class ReportStatus : std::uint8_t {
    stale,    // Its swap is no longer pending.
    invalid,  // Its swap_id or display_time is impossible.
    torn,
    tear_free,
};

// Matches present reports to pending swaps. Disables the feedback while it is stalled or invalid.
class FeedbackMatcher {
public:
    bool is_enabled() const noexcept { return breaker_.is_enabled(); }

    void add_swap(const SwapRecord& swap) noexcept;
    void record_swap_end(Time end_time) noexcept;
    void record_gpu_end(std::uint64_t frame_id, Time end_time) noexcept;
    void discard_pending_swaps() noexcept { pending_swaps_.clear(); }
    // While enabled, appends to `outcomes` one outcome for each swap up to report.swap_id.
    ReportStatus match_report(const PresentReport& report, Duration period, Time now,
                              pacing::Ring<pacing::Outcome>& outcomes) noexcept;
    // Of the swap that the last valid report named.
    Time get_last_ready_time() const noexcept { return last_ready_time_; }

private:
    ReportStatus classify_report(const PresentReport& report, Duration period,
                                 Time now) const noexcept;
    pacing::Outcome resolve_swap(const SwapRecord& swap, const PresentReport& report, bool is_torn,
                                 Duration period) const noexcept;
    void invalidate_feedback_source() noexcept;

    pacing::Ring<SwapRecord> pending_swaps_{tunables::max_pending_swap_count};
    CircuitBreaker breaker_;
    int invalid_report_count_ = 0;  // Consecutive.
    Time last_display_time_;
    Time last_ready_time_;
};

}  // namespace display
