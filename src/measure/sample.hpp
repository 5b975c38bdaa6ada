// Frames reduced to what a plot needs.
#pragma once

#include <limits>

#include "measure/frame_record.hpp"

namespace measure {

struct Range {
    float min_ms = std::numeric_limits<float>::infinity();
    float max_ms = -std::numeric_limits<float>::infinity();

    bool empty() const noexcept { return min_ms > max_ms; }
    void include(const Range& other) noexcept {
        min_ms = std::min(min_ms, other.min_ms);
        max_ms = std::max(max_ms, other.max_ms);
    }
};

// One or more consecutive frames. Merging keeps the extremes, so that no spike is lost.
struct Sample {
    Time time;  // The end of the last frame's swap.
    int frame_count = 0;
    float target_ms = 0;                                 // 0 if uncapped.
    std::array<Range, interval_types.size()> intervals;  // By IntervalType.
    std::array<float, 4> parts_ms{};  // The longest frame's work, sleep, spin and swap time.
    float busy_ms = 0;  // CPU time, with that in the limiter and the driver, of `elapsed_ms`.
    float elapsed_ms = 0;
    float drift_ms = 0;  // Simulated time minus wall time.

    const Range& get_interval(IntervalType type) const noexcept {
        return intervals[std::to_underlying(type)];
    }

    void merge(const Sample& later) noexcept {
        if (later.intervals[0].max_ms > intervals[0].max_ms) parts_ms = later.parts_ms;
        for (std::size_t type = 0; type < intervals.size(); ++type)
            intervals[type].include(later.intervals[type]);
        time = later.time;
        target_ms = later.target_ms;
        frame_count += later.frame_count;
        busy_ms += later.busy_ms;
        elapsed_ms += later.elapsed_ms;
        drift_ms = later.drift_ms;
    }
};

inline float to_plot_ms(Duration duration) noexcept {
    return static_cast<float>(static_cast<double>(duration.count()) * 1e-6);
}

inline Sample make_sample(const FrameRecord& frame, std::optional<double> target_fps) noexcept {
    if (frame.varying_target_fps > 0) target_fps = frame.varying_target_fps;
    Sample sample{.time = frame.swap_end_time,
                  .frame_count = 1,
                  .target_ms = target_fps ? static_cast<float>(1000 / *target_fps) : 0,
                  .parts_ms = {to_plot_ms(frame.get_cpu_time() + frame.gpu_wait_time),
                               to_plot_ms(frame.sleep_time), to_plot_ms(frame.spin_time),
                               to_plot_ms(frame.get_swap_time() + frame.back_buffer_wait_time)},
                  .busy_ms = to_plot_ms(frame.get_cpu_time() + frame.wait_cpu_time +
                                        frame.driver_cpu_time.value_or(Duration{})),
                  .elapsed_ms = to_plot_ms(frame.get_swap_interval())};
    for (const IntervalType type : interval_types) {
        if (const auto interval = frame.get_interval(type))
            sample.intervals[std::to_underlying(type)] = {to_plot_ms(*interval),
                                                          to_plot_ms(*interval)};
    }
    return sample;
}

}  // namespace measure
