#include "feedback_matcher.hpp"

namespace display {

void FeedbackMatcher::add_swap(const SwapRecord& swap) noexcept {
    if (pending_swaps_.size() >= tunables::stalled_swap_count &&
        swap.begin_time - pending_swaps_[tunables::stalled_swap_count - 1].begin_time >
            tunables::feedback_timeout)
        invalidate_feedback_source();
    pending_swaps_.push(swap);
}

void FeedbackMatcher::record_swap_end(Time end_time) noexcept {
    if (!pending_swaps_.empty()) pending_swaps_.back().end_time = end_time;
}

void FeedbackMatcher::record_gpu_end(std::uint64_t frame_id, Time end_time) noexcept {
    record_recent_gpu_end(pending_swaps_, frame_id, end_time,
                          [](SwapRecord& swap) -> SwapRecord& { return swap; });
}

ReportStatus FeedbackMatcher::match_report(const PresentReport& report, Duration period, Time now,
                                           pacing::Ring<pacing::Outcome>& outcomes) noexcept {
    const ReportStatus status = classify_report(report, period, now);
    if (status == ReportStatus::stale) return status;
    if (status == ReportStatus::invalid) {
        breaker_.reset_confirmations();
        if (++invalid_report_count_ >= tunables::max_invalid_report_count)
            invalidate_feedback_source();
        return status;
    }
    invalid_report_count_ = 0;
    while (!pending_swaps_.empty() && pending_swaps_[0].swap_id <= report.swap_id) {
        const SwapRecord swap = pending_swaps_.pop_oldest();
        last_ready_time_ = swap.ready_time;
        if (!is_enabled()) continue;
        const auto outcome = resolve_swap(swap, report, status == ReportStatus::torn, period);
        last_display_time_ = outcome.shown.value_or(last_display_time_);
        outcomes.push(outcome);
    }
    if (!is_enabled()) {
        breaker_.record_confirmation();
        // The swaps that are still pending already have estimated outcomes.
        if (is_enabled()) discard_pending_swaps();
    }
    return status;
}

ReportStatus FeedbackMatcher::classify_report(const PresentReport& report, Duration period,
                                              Time now) const noexcept {
    if (pending_swaps_.empty() || report.swap_id < pending_swaps_[0].swap_id)
        return ReportStatus::stale;
    const std::size_t index = report.swap_id - pending_swaps_[0].swap_id;
    if (index >= pending_swaps_.size() || report.display_time - now > tunables::max_timestamp_lead)
        return ReportStatus::invalid;
    // A torn frame has the timestamp of the refresh before it was ready. If the GPU finished inside
    // the swap, as a software rasteriser does, the driver may have picked the refresh beforehand.
    const SwapRecord& swap = pending_swaps_[index];
    const Time gpu_end_time = swap.ready_time - tunables::max_phase_tolerance;
    const Duration lag =
        (gpu_end_time > swap.end_time ? gpu_end_time : swap.begin_time) - report.display_time;
    if (lag > tunables::max_timestamp_lag_refreshes * period) return ReportStatus::invalid;
    return lag > Duration{} ? ReportStatus::torn : ReportStatus::tear_free;
}

pacing::Outcome FeedbackMatcher::resolve_swap(const SwapRecord& swap, const PresentReport& report,
                                              bool is_torn, Duration period) const noexcept {
    if (is_torn) return {swap.frame_id, swap.ready_time, true};
    if (swap.swap_id == report.swap_id) return {swap.frame_id, report.display_time};
    // An earlier swap was displayed only if a refresh was free before the reported one.
    const Time refresh_time = pacing::get_next_free_refresh(
        {report.display_time, pacing::to_seconds(period)}, swap.ready_time, last_display_time_);
    if (report.are_earlier_swaps_dropped || refresh_time > report.display_time - period / 2)
        return {swap.frame_id, {}};
    return {swap.frame_id, refresh_time};
}

void FeedbackMatcher::invalidate_feedback_source() noexcept {
    breaker_.trip();
    invalid_report_count_ = 0;
    discard_pending_swaps();
}

}  // namespace display
