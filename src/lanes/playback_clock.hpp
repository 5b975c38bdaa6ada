#pragma once

#include <algorithm>
#include <optional>

#include "measure/simulated_display.hpp"

namespace lanes {

using pacing::Duration;
using pacing::Time;

// The timeline that lanes share. Playback time counts from the epoch, without pauses and slow
// motion. It is handed the time, and never reads a clock.
class PlaybackClock {
public:
    // Playback trails the clock by `delay`, so that the frames that it shows have arrived.
    PlaybackClock(Time epoch, double monitor_hz, Duration delay) noexcept
        : epoch_{epoch}, sample_time_{epoch}, monitor_hz_{monitor_hz}, delay_{delay} {}

    // Call once for each image. Returns true if slow motion has wrapped around to its start.
    bool advance(Time now, bool is_paused) noexcept;
    // Loops from `start_time` to the current playback time.
    void start_slow_motion(double divisor, Duration start_time) noexcept {
        slow_motion_ = {divisor, start_time, start_time};
    }
    void set_slow_motion_divisor(double divisor) noexcept { slow_motion_->divisor = divisor; }
    void stop_slow_motion() noexcept { slow_motion_.reset(); }

    Time get_epoch() const noexcept { return epoch_; }
    // The clock time up to which live lanes have been sampled.
    Time get_sample_time() const noexcept { return sample_time_; }
    // Slow motion does not rewind this.
    Duration get_played_time() const noexcept { return played_time_; }
    Duration get_playback_time() const noexcept {
        return slow_motion_ ? slow_motion_->playhead : played_time_;
    }
    // The playback time at the end of the last pause, and the total time skipped by then.
    Duration get_resume_time() const noexcept { return resume_time_; }
    Duration get_skipped_time() const noexcept { return skipped_time_; }
    bool is_slow_motion() const noexcept { return slow_motion_.has_value(); }
    // Whether the last advance() moved the played time.
    bool is_playing() const noexcept { return is_playing_; }

private:
    struct SlowMotion {
        double divisor = 1;
        Duration start_time{};
        Duration playhead{};
    };

    void advance_sample_time(Time now) noexcept;

    Time epoch_;
    Time sample_time_;
    double monitor_hz_;
    Duration delay_;
    std::int64_t refresh_index_ = 0;
    Duration played_time_{};
    Duration resume_time_{};
    Duration skipped_time_{};
    bool is_playing_ = true;
    std::optional<SlowMotion> slow_motion_;
};

}  // namespace lanes
