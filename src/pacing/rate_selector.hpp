#pragma once

#include "backoff.hpp"
#include "frame_time_predictor.hpp"

namespace pacing {

// Selects the highest frame rate that the load sustains, from a series of steps below a maximum.
// It is handed times and never reads a clock.
class RateSelector {
public:
    struct Steps {
        Duration min_interval{};    // Step 0.
        Duration refresh_period{};  // Each step adds this. If 0, each multiplies by a ratio.
    };

    // 0 is the highest rate.
    int get_step() const noexcept { return step_; }
    static Duration get_interval(const Steps& steps, int step) noexcept;

    void record_load(const FrameLoad& load) noexcept;
    void record_late_frame() noexcept { ++window_.late_count; }
    // Call it once for each frame. Returns whether the step changed.
    bool update_step(const Steps& steps, Time now) noexcept;

private:
    struct Window {
        std::optional<Time> start_time;
        int frame_count = 0;
        int late_count = 0;
        SampleWindow<128> bottleneck_times;
        SampleWindow<128> serial_times;
    };

    static int find_step(const Steps& steps, Duration load, double max_load_fraction) noexcept;
    Duration get_window_load(const Steps& steps) const noexcept;
    void lower_rate(int step, Time now) noexcept;
    void try_raising_rate(int step, Time now) noexcept;

    int step_ = 0;
    Window window_;
    // While the load fits a higher rate: since when, and the highest rate that it always fitted.
    std::optional<Time> fit_start_time_;
    int fitting_step_ = 0;
    std::optional<Time> last_raise_time_;
    Duration failed_serial_time_{};
    Backoff<Duration> raise_backoff_{tunables::initial_rate_backoff, tunables::max_rate_backoff,
                                     tunables::rate_backoff_factor};
};

}  // namespace pacing
