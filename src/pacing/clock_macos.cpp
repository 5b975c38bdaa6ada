// macOS. It has been compiled for a Mac, but not run on one.
#include "clock_macos.hpp"

#include <mach/mach.h>
#include <mach/mach_time.h>

#include <atomic>

#include "cpu_relax.hpp"
#include "pacing/clock.hpp"
#include "posix_clock.hpp"

namespace pacing {
namespace {

using namespace std::chrono_literals;

class MacClock final : public Clock {
public:
    MacClock() {
        mach_timebase_info(&timebase_);
        semaphore_create(mach_task_self(), &semaphore_, SYNC_POLICY_FIFO, 0);
    }
    ~MacClock() override { semaphore_destroy(mach_task_self(), semaphore_); }

    Time now() noexcept override {
        return Time{Duration{mach_absolute_time() * timebase_.numer / timebase_.denom}};
    }

    bool sleep_until(Time wake) noexcept override {
        for (Time time = now(); time < wake && !woken_.exchange(false); time = now()) {
            const macos::SleepStep step = macos::plan_sleep_step(wake - time, tuning_);
            if (step.is_interruptible) {
                wait_for_signal(step.duration);
            } else {
                wait_until(time + step.duration);
            }
        }
        return true;
    }

    void wake() noexcept override {
        if (!woken_.exchange(true)) semaphore_signal(semaphore_);
    }

    bool spin_once(Time) noexcept override {
        cpu_relax();
        return true;
    }

    std::optional<Duration> cpu_time() noexcept override { return get_thread_cpu_time(); }

    bool tune(Tuning tuning) noexcept override {
        tuning_ = tuning;
        return true;
    }

private:
    void wait_for_signal(Duration timeout) const noexcept {
        semaphore_timedwait(semaphore_, {static_cast<unsigned>(timeout / 1s),
                                         static_cast<clock_res_t>((timeout % 1s).count())});
    }

    // mach_wait_until() takes Mach ticks, which on Apple silicon are not nanoseconds.
    void wait_until(Time wake) const noexcept {
        const auto ns = static_cast<std::uint64_t>(wake.time_since_epoch().count());
        mach_wait_until((ns * timebase_.denom + timebase_.numer - 1) / timebase_.numer);
    }

    mach_timebase_info_data_t timebase_{};
    semaphore_t semaphore_{};
    std::atomic<bool> woken_ = false;
    Tuning tuning_ = Tuning::none;
};

}  // namespace

std::unique_ptr<Clock> make_system_clock() { return std::make_unique<MacClock>(); }

}  // namespace pacing
