// Runs threads on fake clocks that never get ahead of the test's own.
#pragma once

#include <condition_variable>
#include <mutex>
#include <vector>

#include "support/fake_clock.hpp"

namespace support {

// Each thread has a FakeClock, and blocks whenever that passes the time limit. The threads run only
// during advance_to(), or before their first wait, so the test's thread sees no race.
class Lockstep : public std::enable_shared_from_this<Lockstep> {
public:
    // The clock must be destroyed when its thread ends.
    std::unique_ptr<pacing::Clock> make_clock() {
        return std::make_unique<ThreadClock>(shared_from_this());
    }

    // Returns once every thread is blocked on a time after `time_limit`.
    void advance_to(Time time_limit) {
        std::unique_lock lock{mutex_};
        time_limit_ = time_limit;
        state_changed_.notify_all();
        state_changed_.wait(lock, [&] {
            return std::ranges::all_of(
                clocks_, [&](const ThreadClock* clock) { return clock->resume_time > time_limit; });
        });
    }

private:
    struct ThreadClock final : pacing::Clock {
        explicit ThreadClock(std::shared_ptr<Lockstep> owner) : lockstep{std::move(owner)} {
            const std::scoped_lock lock{lockstep->mutex_};
            inner.time = resume_time = lockstep->time_limit_;
            lockstep->clocks_.push_back(this);
        }
        ~ThreadClock() override {
            const std::scoped_lock lock{lockstep->mutex_};
            std::erase(lockstep->clocks_, this);
            lockstep->state_changed_.notify_all();
        }

        Time now() noexcept override { return inner.now(); }
        bool sleep_until(Time wake_time) noexcept override {
            return inner.sleep_until(wake_time) && wait_for_time_limit();
        }
        bool spin_once(Time deadline) noexcept override {
            return inner.spin_once(deadline) && wait_for_time_limit();
        }
        std::optional<Duration> cpu_time() noexcept override { return inner.cpu_time(); }
        bool tune(pacing::Tuning tuning) noexcept override { return inner.tune(tuning); }
        // Only a stop request calls this, so it cancels every later wait too.
        void wake() noexcept override {
            const std::scoped_lock lock{lockstep->mutex_};
            is_cancelled = true;
            lockstep->state_changed_.notify_all();
        }

        // Returns false if the wait is cancelled.
        bool wait_for_time_limit() noexcept {
            std::unique_lock lock{lockstep->mutex_};
            resume_time = inner.time;
            const auto can_resume = [&] {
                return is_cancelled || resume_time <= lockstep->time_limit_;
            };
            if (!can_resume()) lockstep->state_changed_.notify_all();
            lockstep->state_changed_.wait(lock, can_resume);
            return !is_cancelled;
        }

        std::shared_ptr<Lockstep> lockstep;
        FakeClock inner;
        // Both are guarded by `mutex_`.
        Time resume_time;
        bool is_cancelled = false;
    };

    std::mutex mutex_;
    std::condition_variable state_changed_;
    std::vector<const ThreadClock*> clocks_;
    Time time_limit_;
};

}  // namespace support
