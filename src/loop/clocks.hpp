// Decorators that change how a clock sleeps.
#pragma once

#include <functional>
#include <stop_token>

#include "pacing/forwarding_clock.hpp"
#include "settings/settings.hpp"

namespace loop {

using pacing::Duration;
using pacing::ForwardingClock;
using pacing::Time;

// Polling for events takes microseconds, but on Windows it blocks while the user holds the title
// bar. This is far above any timer tick, and below the shortest drag.
inline constexpr Duration event_poll_stall_threshold = std::chrono::milliseconds{50};

// 0 for CoarseTimer::off.
Duration get_timer_tick(settings::CoarseTimer timer) noexcept;

// Emulates a system timer that ends sleeps only on its ticks.
class CoarseClock final : public ForwardingClock {
public:
    using ForwardingClock::ForwardingClock;

    void set_timer(settings::CoarseTimer timer) noexcept { tick_ = get_timer_tick(timer); }
    bool sleep_until(Time wake_time) noexcept override;
    // For a wait that hardware ends, such as one for a refresh.
    bool sleep_until_exactly(Time wake_time) noexcept {
        return ForwardingClock::sleep_until(wake_time);
    }

private:
    Duration tick_{};
};

// Keeps the window responsive at low frame rates. All but the end of a long wait is spent in
// `wait_for_events`, which takes a timeout and returns false to cancel. The end is left to the
// inner clock, so the limiter's accuracy is unchanged.
class InterruptibleClock final : public ForwardingClock {
public:
    InterruptibleClock(pacing::Clock* inner, std::function<bool(Duration)> wait_for_events)
        : ForwardingClock{inner}, wait_for_events_{std::move(wait_for_events)} {}

    bool sleep_until(Time wake_time) noexcept override;
    bool spin_once(Time deadline) noexcept override;

private:
    bool poll_events(Duration timeout) noexcept;

    std::function<bool(Duration)> wait_for_events_;
    Time uninterruptible_deadline_;
    Time next_poll_time_;
};

// Cancels every wait once a stop is requested.
class StoppableClock final : public ForwardingClock {
public:
    StoppableClock(pacing::Clock* inner, const std::stop_token& stop)
        : ForwardingClock{inner}, stop_{stop}, on_stop_{stop, [inner] { inner->wake(); }} {}

    bool sleep_until(Time wake_time) noexcept override {
        return !stop_.stop_requested() && ForwardingClock::sleep_until(wake_time) &&
               !stop_.stop_requested();
    }
    bool spin_once(Time deadline) noexcept override {
        return !stop_.stop_requested() && ForwardingClock::spin_once(deadline);
    }

private:
    std::stop_token stop_;
    std::stop_callback<std::function<void()>> on_stop_;
};

}  // namespace loop
