#pragma once

#include "settings/settings.hpp"

namespace lanes {

using pacing::Duration;
using pacing::Time;

// Wall time, and the simulated and rendered times that a timestep derives from it.
class SceneClock {
public:
    void configure(const settings::PacingSettings& pacing, double monitor_hz) noexcept {
        timestep_.set_options(
            {.stepping = pacing.timestep,
             .tick = pacing::from_seconds(1 / pacing.tick_hz),
             .longest_frame = pacing::from_ms(pacing.get_max_step_ms(monitor_hz))});
    }

    // Returns the increase of the rendered time.
    Duration advance_time(Duration delta) noexcept {
        const pacing::Steps steps = timestep_.advance(delta);
        wall_time_ += delta;
        simulated_time_ += steps.count * steps.each;
        const Duration step = std::max(simulated_time_ - steps.lag - rendered_time_, Duration{});
        rendered_time_ += step;
        const bool is_per_frame = get_options().stepping == pacing::Stepping::per_frame;
        lag_ =
            is_per_frame ? Duration{} : lag_ + std::min(delta, get_options().longest_frame) - step;
        return step;
    }

    const pacing::TimestepOptions& get_options() const noexcept { return timestep_.options(); }
    Duration get_wall_time() const noexcept { return wall_time_; }
    Duration get_simulated_time() const noexcept { return simulated_time_; }
    Duration get_rendered_time() const noexcept { return rendered_time_; }
    // How far the rendered time trails by design: the accumulator, or the interpolation delay.
    Duration get_lag() const noexcept { return lag_; }

private:
    pacing::Timestep timestep_;
    Duration wall_time_{};
    Duration simulated_time_{};
    Duration rendered_time_{};
    Duration lag_{};
};

}  // namespace lanes
