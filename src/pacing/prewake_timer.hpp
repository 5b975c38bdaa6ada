#pragma once

#include <sys/timerfd.h>
#include <unistd.h>

#include "posix_clock.hpp"

namespace pacing {

// A Linux timerfd that nothing reads. Its interrupt brings the core out of deep idle, for a
// fraction of the CPU time of waking the thread for a second sleep.
class PrewakeTimer {
public:
    PrewakeTimer() = default;
    PrewakeTimer(const PrewakeTimer&) = delete;
    PrewakeTimer& operator=(const PrewakeTimer&) = delete;
    ~PrewakeTimer() {
        if (timer_fd_ >= 0) close(timer_fd_);
    }

    // Failure is harmless: oversleep varies more, which the limiter measures.
    void arm(Time time) noexcept {
        if (timer_fd_ < 0) timer_fd_ = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
        const itimerspec one_shot{{}, to_timespec(time)};
        if (timer_fd_ >= 0) timerfd_settime(timer_fd_, TFD_TIMER_ABSTIME, &one_shot, nullptr);
    }

private:
    int timer_fd_ = -1;
};

}  // namespace pacing
