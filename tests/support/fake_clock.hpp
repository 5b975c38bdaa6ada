#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <random>

#include "pacing/clock.hpp"

namespace support {

using namespace std::chrono_literals;
using pacing::Duration;
using pacing::Time;

// Returns the actual end time of a sleep that starts at `now` and requests `wake`.
using TimerModel = std::function<Time(Time now, Time wake)>;

class FakeClock final : public pacing::Clock {
public:
    Time now() noexcept override { return time; }

    bool sleep_until(Time wake) noexcept override {
        ++sleep_count;
        if (wake > cancel_after) return false;
        time = std::max(time, timer_model(time, wake));
        return true;
    }

    void rouse_core_at(Time when) noexcept override { prewake_time = when; }

    // Advances by up to 1 ms a call, to keep tests fast. The last step ends on the deadline.
    bool spin_once(Time deadline) noexcept override {
        const Duration step = std::clamp<Duration>(deadline - time, 1ns, 1ms);
        time += step;
        spin_time += step;
        return true;
    }

    std::optional<Duration> cpu_time() noexcept override {
        return spin_time + sleep_count * cpu_time_per_sleep;
    }

    bool tune(pacing::Tuning requested) noexcept override {
        tuning = requested;
        return requested == pacing::Tuning::none || grants_fine_timer;
    }

    Time time{1h};
    TimerModel timer_model = [](Time, Time wake) { return wake; };
    Time cancel_after = Time::max();
    Duration cpu_time_per_sleep = 15us;
    bool grants_fine_timer = true;

    Duration spin_time{};
    std::int64_t sleep_count = 0;
    Time prewake_time;
    pacing::Tuning tuning = pacing::Tuning::none;
};

// Seeded durations, uniform on [min, max], that are the same with every standard library.
class UniformSampler {
public:
    UniformSampler(Duration min, Duration max, unsigned seed) : min_{min}, max_{max}, rng_{seed} {}
    Duration operator()() {
        return min_ + Duration{static_cast<std::int64_t>(rng_() % ((max_ - min_).count() + 1))};
    }

private:
    Duration min_;
    Duration max_;
    std::mt19937_64 rng_;
};

inline UniformSampler make_uniform_sampler(Duration min, Duration max, unsigned seed = 1) {
    return {min, max, seed};
}

// Oversleep is uniform on [min, max].
inline TimerModel make_late_timer(Duration min, Duration max) {
    return [oversleep = make_uniform_sampler(min, max)](Time, Time wake) mutable {
        return wake + oversleep();
    };
}

// Sleeps end on the next multiple of `tick`.
inline TimerModel make_tick_timer(Duration tick) {
    return
        [=](Time, Time wake) { return Time{(wake.time_since_epoch() + tick - 1ns) / tick * tick}; };
}

// Sleeps over 2 ms reach an idle state with a long exit latency.
inline TimerModel make_deep_idle_timer() {
    return
        [deep = make_uniform_sampler(300us, 2600us), shallow = make_uniform_sampler(10us, 40us)](
            Time now, Time wake) mutable { return wake + (wake - now > 2ms ? deep() : shallow()); };
}

// macOS may fire a timer late by a quarter of its duration, up to 5 ms.
inline TimerModel make_coalescing_timer() {
    return [permille = make_uniform_sampler(0ns, 1000ns)](Time now, Time wake) mutable {
        return wake + 10us + std::min<Duration>((wake - now) / 4, 5ms) * permille().count() / 1000;
    };
}

}  // namespace support
