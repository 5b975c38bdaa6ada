#pragma once

#include <algorithm>
#include <ctime>
#include <limits>

#include "pacing/clock.hpp"

namespace pacing {

inline Duration to_duration(const timespec& time) noexcept {
    return std::chrono::seconds{time.tv_sec} + Duration{time.tv_nsec};
}

// Saturates, because a distant deadline would otherwise wrap into the past in a 32-bit field.
template <typename Seconds>
Seconds to_clamped_seconds(std::int64_t seconds) noexcept {
    return static_cast<Seconds>(
        std::min<std::int64_t>(seconds, std::numeric_limits<Seconds>::max()));
}

inline timespec to_timespec(Time time) noexcept {
    const Duration since_epoch = std::max(time.time_since_epoch(), Duration{});
    const auto seconds = std::chrono::floor<std::chrono::seconds>(since_epoch);
    timespec result{};
    result.tv_sec = to_clamped_seconds<time_t>(seconds.count());
    result.tv_nsec = static_cast<long>((since_epoch - seconds).count());
    return result;
}

inline std::optional<Duration> get_thread_cpu_time() noexcept {
    timespec time{};
    if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time) != 0) return {};
    return to_duration(time);
}

}  // namespace pacing
