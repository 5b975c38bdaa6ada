#pragma once

#include "pacing/clock.hpp"

namespace pacing {

constexpr Duration scale_duration(Duration duration, double factor) noexcept {
    return std::chrono::duration_cast<Duration>(duration * factor);
}

}  // namespace pacing
