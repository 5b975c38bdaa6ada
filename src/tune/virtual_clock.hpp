#pragma once

#include <algorithm>

#include "pacing/clock.hpp"

namespace tune {

// A clock that moves only when it is waited on, and then directly to the end of the wait.
class VirtualClock final : public pacing::Clock {
public:
    pacing::Time now() noexcept override { return time_; }
    bool sleep_until(pacing::Time wake_time) noexcept override {
        time_ = std::max(time_, wake_time);
        return true;
    }
    bool spin_once(pacing::Time deadline) noexcept override { return sleep_until(deadline); }
    std::optional<pacing::Duration> cpu_time() noexcept override { return {}; }
    bool tune(pacing::Tuning) noexcept override { return true; }

private:
    pacing::Time time_{std::chrono::hours{1}};  // Time{} means "never" to the simulated display.
};

}  // namespace tune
