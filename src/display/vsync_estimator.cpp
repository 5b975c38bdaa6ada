#include "vsync_estimator.hpp"

#include <algorithm>

namespace display {
namespace {

using tunables::fit_batch_size;
using tunables::max_outlier_count;

template <typename Values>
auto compute_median(Values values, std::size_t count) noexcept {
    const auto middle = values.begin() + count / 2;
    std::nth_element(values.begin(), middle, values.begin() + count);
    return *middle;
}

}  // namespace

Duration VsyncEstimator::get_phase_tolerance() const noexcept {
    return std::min(tunables::max_phase_tolerance, pacing::from_seconds(nominal_period_s_) /
                                                       tunables::phase_tolerance_period_divisor);
}

void VsyncEstimator::add_refresh(Time refresh_time) noexcept {
    const Duration gap = refresh_time - last_refresh_time_;
    if (pacing::to_seconds(gap) < nominal_period_s_ / 2) return;
    if (!is_renewing_ && needs_refreshes(refresh_time)) {
        is_renewing_ = true;
        sample_count_ = 0;
    }
    if (gap > tunables::max_batch_gap) sample_count_ = 0;
    last_refresh_time_ = refresh_time;
    if (grid_) {
        const bool is_outlier =
            std::chrono::abs(refresh_time - grid_->nearest(refresh_time)) > get_phase_tolerance();
        outlier_count_ = is_outlier || outlier_count_ > max_outlier_count ? outlier_count_ + 1 : 0;
    }
    batch_[sample_count_++] = refresh_time;
    if (sample_count_ < (is_renewing_ ? tunables::renewal_batch_size : fit_batch_size)) return;
    fit_batch();
    sample_count_ = 0;
    is_renewing_ = false;
}

// Uses pairs of samples half a batch apart, which divides their noise by the refreshes in between.
double VsyncEstimator::estimate_batch_period_s() const noexcept {
    std::array<double, fit_batch_size / 2> periods_s{};
    for (std::size_t first = 0; first < periods_s.size(); ++first) {
        const std::size_t last = first + periods_s.size();
        double refresh_count = 0;
        for (std::size_t index = first; index < last; ++index)
            refresh_count += std::round(pacing::to_seconds(batch_[index + 1] - batch_[index]) /
                                        nominal_period_s_);
        periods_s[first] = pacing::to_seconds(batch_[last] - batch_[first]) / refresh_count;
    }
    return compute_median(periods_s, periods_s.size());
}

void VsyncEstimator::fit_batch() noexcept {
    pacing::Grid fit{batch_[sample_count_ / 2],
                     grid_ ? grid_->period_s : estimate_batch_period_s()};
    std::array<Duration, fit_batch_size> offsets{};
    std::transform(batch_.begin(), batch_.begin() + sample_count_, offsets.begin(),
                   [&](Time sample) { return sample - fit.nearest(sample); });
    const Duration median_offset = compute_median(offsets, sample_count_);
    fit.origin += median_offset;
    const auto is_within = [&](Duration limit) {
        const auto outlier_count = std::count_if(
            offsets.begin(), offsets.begin() + sample_count_,
            [&](Duration offset) { return std::chrono::abs(offset - median_offset) > limit; });
        return static_cast<std::size_t>(outlier_count) <=
               max_outlier_count * sample_count_ / fit_batch_size;
    };

    const Duration tolerance = get_phase_tolerance();
    const bool is_in_phase =
        grid_ && std::chrono::abs(fit.origin - grid_->nearest(fit.origin)) <= 2 * tolerance;
    if (is_in_phase) {
        const Duration span = fit.origin - first_refresh_time_;
        fit.period_s = pacing::to_seconds(span) / std::round(grid_->periods_in(span));
    } else {
        first_refresh_time_ = fit.origin;
    }
    const bool is_periodic = is_within(tolerance) &&
                             pacing::is_same_rate(fit.period_s, nominal_period_s_, rate_tolerance_);
    update_stability(is_periodic && (is_in_phase || !grid_) && outlier_count_ <= max_outlier_count,
                     is_periodic && !is_within(tolerance / tunables::jitter_tolerance_divisor));
    grid_ = is_periodic ? std::optional{fit} : std::nullopt;
    outlier_count_ = 0;
}

void VsyncEstimator::update_stability(bool is_grid_unbroken, bool is_jittery) noexcept {
    if (is_stable()) {
        if (!is_grid_unbroken) required_batch_count_.increase();
    } else if (is_jittery &&
               required_batch_count_.get_value() < tunables::jittery_stable_batch_count) {
        required_batch_count_ = make_backoff(tunables::jittery_stable_batch_count);
    }
    steady_batch_count_ =
        is_grid_unbroken ? std::min(steady_batch_count_ + 1, tunables::max_stable_batch_count) : 0;
    if (steady_batch_count_ == tunables::max_stable_batch_count)
        required_batch_count_ = make_backoff(1);
}

Duration VsyncEstimator::get_validity_period() const noexcept {
    return std::clamp(tunables::max_extrapolation_factor * get_span(),
                      tunables::min_validity_period, tunables::max_validity_period);
}

std::optional<pacing::Grid> VsyncEstimator::get_grid(Time now) const noexcept {
    if (outlier_count_ > max_outlier_count) return {};
    return now - last_refresh_time_ <= get_validity_period() ? grid_ : std::nullopt;
}

bool VsyncEstimator::needs_refreshes(Time now) const noexcept {
    return get_grid(now) &&
           (is_renewing_ ||
            now - last_refresh_time_ > tunables::renewal_validity_fraction * get_validity_period());
}

std::optional<double> VsyncEstimator::get_measured_hz() const noexcept {
    if (!grid_ || get_span() < tunables::min_rate_measurement_span) return {};
    return 1 / grid_->period_s;
}

}  // namespace display
