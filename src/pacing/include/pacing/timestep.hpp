// Turns the time between frames into simulation steps.
//
//     pacing::Timestep timestep{{.stepping = pacing::Stepping::interpolated}};
//     const auto steps = timestep.advance(limiter.wait().delta);
//     for (int i = 0; i < steps.count; ++i) update(steps.each);
//     draw(mix(previous, current, steps.blend()));
#pragma once

#include "pacing/clock.hpp"

namespace pacing {

enum class Stepping : std::uint8_t {
    per_frame,  ///< One tick a frame, so speed follows the frame rate. Deliberately incorrect.
    variable,   ///< One step of the measured time.
    smoothed,   ///< One step of the recent mean. The remainder is accumulated.
    fixed,  ///< Whole ticks only: the same states at any frame rate, without jitter at a matching
            ///< one.
    interpolated,  ///< `fixed`, drawn between the last two states.
};

struct TimestepOptions {
    Stepping stepping = Stepping::variable;
    /// The step of `per_frame`, `fixed` and `interpolated`. At least 1 µs.
    Duration tick{16'666'667};
    /// A longer delta is clamped to this, which also bounds the number of catch-up ticks.
    Duration longest_frame = std::chrono::milliseconds{100};
    /// If false, a frame of up to 1.1 s that is within 10% of the previous one is not clamped, even
    /// when the cause is an overloaded update. For a low cap, pass `target_fps` to advance()
    /// instead.
    bool clamp_slow_rates = true;

    bool operator==(const TimestepOptions& other) const noexcept {
        return stepping == other.stepping && tick == other.tick &&
               longest_frame == other.longest_frame && clamp_slow_rates == other.clamp_slow_rates;
    }
    bool operator!=(const TimestepOptions& other) const noexcept { return !(*this == other); }
};

struct Steps {
    int count = 0;
    Duration each{};
    /// How far behind the newest state to draw. Zero except when interpolated.
    Duration lag{};

    /// The interpolation alpha: the weight of the newest state against the previous one, from 0
    /// to 1.
    double blend() const noexcept {
        return lag > Duration::zero() ? 1.0 - to_seconds(lag) / to_seconds(each) : 1.0;
    }
};

class Timestep {
public:
    explicit Timestep(const TimestepOptions& options = {}) noexcept { set_options(options); }

    Steps advance(Duration delta) noexcept;
    /// For a loop that is deliberately capped at `target_fps`, such as Limiter::target(). The clamp
    /// is then at least 1.1 periods of the cap, so a low cap runs at full speed. 0 means no cap.
    Steps advance(Duration delta, double target_fps) noexcept;
    /// A new `stepping` discards the accumulated time. A new `tick` keeps it.
    void set_options(const TimestepOptions& options) noexcept;
    const TimestepOptions& options() const noexcept { return options_; }

private:
    struct State {
        Duration accumulator{};  // Elapsed time that has not been simulated.
        Duration mean_delta{};
        int mean_sample_count = 0;
        int outlier_run = 0;  // Consecutive outliers above the mean, or if negative below it.
        Steps previous_steps;
    };

    Duration clamp_delta(Duration delta, double target_fps) noexcept;
    void update_mean(Duration delta) noexcept;
    int consume_ticks(Duration delta) noexcept;
    Duration advance_smoothed(Duration delta) noexcept;
    Steps advance_interpolated(Duration delta) noexcept;

    TimestepOptions options_;
    Duration previous_delta_{};
    State state_;
};

}  // namespace pacing
