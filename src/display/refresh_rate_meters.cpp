#include "refresh_rate_meters.hpp"

#include <algorithm>
#include <functional>

#include "vsync_estimator.hpp"

namespace display {

using namespace tunables;

double CountedRateMeter::compute_rate(const Sample& first, const Sample& last) noexcept {
    return static_cast<double>(last.count - first.count) /
           pacing::to_seconds(last.time - first.time);
}

bool CountedRateMeter::continues_run(const Sample& sample) const noexcept {
    if (!last_ || sample.count <= last_->count) return false;
    if (last_->count == first_.count) return true;
    const double span_ratio = static_cast<double>(sample.count - last_->count) /
                              static_cast<double>(last_->count - first_.count);
    const double error_s = pacing::to_seconds(sample.time - last_->time) -
                           span_ratio * pacing::to_seconds(last_->time - first_.time);
    return std::abs(error_s) <= pacing::to_seconds(max_counted_period_error) * (1 + span_ratio);
}

void CountedRateMeter::add_refresh(Time refresh_time, std::int64_t refresh_count) noexcept {
    const Sample sample{refresh_time, refresh_count};
    if (!continues_run(sample)) {
        *this = {};
        first_ = window_start_ = sample;
    }
    last_ = sample;
    if (++window_sample_count_ < min_counted_window_sample_count ||
        sample.time - window_start_.time < min_counted_window_duration)
        return;
    is_confirmed_ =
        window_start_.count > first_.count &&
        pacing::is_same_rate(compute_rate(window_start_, sample),
                             compute_rate(first_, window_start_), pacing::video_mode_tolerance);
    if (!is_confirmed_) first_ = window_start_;
    window_start_ = sample;
    window_sample_count_ = 0;
}

std::optional<double> CountedRateMeter::get_refresh_hz() const noexcept {
    return is_confirmed_ ? std::optional{compute_rate(first_, window_start_)} : std::nullopt;
}

std::optional<double> BlockedSwapRateMeter::add_blocked_swap(Time end_time, Duration wait,
                                                             double current_hz) noexcept {
    end_times_[sample_count_] = end_time;
    waits_[sample_count_] = wait;
    if (++sample_count_ < batch_size) return {};
    sample_count_ = 0;

    std::array<Duration, batch_size - 1> intervals{};
    std::transform(end_times_.begin() + 1, end_times_.end(), end_times_.begin(), intervals.begin(),
                   std::minus<>{});
    std::sort(intervals.begin(), intervals.end());
    std::sort(waits_.begin(), waits_.end());
    const Duration short_interval = intervals[intervals.size() / 4];
    // No refresh falls inside a wait, so long waits rule out short periods.
    const Duration long_wait = waits_[batch_size * 3 / 4];
    const auto is_current_rate = [&](std::optional<double> refresh_hz) {
        return refresh_hz && std::abs(*refresh_hz - current_hz) <= max_rounding_error_hz;
    };
    if (is_current_rate(fit_rate(pacing::from_seconds(1 / current_hz))) &&
        pacing::to_seconds(long_wait) * current_hz <= min_contradicting_wait_periods)
        return {};
    for (int refresh_count = 1; refresh_count <= max_swap_interval_to_measure; ++refresh_count) {
        const Duration period = short_interval / refresh_count;
        if (refresh_count > 1 && long_wait > max_wait_periods * period) break;
        const auto refresh_hz = fit_rate(period);
        if (!refresh_hz) continue;
        // With shorter waits, the true period could be a fraction of this one. It could also be
        // that of a capped loop whose swap is merely slow.
        return 2 * long_wait > period && !is_current_rate(refresh_hz) ? refresh_hz : std::nullopt;
    }
    return {};
}

std::optional<double> BlockedSwapRateMeter::fit_rate(Duration period) const noexcept {
    if (period < min_blocked_swap_period) return {};
    VsyncEstimator estimator{1 / pacing::to_seconds(period), blocked_swap_rate_tolerance};
    for (const Time time : end_times_) estimator.add_refresh(time);
    const auto grid = estimator.get_grid(end_times_.back());
    if (!grid || !estimator.is_stable()) return {};
    return 1 / grid->period_s;
}

}  // namespace display
