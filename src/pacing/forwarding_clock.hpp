#pragma once

#include "pacing/clock.hpp"

namespace pacing {

// The base class of clock decorators: it forwards every call to `inner`.
class ForwardingClock : public Clock {
public:
    explicit ForwardingClock(Clock* inner) noexcept : inner_{inner} {}

    Time now() noexcept override { return inner_->now(); }
    bool sleep_until(Time wake) noexcept override { return inner_->sleep_until(wake); }
    void rouse_core_at(Time time) noexcept override { inner_->rouse_core_at(time); }
    bool spin_once(Time deadline) noexcept override { return inner_->spin_once(deadline); }
    std::optional<Duration> cpu_time() noexcept override { return inner_->cpu_time(); }
    bool tune(Tuning tuning) noexcept override { return inner_->tune(tuning); }
    void wake() noexcept override { inner_->wake(); }

private:
    Clock* inner_;
};

}  // namespace pacing
