#include "measure/simulated_display.hpp"

#include <algorithm>

#include "pacing/refresh_math.hpp"

namespace measure {

DisplayModel make_display_model(const settings::ModelSettings& settings,
                                double monitor_hz) noexcept {
    const double hz = settings.get_refresh_hz(monitor_hz);
    return {hz, settings.tearing, settings.queue_depth,
            settings.is_variable() ? std::min(settings.vrr_hz, hz) : 0};
}

DisplayModel make_display_model(const settings::LaneSettings& lane, double monitor_hz) noexcept {
    DisplayModel model = make_display_model(lane.pacing.model, monitor_hz);
    if (lane.is_capture()) model.queue_depth = 0;
    return model;
}

Time SimulatedDisplay::find_last_scanout(Time now) noexcept {
    if (!model_.is_variable()) return grid_.first_after(now) - grid_.period();
    Time& scanout = variable_scanout_time_;
    if (scanout == Time{}) return now - grid_.period();
    // A torn frame was displayed only in part, so a complete scanout of it follows immediately.
    if (last_frame_tore_ && now >= scanout + grid_.period()) scanout += grid_.period();
    // Without a new frame, the display repeats the last one at its minimum rate.
    const Duration max_period = pacing::from_seconds(1 / model_.min_refresh_hz);
    if (now > scanout) scanout += (now - scanout) / max_period * max_period;
    return scanout;
}

SimulatedDisplay::Decision SimulatedDisplay::present(Time ready_time) noexcept {
    const Time scanout = find_last_scanout(ready_time);
    last_frame_tore_ =
        model_.tearing && (!model_.is_variable() || ready_time < scanout + grid_.period());
    if (last_frame_tore_)
        return {ready_time, ready_time, false, std::max(ready_time - scanout, Duration{})};

    const Time previous = display_times_.front();
    const bool replaces_previous = !model_.has_back_pressure() && previous > ready_time;
    const Time display_time = replaces_previous ? previous
                              : model_.is_variable()
                                  ? std::max(ready_time, scanout + grid_.period())
                                  : pacing::get_next_free_refresh(grid_, ready_time, previous);
    std::ranges::rotate(display_times_, display_times_.end() - 1);
    display_times_.front() = variable_scanout_time_ = display_time;
    const Time buffer_free_time = model_.has_back_pressure()
                                      ? std::max(ready_time, display_times_[model_.queue_depth - 1])
                                      : ready_time;
    return {display_time, buffer_free_time, replaces_previous};
}

}  // namespace measure
