#include "loop/clocks.hpp"

namespace loop {
namespace {

using namespace std::chrono_literals;

// Longer than a frame at 30 fps, so that ordinary rates are never interrupted.
constexpr Duration uninterruptible_duration = 40ms;
constexpr Duration spin_poll_interval = 10ms;

}  // namespace

Duration get_timer_tick(settings::CoarseTimer timer) noexcept {
    if (timer == settings::CoarseTimer::off) return 0ns;
    return timer == settings::CoarseTimer::millisecond ? 1000us : 15625us;
}

bool CoarseClock::sleep_until(Time wake_time) noexcept {
    if (tick_ > 0ns) wake_time += (tick_ - wake_time.time_since_epoch() % tick_) % tick_;
    return ForwardingClock::sleep_until(wake_time);
}

bool InterruptibleClock::poll_events(Duration timeout) noexcept {
    const Time start_time = now();
    return wait_for_events_(timeout) && now() - start_time < timeout + event_poll_stall_threshold;
}

bool InterruptibleClock::sleep_until(Time wake_time) noexcept {
    for (Duration remaining = wake_time - now(); remaining > uninterruptible_duration;
         remaining = wake_time - now()) {
        if (!poll_events(remaining - uninterruptible_duration * 3 / 4)) return false;
    }
    return ForwardingClock::sleep_until(wake_time);
}

bool InterruptibleClock::spin_once(Time deadline) noexcept {
    // Near the deadline, even a second clock read per iteration would add error.
    if (deadline != uninterruptible_deadline_) {
        const Time time = now();
        if (deadline - time <= uninterruptible_duration) {
            uninterruptible_deadline_ = deadline;
        } else if (time >= next_poll_time_) {
            next_poll_time_ = time + spin_poll_interval;
            if (!poll_events(0ns)) return false;
        }
    }
    return ForwardingClock::spin_once(deadline);
}

}  // namespace loop
