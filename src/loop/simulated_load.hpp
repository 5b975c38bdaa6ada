#pragma once

#include <random>

#include "settings/settings.hpp"

namespace loop {

using pacing::Duration;
using pacing::Time;

// Decides how much extra work each frame does: the load, its jitter, its ticks and hitches.
class SimulatedLoad {
public:
    struct Work {
        Duration cpu_time{};
        bool is_hitch = false;
    };

    void restart(std::uint32_t seed) noexcept {
        rng_.seed(seed);
        next_hitch_time_.reset();
    }
    void set_hitch_requested(bool is_requested) noexcept { is_hitch_requested_ = is_requested; }

    // `step` is the frame's simulated time. A hitch is deferred until a frame that `is_counted`.
    Work generate(const settings::PacingSettings& pacing, Time now, Duration step,
                  bool is_counted) noexcept {
        // Not std::uniform_real_distribution, whose results differ between standard libraries.
        const double uniform = static_cast<double>(rng_()) / std::mt19937::max() * 2 - 1;
        const double tick_count = pacing::to_seconds(step) * pacing.tick_hz;
        const double load_ms = std::max(pacing.load_ms + uniform * pacing.jitter_ms, 0.0) +
                               std::min(tick_count * pacing.tick_load_ms, max_tick_work_ms);

        const Duration hitch_period = pacing::from_seconds(pacing.hitch_every_s);
        if (!next_hitch_time_) next_hitch_time_ = now + hitch_period / 2;
        const bool is_hitch_due =
            is_counted && hitch_period > Duration{} && now >= *next_hitch_time_;
        if (is_hitch_due) next_hitch_time_ = now + hitch_period;
        const bool is_hitch =
            (is_counted && std::exchange(is_hitch_requested_, false)) || is_hitch_due;
        return {pacing::from_ms(load_ms + (is_hitch ? pacing.hitch_ms : 0)), is_hitch};
    }

private:
    // Per frame. In a spiral of death, one frame could otherwise take minutes.
    static constexpr double max_tick_work_ms = 5000;

    std::mt19937 rng_;
    std::optional<Time> next_hitch_time_;
    bool is_hitch_requested_ = false;
};

}  // namespace loop
