#include "present_tracker.hpp"

#include <utility>

#include "../pacing/scale_duration.hpp"

namespace display {

using pacing::Source;

void PresentTracker::set_video_mode_rate(int refresh_hz) noexcept {
    if (rates_.set_video_mode_rate(refresh_hz)) reset_measurements();
}

void PresentTracker::set_reported_rate(double refresh_hz) noexcept {
    if (rates_.set_reported_rate(refresh_hz)) reset_measurements();
}

void PresentTracker::set_vsync_requested(bool is_requested, int swap_interval) noexcept {
    swap_interval_ = swap_interval;
    if (is_requested != vsync_detector_.is_requested()) present_time_estimator_.reset();
    vsync_detector_ = VsyncDetector{is_requested};
}

void PresentTracker::reset_measurements() noexcept {
    vsync_estimator_ = rates_.make_estimator();
    grid_cache_ = {};
    variable_refresh_detector_ = {};
    blocked_swap_rate_meter_ = {};
    present_time_estimator_.reset();
    vsync_detector_ = VsyncDetector{vsync_detector_.is_requested()};
}

void PresentTracker::correct_rate(double refresh_hz) noexcept {
    const bool is_valid =
        refresh_hz >= tunables::min_corrected_refresh_hz && refresh_hz <= tunables::max_refresh_hz;
    if (is_valid && !is_variable_refresh() &&
        !pacing::is_same_rate(refresh_hz, get_refresh_hz().value_or(0),
                              pacing::video_mode_tolerance) &&
        rates_.set_corrected_rate(refresh_hz))
        reset_measurements();
}

SwapWait PresentTracker::choose_swap_wait(bool needs_overlap, bool acquires_later) const noexcept {
    if (!vsync_detector_.is_requested() || !vsync_estimator_) return SwapWait::none;
    // Without feedback, only blocking swaps can show that the driver obeys vsync again.
    if (!is_vsync_expected()) return has_valid_feedback() ? SwapWait::none : SwapWait::back_buffer;
    if (!needs_overlap) return has_valid_feedback() ? SwapWait::back_buffer : SwapWait::finish;
    // With a spare buffer the wait is for an earlier frame, so the stages still overlap.
    return !has_valid_feedback() && !acquires_later && present_time_estimator_.has_spare_buffer() &&
                   overlapped_wait_.is_enabled()
               ? SwapWait::back_buffer
               : SwapWait::none;
}

std::optional<Time> PresentTracker::take_drain_end_time() noexcept {
    if (has_valid_feedback() || !present_time_estimator_.take_drain_request()) return {};
    return last_blocked_time_ +
           pacing::scale_duration(get_refresh_period(), tunables::drain_periods);
}

std::optional<ReleasePrediction> PresentTracker::predict_release(Time now) const noexcept {
    const auto grid = get_measured_grid();
    // A sleep would bias the few timestamps that renew the grid.
    if (!grid || !is_vsync_expected() || is_variable_refresh() || needs_blocking_swaps()) return {};
    return ReleasePrediction{present_time_estimator_.predict_release_time(*grid, now),
                             grid->period(), present_time_estimator_.get_queue_depth() == 1};
}

std::uint64_t PresentTracker::begin_swap(std::uint64_t frame_id, Time now, bool awaits_gpu_end,
                                         Duration sleep_time) noexcept {
    if (is_swap_open_) complete_swap();
    now_ = now;
    swap_ = {swap_.swap_id + 1, frame_id, now, now};
    swap_.sleep_time = sleep_time;
    swap_.awaits_gpu_end = awaits_gpu_end;
    is_swap_open_ = true;
    if (feedback_source_ != Source::unknown) feedback_.add_swap(swap_);
    return swap_.swap_id;
}

void PresentTracker::end_swap(Time now, BackBufferState back_buffer) noexcept {
    swap_.end_time = now_ = now;
    feedback_.record_swap_end(now);
    if (back_buffer == BackBufferState::acquired) swap_.acquire_time = now;
    if (back_buffer != BackBufferState::acquired_later) complete_swap();
}

void PresentTracker::record_back_buffer_wait(Time start_time, Time end_time) noexcept {
    if (!is_swap_open_) return;
    swap_.acquire_time = now_ = end_time;
    // A driver blocks in only one of the swap and the next frame's first draw.
    if (end_time - start_time > swap_.get_duration()) {
        swap_.work_time = start_time - swap_.end_time;
        swap_.end_time = end_time;
    }
    complete_swap();
}

void PresentTracker::complete_swap() noexcept {
    is_swap_open_ = false;
    vsync_detector_.record_swap(swap_, get_refresh_hz(), has_valid_feedback());
    measure_rate_from_swap();
    if (!vsync_estimator_) return;
    observe_swap(*vsync_estimator_);
    if (!is_variable_refresh()) rates_.update_measured_rate(*vsync_estimator_);
    resolve_estimates();
}

void PresentTracker::measure_rate_from_swap() noexcept {
    const auto refresh_hz = get_refresh_hz();
    const Duration wait =
        std::min(swap_.get_duration(), swap_.end_time - swap_.ready_time + swap_.sleep_time);
    if (!refresh_hz || !vsync_detector_.is_requested() || swap_interval_ > 1 ||
        has_reported_refreshes() || wait < tunables::min_observed_driver_wait)
        return;
    // A steady GPU-bound loop has periodic swaps too, which end when the GPU finishes a frame.
    if (!last_gpu_end_time_ ||
        swap_.swap_id - last_gpu_end_swap_id_ > tunables::max_swap_queue_depth ||
        std::chrono::abs(swap_.end_time - *last_gpu_end_time_) < tunables::max_phase_tolerance)
        return;
    if (const auto measured_hz =
            blocked_swap_rate_meter_.add_blocked_swap(swap_.end_time, wait, *refresh_hz))
        correct_rate(*measured_hz);
}

void PresentTracker::observe_swap(VsyncEstimator& vsync_estimator) noexcept {
    bool is_blocking = false;
    if (is_vsync_expected() || is_variable_refresh()) {
        is_blocking = present_time_estimator_.add_swap(
                          swap_, 1 / pacing::to_seconds(get_refresh_period()), get_measured_grid(),
                          vsync_estimator.get_phase_tolerance()) &&
                      is_vsync_expected() && !has_valid_feedback();
    } else {
        present_time_estimator_.reset();
    }
    if (is_blocking) last_blocked_time_ = swap_.end_time;
    overlapped_wait_.record_confirmation();
    // Swap end times include wake-up latency, so they are not mixed with reported refresh times.
    if (is_blocking && !has_reported_refreshes()) vsync_estimator.add_refresh(swap_.end_time);
    grid_cache_.update_grid(get_measured_grid(), swap_.end_time, is_blocking);
    if (!has_valid_feedback() && is_vsync_expected() && grid_cache_.get_grid(now_))
        vsync_detector_.record_estimated_frame();
}

// With valid feedback the simulation still runs, because it predicts the driver's waits.
void PresentTracker::resolve_estimates() noexcept {
    if (is_variable_refresh()) {
        present_time_estimator_.simulate_variable_refresh(get_refresh_period(),
                                                          is_vsync_expected());
    } else if (const auto grid = grid_cache_.get_grid(now_); grid && vsync_estimator_) {
        present_time_estimator_.simulate_fixed_refresh(
            *grid, vsync_estimator_->get_phase_tolerance(), get_measured_grid().has_value());
    }
    while (const auto outcome = present_time_estimator_.take_outcome()) {
        if (has_valid_feedback()) continue;
        outcomes_.push(*outcome);
        check_for_repeat(outcome->shown.value_or(last_estimate_time_));
    }
}

// A frame that is late although the loop was blocked shortly before needed that time.
void PresentTracker::check_for_repeat(Time display_time) noexcept {
    const Time previous_time = std::exchange(last_estimate_time_, display_time);
    const Duration period = get_refresh_period();
    if (2 * (display_time - previous_time) > 3 * period &&
        previous_time - last_blocked_time_ < tunables::max_swap_queue_depth * period)
        overlapped_wait_.trip();
}

void PresentTracker::report_gpu_end(std::uint64_t frame_id, Time end_time) noexcept {
    last_gpu_end_time_ = end_time;
    last_gpu_end_swap_id_ = swap_.swap_id;
    feedback_.record_gpu_end(frame_id, end_time);
    if (swap_.frame_id == frame_id) swap_.record_gpu_end(end_time);
    present_time_estimator_.record_gpu_end(frame_id, end_time);
    resolve_estimates();
}

void PresentTracker::report_refresh(Time refresh_time, Time now,
                                    std::optional<std::int64_t> refresh_count) noexcept {
    const bool is_valid = refresh_time > last_reported_refresh_time_ &&
                          refresh_time - now < tunables::max_timestamp_lead &&
                          now - refresh_time < tunables::feedback_timeout;
    if (!is_valid || !feedback_.is_enabled()) return;
    last_reported_refresh_time_ = refresh_time;
    if (vsync_estimator_) vsync_estimator_->add_refresh(refresh_time);
    // An estimated source, such as Xwayland, counts frame callbacks.
    if (!refresh_count || feedback_source_ == Source::estimated) return;
    counted_rate_meter_.add_refresh(refresh_time, *refresh_count);
    const auto refresh_hz = counted_rate_meter_.get_refresh_hz();
    if (refresh_hz && (refresh_hz > get_refresh_hz() || has_waited_at_counted_rate()))
        correct_rate(*refresh_hz);
}

void PresentTracker::report_present(const PresentReport& report, Time now) noexcept {
    now_ = now;
    // With an unknown rate, assume the longest valid period so that no valid report is rejected.
    const Duration period = pacing::from_seconds(1 / get_refresh_hz().value_or(1));
    const ReportStatus status = feedback_.match_report(report, period, now, outcomes_);
    if (status == ReportStatus::torn || status == ReportStatus::tear_free)
        vsync_detector_.record_reported_frame(status == ReportStatus::torn);
    if (status != ReportStatus::tear_free || !vsync_estimator_ ||
        feedback_source_ != Source::measured)
        return;
    variable_refresh_detector_.record_frame(report, feedback_.get_last_ready_time(), period,
                                            has_fixed_refreshes());
    // The steady frames of a variable-refresh display were mistaken for its refresh rate.
    if (variable_refresh_detector_.is_variable() && rates_.set_corrected_rate({}))
        vsync_estimator_ = rates_.make_estimator();
}

Source PresentTracker::get_source() const noexcept {
    const bool is_composited = composition_refresh_count_ > 0;
    // Without vsync a compositor takes the newest copy, at a time that nothing reports.
    if (is_composited && vsync_detector_.is_tearing()) return Source::unknown;
    // A torn frame is reported, but not with the time at which its scanout began.
    if (has_valid_feedback())
        return is_composited || vsync_detector_.is_tearing() ? Source::estimated : feedback_source_;
    return is_variable_refresh() || (is_vsync_expected() && grid_cache_.get_grid(now_))
               ? Source::estimated
               : Source::unknown;
}

pacing::Display PresentTracker::get_timing() const noexcept {
    pacing::Display timing{get_refresh_hz().value_or(0),
                           {},
                           is_vsync_expected(),
                           is_variable_refresh(),
                           composition_refresh_count_};
    if (const auto grid = get_measured_grid(); grid && vsync_estimator_->is_stable()) {
        timing.refresh_hz = 1 / grid->period_s;
        timing.refresh = grid->nearest(now_);
        timing.needs_blocking_swaps = needs_blocking_swaps();
    }
    return timing;
}

std::optional<pacing::Outcome> PresentTracker::take_outcome() noexcept {
    if (composition_refresh_count_ > 0 && vsync_detector_.is_tearing()) outcomes_.clear();
    if (outcomes_.empty()) return {};
    pacing::Outcome outcome = outcomes_.pop_oldest();
    if (composition_refresh_count_ == 0 || !outcome.shown) return outcome;
    if (const auto grid = grid_cache_.get_grid(now_); grid && outcome.torn)
        outcome.shown = grid->first_after(*outcome.shown);
    return pacing::Outcome{outcome.frame,
                           *outcome.shown + composition_refresh_count_ * get_refresh_period()};
}

std::optional<pacing::Grid> PresentTracker::get_measured_grid() const noexcept {
    return vsync_estimator_ ? vsync_estimator_->get_grid(now_) : std::nullopt;
}

bool PresentTracker::needs_blocking_swaps() const noexcept {
    if (!vsync_estimator_ || has_valid_feedback() || has_reported_refreshes()) return false;
    const bool is_too_short = present_time_estimator_.get_queue_depth() > 1 &&
                              vsync_estimator_->get_span() < tunables::min_extrapolated_span;
    return is_too_short || vsync_estimator_->needs_refreshes(now_);
}

Duration PresentTracker::get_refresh_period() const noexcept {
    return pacing::from_seconds(1 / get_refresh_hz().value_or(tunables::default_refresh_hz));
}

// Until a frame has waited for a refresh, steady frames on a variable-refresh display look like a
// fixed display of their own rate.
bool PresentTracker::has_waited_at_counted_rate() const noexcept {
    return variable_refresh_detector_.get_last_waiting_time() >
           counted_rate_meter_.get_start_time();
}

bool PresentTracker::has_fixed_refreshes() const noexcept {
    // Frames at a refresh divisor fit the grid, even if the display refreshes only for them.
    const auto counted_hz = counted_rate_meter_.get_refresh_hz();
    if (!counted_hz && has_valid_feedback()) return get_measured_grid().has_value();
    // Swaps also block on a variable-refresh display at its maximum rate, but never skip a refresh.
    if (!counted_hz)
        return grid_cache_.get_grid(now_) && present_time_estimator_.has_skipped_refresh();
    return has_waited_at_counted_rate() ||
           pacing::is_same_rate(*counted_hz, get_refresh_hz().value_or(0),
                                pacing::video_mode_tolerance);
}

bool PresentTracker::is_variable_refresh() const noexcept {
    return vsync_estimator_ && reported_variable_refresh_.value_or(
                                   variable_refresh_detector_.is_variable() ||
                                   (is_variable_refresh_assumed_ && !has_fixed_refreshes()));
}

bool PresentTracker::has_valid_feedback() const noexcept {
    return feedback_source_ != Source::unknown && feedback_.is_enabled();
}

bool PresentTracker::is_vsync_expected() const noexcept {
    return vsync_estimator_ && vsync_detector_.is_vsync_expected();
}

}  // namespace display
