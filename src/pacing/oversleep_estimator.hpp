#pragma once

#include "sample_window.hpp"
#include "tunables.hpp"

namespace pacing {

// Estimates how late sleeps of similar duration end, and from that how early to request them.
class OversleepEstimator {
public:
    void add_sample(Duration oversleep, Time now) noexcept;

    bool is_calibrated() const noexcept {
        return samples_.size() >= tunables::min_margin_sample_count;
    }
    bool is_coarse() const noexcept { return median_ > tunables::default_oversleep; }
    // True for a coarse timer, and for a fine one after frequent preemption.
    bool has_wide_margin() const noexcept { return margin_ > tunables::default_oversleep; }
    Time get_last_sample_time() const noexcept { return last_sample_time_; }
    Duration get_median() const noexcept { return median_; }
    // How long before a deadline to request the wake-up, if the remainder is spun.
    Duration get_margin() const noexcept { return margin_; }
    // How long an early wake-up then spins. Only a calibrated fine timer has one.
    Duration get_spread() const noexcept { return spread_; }

private:
    Duration get_coarse_margin() const noexcept;
    Duration get_upper_bound() const noexcept;

    Duration median_ = tunables::default_oversleep;
    Duration margin_ = tunables::default_oversleep;
    Duration spread_ = tunables::default_oversleep;
    Time last_sample_time_;
    SampleWindow<tunables::min_margin_sample_count> recent_samples_;
    SampleWindow<tunables::oversleep_window_size> samples_;
};

}  // namespace pacing
