// Refresh arithmetic that the limiter, the presenter and the simulated display share.
#pragma once

#include <algorithm>
#include <cmath>

#include "pacing/display.hpp"

namespace pacing {

// The first refresh after `ready_time` that is later than the previous frame's (FIFO order).
inline Time get_next_free_refresh(const Grid& grid, Time ready_time,
                                  Time previous_display_time) noexcept {
    return std::max(grid.first_after(ready_time),
                    grid.nearest(std::max(previous_display_time + grid.period(), ready_time)));
}

// Two measurements of one rate differ by less than this fraction.
inline constexpr double rate_measurement_tolerance = 0.0002;
// Rates that differ by more than this fraction belong to different monitors or video modes.
inline constexpr double video_mode_tolerance = 0.005;

inline bool is_same_rate(double rate, double reference_rate, double tolerance) noexcept {
    return std::abs(rate - reference_rate) <= tolerance * reference_rate;
}

}  // namespace pacing
