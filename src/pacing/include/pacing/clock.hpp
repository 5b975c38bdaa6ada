// The limiter's only interface to the operating system.
//
//     auto clock = pacing::make_system_clock();
//     pacing::Limiter limiter{60.0, {}, *clock};
//
// Implement Clock to script time in a test, or to keep a window responsive during a long wait.
#pragma once

#include <chrono>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>

namespace pacing {

class Clock;
using Duration = std::chrono::nanoseconds;
/// A reading of a monotonic clock. The epoch is unspecified.
using Time = std::chrono::time_point<Clock, Duration>;

/// The system settings that a thread requests to reduce oversleep.
enum class Tuning : std::uint8_t {
    none,
    /// Millisecond sleeps. Windows before 10 1803 needs timeBeginPeriod(1) for them, which affects
    /// the whole process. Nothing changes anywhere else.
    fine_timer,
    /// fine_timer, and on Linux compensation for timer slack and (from 6.12) a 0.1 ms scheduler
    /// slice. That lasts only while the thread sleeps, so no child thread or process inherits it.
    /// There it also lets rouse_core_at() open one close-on-exec timerfd. On macOS it divides a
    /// sleep into shorter ones to compensate for timer coalescing, and leaves the thread's QoS
    /// alone.
    prompt_wake,
};

class Clock {
public:
    Clock() = default;
    Clock(const Clock&) = delete;
    Clock& operator=(const Clock&) = delete;
    virtual ~Clock() = default;

    virtual Time now() noexcept = 0;
    /// May return early or late. Returning false cancels the wait that the sleep is part of.
    virtual bool sleep_until(Time wake) noexcept = 0;
    /// A hint to interrupt this thread's core at `time` without ending any sleep, so that a sleep
    /// which ends at or just after `time` wakes with low latency. It replaces the previous hint.
    virtual void rouse_core_at(Time /*time*/) noexcept {}
    /// One short step of a busy wait for `deadline`. Returning false cancels the wait.
    virtual bool spin_once(Time deadline) noexcept = 0;
    /// CPU time used by the calling thread, or empty if its resolution is too coarse.
    virtual std::optional<Duration> cpu_time() noexcept = 0;
    /// Replaces the previous request; destroying the clock undoes it. Returns false if millisecond
    /// sleeps were requested and denied.
    virtual bool tune(Tuning tuning) noexcept = 0;
    /// Makes the current sleep, or else the next, return early. The only thread-safe function.
    virtual void wake() noexcept {}
};

/// The monotonic clock of this system. Use each instance from one thread.
std::unique_ptr<Clock> make_system_clock();

constexpr double to_seconds(Duration duration) noexcept {
    return std::chrono::duration<double>(duration).count();
}

constexpr double to_ms(Duration duration) noexcept {
    return std::chrono::duration<double, std::milli>(duration).count();
}

inline Duration from_seconds(double seconds) noexcept {
    return Duration{std::llround(seconds * 1e9)};
}

inline Duration from_ms(double ms) noexcept { return from_seconds(ms / 1e3); }

}  // namespace pacing
