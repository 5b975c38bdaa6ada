#include "present_margin_estimator.hpp"

#include <utility>

#include "scale_duration.hpp"

namespace pacing {

using namespace tunables;

PresentMarginEstimator::PresentMarginEstimator(Duration refresh_period) noexcept
    : max_margin_{std::max(max_present_margin_periods * refresh_period, min_present_margin)},
      margin_{std::max(scale_duration(refresh_period, initial_present_margin_periods),
                       min_present_margin)} {}

void PresentMarginEstimator::record_hit(Duration slack, Time now) noexcept {
    if (min_margin_ > min_present_margin && now > next_probe_time_) {
        min_margin_ =
            std::max(min_margin_ - min_margin_ / present_margin_step_divisor, min_present_margin);
        next_probe_time_ = now + probe_step_interval;
        probe_state_ = ProbeState::probing;
    }
    min_hit_slack_ = std::min(min_hit_slack_, slack);
    margin_ = std::max(std::min(margin_, slack), min_margin_);
    margin_ -= (margin_ - min_margin_) / present_margin_step_divisor;
}

void PresentMarginEstimator::record_miss(Duration slack, Time now) noexcept {
    // The frame did not have the margin, so its own work was the cause.
    if (slack < min_margin_ - slack_tolerance) return;
    const std::optional<Miss> previous_miss = std::exchange(last_miss_, Miss{now, slack});
    const bool is_repeated = previous_miss && now - previous_miss->time < repeated_miss_window;
    const bool was_testing_less = is_descending() || probe_state_ == ProbeState::probing;
    if (!was_testing_less && !is_repeated) return;

    // The required margin is above the slack that missed, and at most any greater slack that hit.
    const Duration failed_slack = was_testing_less ? slack : std::min(slack, previous_miss->slack);
    const Duration step = failed_slack / present_margin_step_divisor + slack_tolerance;
    const Duration required_margin = min_hit_slack_ > failed_slack
                                         ? std::min(min_hit_slack_, failed_slack + 2 * step)
                                         : failed_slack + step;
    min_margin_ = std::clamp(required_margin, min_margin_, max_margin_);
    margin_ = std::max(margin_, min_margin_);
    min_hit_slack_ = Duration::max();
    if (std::exchange(probe_state_, ProbeState::waiting) == ProbeState::probing)
        probe_backoff_.increase();
    next_probe_time_ = now + probe_backoff_.get_value();
}

}  // namespace pacing
