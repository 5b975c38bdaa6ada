// POSIX systems other than Linux and macOS. Mode::precise measures their timer coalescing.
#include <condition_variable>

#include <mutex>

#include "cpu_relax.hpp"
#include "pacing/clock.hpp"
#include "posix_clock.hpp"

namespace pacing {
namespace {

class PortableClock final : public Clock {
public:
    Time now() noexcept override {
        return Time{std::chrono::steady_clock::now().time_since_epoch()};
    }

    bool sleep_until(Time wake) noexcept override {
        std::unique_lock<std::mutex> lock{mutex_};
        condition_.wait_for(lock, wake - now(), [this] { return woken_; });
        woken_ = false;
        return true;
    }

    void wake() noexcept override {
        const std::scoped_lock lock{mutex_};
        woken_ = true;
        condition_.notify_one();
    }

    bool spin_once(Time) noexcept override {
        cpu_relax();
        return true;
    }

    std::optional<Duration> cpu_time() noexcept override { return get_thread_cpu_time(); }

    bool tune(Tuning) noexcept override { return true; }

private:
    std::mutex mutex_;
    std::condition_variable condition_;
    bool woken_ = false;
};

}  // namespace

std::unique_ptr<Clock> make_system_clock() { return std::make_unique<PortableClock>(); }

}  // namespace pacing
