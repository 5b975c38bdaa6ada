#pragma once

#include "pacing/limiter.hpp"

namespace pacing {

// The deadlines of timer-paced frames. It is handed times and never reads a clock.
class Schedule {
public:
    explicit Schedule(double fps) noexcept : fps_{fps} {}

    double get_fps() const noexcept { return fps_; }
    Duration get_period() const noexcept { return fps_ > 0 ? from_seconds(1 / fps_) : Duration{}; }
    bool has_started() const noexcept { return has_started_; }
    Time get_last_release_time() const noexcept { return last_release_time_; }
    // Multiplied out from the origin, so that a fractional period never accumulates rounding error.
    Time get_next_deadline() const noexcept {
        return origin_ + from_seconds(static_cast<double>(frame_count_ + 1) / fps_);
    }

    void set_fps(double fps) noexcept;
    void reset() noexcept { has_started_ = false; }
    void record_release(const Wait& wait, Deadlines rule) noexcept;

private:
    bool keeps_grid(const Wait& wait, Deadlines rule) const noexcept;

    double fps_;
    Time origin_;
    std::int64_t frame_count_ = 0;  // Since origin_.
    Time last_release_time_;
    Time last_punctual_release_time_;
    bool has_started_ = false;
    bool has_new_fps_ = false;
};

}  // namespace pacing
