#include "rate_selector.hpp"

#include "scale_duration.hpp"

namespace pacing {

using namespace tunables;

Duration RateSelector::get_interval(const Steps& steps, int step) noexcept {
    if (steps.refresh_period > 0ns) return steps.min_interval + step * steps.refresh_period;
    return scale_duration(steps.min_interval, std::pow(variable_refresh_step_ratio, step));
}

// The first step whose interval `load` fills to at most `max_load_fraction`, or the last step.
int RateSelector::find_step(const Steps& steps, Duration load, double max_load_fraction) noexcept {
    const Duration max_interval = from_seconds(1 / min_automatic_fps);
    int step = 0;
    while (load > scale_duration(get_interval(steps, step), max_load_fraction) &&
           get_interval(steps, step + 1) <= max_interval)
        ++step;
    return step;
}

void RateSelector::record_load(const FrameLoad& load) noexcept {
    window_.bottleneck_times.add(load.get_bottleneck_time());
    window_.serial_times.add(load.get_serial_time());
}

// On a refresh grid the swap queue absorbs variance, so the typical load decides.
Duration RateSelector::get_window_load(const Steps& steps) const noexcept {
    const auto& samples = window_.bottleneck_times;
    if (steps.refresh_period > 0ns || samples.size() < 2) return samples.get_median();
    return std::min(samples.get_upper_quantile(variable_refresh_slow_fraction),
                    samples[samples.size() - 2]);
}

bool RateSelector::update_step(const Steps& steps, Time now) noexcept {
    if (!window_.start_time) window_.start_time = now;
    if (++window_.frame_count <= min_rate_window_frame_count ||
        now - *window_.start_time < min_rate_window_duration)
        return false;

    const int previous_step = step_;
    const Duration load = get_window_load(steps);
    // Late frames show what the load cannot: a swap chain that does not let the stages overlap.
    const bool misses_frames =
        window_.late_count >= min_late_count_to_lower_rate &&
        window_.late_count >= min_late_fraction_to_lower_rate * window_.frame_count;
    const int max_step = find_step(steps, Duration::max(), 1);
    const int required_step = std::max(find_step(steps, load, max_sustained_load),
                                       misses_frames ? std::min(step_ + 1, max_step) : 0);
    // A swap queue can absorb a window that is slightly overloaded.
    if (required_step > step_ && (window_.late_count > 0 || steps.refresh_period == 0ns)) {
        lower_rate(required_step, now);
    } else {
        try_raising_rate(find_step(steps, load, max_load_to_raise_rate), now);
    }
    window_ = {};
    window_.start_time = now;
    window_.frame_count = 1;
    return step_ != previous_step;
}

void RateSelector::lower_rate(int step, Time now) noexcept {
    if (last_raise_time_ && now - *last_raise_time_ < rate_confirmation_time) {
        raise_backoff_.increase();
    } else {
        raise_backoff_.reset();
    }
    failed_serial_time_ = window_.serial_times.get_median();
    last_raise_time_.reset();
    fit_start_time_.reset();
    step_ = step;
}

void RateSelector::try_raising_rate(int step, Time now) noexcept {
    if (step >= step_) {
        fit_start_time_.reset();
        return;
    }
    if (window_.serial_times.get_median() < scale_duration(failed_serial_time_, lighter_load_ratio))
        raise_backoff_.reset();
    fitting_step_ = fit_start_time_ ? std::max(fitting_step_, step) : step;
    if (!fit_start_time_) fit_start_time_ = window_.start_time;
    if (now - *fit_start_time_ < raise_backoff_.get_value()) return;
    step_ = fitting_step_;
    last_raise_time_ = now;
    fit_start_time_.reset();
}

}  // namespace pacing
