// How the macOS clock divides a sleep. It has no Mach calls, so that it can be tested anywhere.
#pragma once

#include <algorithm>

#include "pacing/clock.hpp"

namespace pacing::macos {

// To save power, macOS delays a wake-up by up to a quarter of the wait's duration, at most 5 ms.
// At user-interactive QoS it is an eighth, at most 1 ms. Planning for the larger delay is correct
// at both, and leaves the thread's QoS unchanged.
inline constexpr int coalescing_divisor = 4;
inline constexpr Duration max_coalescing_delay = std::chrono::milliseconds{5};
// mach_wait_until() cannot be interrupted, so it handles at most this much of a sleep.
inline constexpr Duration max_uninterruptible_wait = std::chrono::milliseconds{4};
// The coalescing delay of a shorter wait, 12.5 µs at most, is about the normal wake-up latency.
inline constexpr Duration min_compensated_wait = std::chrono::microseconds{50};

struct SleepStep {
    Duration duration{};
    bool is_interruptible = false;
};

// The next wait of a sleep that has `remaining` time left. An interruptible wait ends before the
// deadline even after the largest coalescing delay. With Tuning::prompt_wake the others do too.
constexpr SleepStep plan_sleep_step(Duration remaining, Tuning tuning) noexcept {
    // A wait of 4/5 of `remaining` is delayed by the other 1/5.
    const Duration delay = std::min(remaining / (coalescing_divisor + 1), max_coalescing_delay);
    if (remaining > max_uninterruptible_wait)
        return {remaining - std::max(delay, max_uninterruptible_wait / 2), true};
    const bool is_compensated = tuning == Tuning::prompt_wake && remaining > min_compensated_wait;
    return {is_compensated ? remaining - delay : remaining, false};
}

}  // namespace pacing::macos
