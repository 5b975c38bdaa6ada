#include <linux/futex.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <ctime>

#include "cpu_contention_detector.hpp"
#include "cpu_relax.hpp"
#include "pacing/clock.hpp"
#include "posix_clock.hpp"
#include "prewake_timer.hpp"
#include "scheduler_slice.hpp"

namespace pacing {
namespace {

using namespace std::chrono_literals;

// On 32-bit targets, SYS_futex takes two 32-bit fields whatever the size of time_t, and
// SYS_futex_time64 (Linux 5.1) takes two 64-bit fields. 64-bit targets have only the first call,
// and riscv32 only the second. The C library makes this choice for timerfd_settime(), but not here.
long call_futex(std::atomic<std::uint32_t>& word, int operation, std::uint32_t value,
                const timespec& deadline) noexcept {
    const auto call = [&](long syscall_number, const void* timeout) {
        return syscall(syscall_number, &word, operation, value, timeout, nullptr,
                       FUTEX_BITSET_MATCH_ANY);
    };
#ifndef SYS_futex_time64
    return call(SYS_futex, &deadline);
#elif !defined(SYS_futex)
    return call(SYS_futex_time64, &deadline);
#else
    if constexpr (sizeof(time_t) > sizeof(long)) {
        const long result = call(SYS_futex_time64, &deadline);
        if (result != -1 || errno != ENOSYS) return result;
    }
    const std::array<long, 2> deadline32{to_clamped_seconds<long>(deadline.tv_sec),
                                         deadline.tv_nsec};
    return call(SYS_futex, deadline32.data());
#endif
}

class LinuxClock final : public Clock {
public:
    Time now() noexcept override {
        timespec time{};
        clock_gettime(CLOCK_MONOTONIC, &time);
        return Time{to_duration(time)};
    }

    // A futex sleeps as clock_nanosleep does, on an absolute deadline, but can also be woken.
    bool sleep_until(Time wake) noexcept override {
        const timespec time = to_timespec(wake - slack_);
        const ScopedShortSlice slice{is_prompt_wake_ && contention_.is_contended()};
        while (woken_.exchange(0) == 0) {
            const long result = call_futex(woken_, FUTEX_WAIT_BITSET_PRIVATE, 0, time);
            if (result != 0 && errno != EINTR && errno != EAGAIN) break;
        }
        const Duration oversleep = now() - wake;
        contention_.add_sample(oversleep);
        // The slack may have been changed, or the clock may have moved to another thread.
        if (oversleep < 0ns || oversleep > tunables::run_queue_delay_threshold)
            update_timer_slack();
        return true;
    }

    void rouse_core_at(Time time) noexcept override {
        if (is_prompt_wake_) prewake_timer_.arm(time);
    }

    void wake() noexcept override {
        woken_ = 1;
        call_futex(woken_, FUTEX_WAKE_PRIVATE, 1, {});
    }

    bool spin_once(Time) noexcept override {
        cpu_relax();
        return true;
    }

    std::optional<Duration> cpu_time() noexcept override { return get_thread_cpu_time(); }

    bool tune(Tuning tuning) noexcept override {
        is_prompt_wake_ = tuning == Tuning::prompt_wake;
        update_timer_slack();
        return true;
    }

private:
    // The kernel ends a sleep slack_ after the requested time, unless another timer fires sooner.
    // Subtracting it is free, whereas clearing and restoring it takes three system calls a sleep.
    void update_timer_slack() noexcept {
        slack_ = Duration{is_prompt_wake_ ? std::max(prctl(PR_GET_TIMERSLACK), 0) : 0};
    }

    std::atomic<std::uint32_t> woken_{0};
    bool is_prompt_wake_ = false;
    Duration slack_{};
    CpuContentionDetector contention_;
    PrewakeTimer prewake_timer_;
};

}  // namespace

std::unique_ptr<Clock> make_system_clock() { return std::make_unique<LinuxClock>(); }

}  // namespace pacing
