#include "pacing/timestep.hpp"

#include <algorithm>
#include <utility>

#include "scale_duration.hpp"
#include "tunables.hpp"

namespace pacing {

using namespace tunables;

using namespace std::chrono_literals;

void Timestep::set_options(const TimestepOptions& options) noexcept {
    const TimestepOptions previous = std::exchange(options_, options);
    options_.tick = std::max(options.tick, min_tick_duration);
    options_.longest_frame = std::clamp(options.longest_frame, 0ns, max_delta_limit);
    if (options_.stepping != previous.stepping) {
        state_ = {};
    } else if (options_.tick < previous.tick) {
        // The remainder of a long tick must not become more short ticks than a stall would.
        state_.accumulator =
            std::min(state_.accumulator, std::max(options_.tick, options_.longest_frame));
    }
}

Duration Timestep::clamp_delta(Duration delta, double target_fps) noexcept {
    const Duration change = std::chrono::abs(delta - std::exchange(previous_delta_, delta));
    Duration limit = options_.longest_frame;
    if (target_fps > 0) {
        const Duration period = from_seconds(std::min(1 / target_fps, to_seconds(max_delta_limit)));
        limit = std::clamp(period + period / step_tolerance_divisor, limit, max_delta_limit);
    }
    const bool is_steady = change <= delta / step_tolerance_divisor && delta <= max_steady_delta;
    if (is_steady && !options_.clamp_slow_rates) limit = std::max(limit, delta);
    return std::clamp(delta, 0ns, limit);
}

void Timestep::update_mean(Duration delta) noexcept {
    Duration& mean = state_.mean_delta;
    int& outlier_run = state_.outlier_run;
    int& sample_count = state_.mean_sample_count;
    const bool is_outlier = std::chrono::abs(delta - mean) > mean / outlier_divisor;
    const int sign = !is_outlier ? 0 : delta > mean ? 1 : -1;
    outlier_run = sign * outlier_run > 0 ? outlier_run + sign : sign;
    if (std::abs(outlier_run) == rate_change_outlier_count) sample_count = outlier_run = 0;
    sample_count = std::min(sample_count + 1, smoothing_frame_count);
    // While the mean has few samples, it converges on outliers faster.
    const Duration error = std::min(delta, max_delta_mean_ratio * mean) - mean;
    mean = sample_count == 1 ? delta
                             : mean + error / (is_outlier ? sample_count : smoothing_frame_count);
}

Duration Timestep::advance_smoothed(Duration delta) noexcept {
    update_mean(delta);
    const Duration mean = state_.mean_delta;
    const Duration carried = state_.accumulator;
    const Duration total = carried + delta;
    // The bounds stop the accumulator from growing, but never force it to shrink.
    const Duration min_step =
        total - std::max(scale_duration(mean, max_smoothing_lag_frames), carried);
    const Duration max_step =
        total - std::min(-scale_duration(mean, max_smoothing_lead_frames), carried);
    const Duration step = std::max(
        std::clamp(mean + carried / accumulator_drain_frame_count, min_step, max_step), 0ns);
    state_.accumulator = total - step;
    return step;
}

// Rounding down gives 0 or 2 ticks when deltas of about one tick straddle a boundary. So `fixed`
// snaps such a delta to the nearest tick count, while the accumulator stays in [-tick / 2, tick).
int Timestep::consume_ticks(Duration delta) noexcept {
    const Duration tick = options_.tick;
    state_.accumulator += delta;
    const auto nearest_count = (delta + tick / 2) / tick;
    const bool is_tick_multiple =
        nearest_count > 0 &&
        std::chrono::abs(delta - nearest_count * tick) <= tick / step_tolerance_divisor;
    const Duration remainder = state_.accumulator - nearest_count * tick;
    const bool should_snap = options_.stepping == Stepping::fixed && is_tick_multiple &&
                             remainder >= -tick / 2 && remainder < tick;
    const auto count = should_snap ? nearest_count : std::max(state_.accumulator, 0ns) / tick;
    state_.accumulator -= count * tick;
    return static_cast<int>(count);
}

Steps Timestep::advance_interpolated(Duration delta) noexcept {
    Steps steps{consume_ticks(delta), options_.tick, options_.tick - state_.accumulator};
    // Without a new tick, the two states are still the previous tick apart. Limiting the lag keeps
    // the drawn time from moving backwards when the tick has become longer.
    if (const Steps& previous = state_.previous_steps; steps.count == 0 && previous.each > 0ns)
        steps = {0, previous.each, std::min(steps.lag, previous.lag)};
    state_.previous_steps = steps;
    return steps;
}

Steps Timestep::advance(Duration delta) noexcept { return advance(delta, 0); }

Steps Timestep::advance(Duration delta, double target_fps) noexcept {
    delta = clamp_delta(delta, target_fps);
    switch (options_.stepping) {
        case Stepping::per_frame: return {1, options_.tick};
        case Stepping::variable: return {1, delta};
        case Stepping::smoothed: return {1, advance_smoothed(delta)};
        case Stepping::fixed: return {consume_ticks(delta), options_.tick};
        case Stepping::interpolated: break;
    }
    return advance_interpolated(delta);
}

}  // namespace pacing
