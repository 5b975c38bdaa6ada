#pragma once

#include <cmath>

#include "tunables.hpp"

namespace pacing {

// Whether a target of `refreshes_per_frame` selects the nearest integer swap interval.
inline bool is_integer_swap_interval(double refreshes_per_frame) noexcept {
    const double excess = refreshes_per_frame / std::round(refreshes_per_frame) - 1;
    return excess <= tunables::divisor_tolerance_below &&
           excess >= -tunables::divisor_tolerance_above;
}

}  // namespace pacing
