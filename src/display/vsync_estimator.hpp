#pragma once

#include <array>

#include "../pacing/backoff.hpp"
#include "swap_record.hpp"

namespace display {

// Estimates the period and phase of vsync by fitting a grid to refresh timestamps, which may be
// noisy, incomplete or aperiodic.
class VsyncEstimator {
public:
    // The true rate differs from `nominal_hz` by at most the fraction `rate_tolerance`.
    VsyncEstimator(double nominal_hz, double rate_tolerance) noexcept
        : nominal_period_s_{1 / nominal_hz}, rate_tolerance_{rate_tolerance} {}

    void add_refresh(Time refresh_time) noexcept;
    // Empty unless the timestamps are periodic, and recent enough to extrapolate the phase to
    // `now`.
    std::optional<pacing::Grid> get_grid(Time now) const noexcept;
    // Whether the grid has lasted long enough to lock to. That time backs off with each break.
    bool is_stable() const noexcept {
        return steady_batch_count_ >= required_batch_count_.get_value();
    }
    // Whether the grid will expire unless a few more refreshes are added soon.
    bool needs_refreshes(Time now) const noexcept;
    // The time between the first and the last fit of the grid.
    Duration get_span() const noexcept {
        return grid_ ? grid_->origin - first_refresh_time_ : Duration{};
    }
    // Empty until the grid spans tunables::min_rate_measurement_span.
    std::optional<double> get_measured_hz() const noexcept;
    // The largest distance from the grid at which a timestamp still matches a refresh.
    Duration get_phase_tolerance() const noexcept;

private:
    static pacing::Backoff<int> make_backoff(int initial_batch_count) noexcept {
        return {initial_batch_count, tunables::max_stable_batch_count, tunables::backoff_factor};
    }

    Duration get_validity_period() const noexcept;
    void fit_batch() noexcept;
    double estimate_batch_period_s() const noexcept;
    void update_stability(bool is_grid_unbroken, bool is_jittery) noexcept;

    double nominal_period_s_;
    double rate_tolerance_;
    std::array<Time, tunables::fit_batch_size> batch_{};
    std::size_t sample_count_ = 0;
    Time last_refresh_time_;
    std::optional<pacing::Grid> grid_;
    Time first_refresh_time_;        // The oldest refresh known to be on grid_.
    std::size_t outlier_count_ = 0;  // Consecutive. Above the limit it stays there until a fit.
    int steady_batch_count_ = 0;
    bool is_renewing_ = false;  // The batch follows a long gap, and only corrects grid_.
    pacing::Backoff<int> required_batch_count_ = make_backoff(1);
};

}  // namespace display
