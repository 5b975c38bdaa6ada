#include "oversleep_estimator.hpp"

#include "scale_duration.hpp"

namespace pacing {

using namespace tunables;

// Covers the whole timer tick.
Duration OversleepEstimator::get_coarse_margin() const noexcept {
    return std::min(
        scale_duration(samples_.get_upper_quantile(preemption_tail_fraction), uniform_bound_factor),
        preemption_median_ratio * median_);
}

// The largest oversleep of a fine timer that is not attributed to preemption.
Duration OversleepEstimator::get_upper_bound() const noexcept {
    const Duration cap_base =
        std::max(samples_.get_upper_quantile(margin_cap_tail_fraction), median_);
    const Duration cap =
        cap_base +
        std::max(scale_duration(cap_base - median_, tail_extension_factor), min_margin_headroom);
    // If the distribution is bounded just above the quantile, covering all of it costs little.
    const Duration quantile = samples_.get_upper_quantile(margin_tail_fraction);
    const Duration maximum = samples_.get_upper_quantile(0);
    const bool is_bounded = maximum <= scale_duration(quantile, uniform_bound_factor);
    return std::min(is_bounded ? maximum : quantile, cap);
}

void OversleepEstimator::add_sample(Duration oversleep, Time now) noexcept {
    samples_.add(oversleep);
    recent_samples_.add(oversleep);
    last_sample_time_ = now;
    if (samples_.size() < min_median_sample_count) return;

    median_ = std::max(samples_.get_median(),
                       recent_samples_.get_upper_quantile(regime_change_tail_fraction));
    if (is_coarse()) {
        margin_ = get_coarse_margin();
    } else if (is_calibrated()) {
        const Duration upper_bound = get_upper_bound();
        margin_ = std::max(upper_bound - tolerated_wake_error, median_);
        spread_ = upper_bound - samples_.get_upper_quantile(spread_tail_fraction);
    }
}

}  // namespace pacing
