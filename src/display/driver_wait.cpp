#include "driver_wait.hpp"

#include <algorithm>

namespace display {

void DriverWaitPlanner::set_prediction(
    const std::optional<ReleasePrediction>& prediction) noexcept {
    prediction_ = prediction;
    ++swap_count_;
    if (!prediction || pacing::is_same_rate(pacing::to_seconds(prediction->refresh_period),
                                            pacing::to_seconds(margin_refresh_period_),
                                            pacing::video_mode_tolerance))
        return;
    margin_refresh_period_ = prediction->refresh_period;
    margin_estimator_ = pacing::PresentMarginEstimator{margin_refresh_period_};
}

std::optional<Time> DriverWaitPlanner::get_wake_time(DriverCall call) const noexcept {
    if (!prediction_ || call != blocking_call_ || wait_method_ == WaitMethod::sleeps) return {};
    // A sleep hides whether the driver would still block, so some waits are left long enough to
    // see.
    Duration lead = is_verifying() ? std::max(prediction_->refresh_period / 4,
                                              2 * tunables::min_observed_driver_wait)
                                   : tunables::driver_wake_lead;
    if (call == DriverCall::swap && prediction_->needs_this_frame) {
        // This sleep delays the frame itself, which only a known busy-wait justifies.
        if (wait_method_ != WaitMethod::busy_waits) return {};
        lead = std::max(lead, margin_estimator_.get_margin());
    } else if (call == DriverCall::swap) {
        lead += std::min(min_swap_duration_, prediction_->refresh_period / 4);
    }
    return prediction_->time - lead;
}

void DriverWaitPlanner::record_call(DriverCall call, Time start_time, Time end_time,
                                    std::optional<Duration> cpu_time) noexcept {
    if (!prediction_) return;
    const Duration slack = prediction_->time - start_time;
    const Duration delay = end_time - prediction_->time;
    if (call == DriverCall::swap && call == blocking_call_ && prediction_->needs_this_frame) {
        if (delay < prediction_->refresh_period / 2) {
            margin_estimator_.record_hit(slack, end_time);
        } else {
            margin_estimator_.record_miss(slack, end_time);
        }
    }
    if (slack < tunables::min_observed_driver_wait) return;
    if (std::chrono::abs(delay) <= tunables::max_phase_tolerance) {
        blocking_call_ = call;
        wait_method_ = !cpu_time                               ? WaitMethod::unknown
                       : 2 * *cpu_time > end_time - start_time ? WaitMethod::busy_waits
                                                               : WaitMethod::sleeps;
    } else if (call == blocking_call_ && (delay < Duration{} || is_verifying())) {
        blocking_call_.reset();
    }
}

}  // namespace display
