// The Windows clock with its fallible system calls injected, so that tests can make them fail.
#pragma once

#include "pacing/clock.hpp"

namespace pacing {

struct WindowsTimerCalls {
    void* (*create_high_resolution_timer)();
    bool (*begin_millisecond_period)();
    void (*end_millisecond_period)();
};

WindowsTimerCalls get_windows_timer_calls() noexcept;
std::unique_ptr<Clock> make_windows_clock(const WindowsTimerCalls& calls);

// Converts seconds and remainder separately: ticks * 10^9 overflows after 15 minutes of uptime.
constexpr Duration counter_to_duration(std::int64_t ticks, std::int64_t ticks_per_second) noexcept {
    return std::chrono::seconds{ticks / ticks_per_second} +
           Duration{ticks % ticks_per_second * 1'000'000'000 / ticks_per_second};
}

}  // namespace pacing
