#pragma once

#include <optional>

#include "vsync_estimator.hpp"

namespace display {

// Selects the refresh rate from the video mode's integer rate, the exact rate that the platform
// reports, and the rate measured from refresh timestamps.
class RefreshRateSelector {
public:
    // Each returns whether the monitor or its rate changed, which invalidates all measurements.
    // `refresh_hz` is 0 if unknown.
    bool set_video_mode_rate(int refresh_hz) noexcept;
    bool set_reported_rate(double refresh_hz) noexcept;
    // Replaces both of those by a rate that was measured without them, or restores them if empty.
    bool set_corrected_rate(std::optional<double> refresh_hz) noexcept;
    void update_measured_rate(const VsyncEstimator& estimator) noexcept;

    std::optional<double> get_refresh_hz() const noexcept;
    // An estimator for the range that the true rate is in. Empty if no rate is known.
    std::optional<VsyncEstimator> make_estimator() const noexcept;

private:
    std::optional<double> validate_reported_rate() const noexcept;
    void reset_selection() noexcept;

    int video_mode_hz_ = 0;
    double reported_hz_ = 0;
    std::optional<double> exact_hz_;  // The last reported rate that was accepted.
    std::optional<double> corrected_hz_;
    std::optional<double> measured_hz_;
};

}  // namespace display
