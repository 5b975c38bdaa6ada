#include "lanes/playback_clock.hpp"

namespace lanes {

// Lanes are sampled on a regular grid of refreshes. Sampling them whenever the window wakes would
// turn the window's own jitter into repeated and dropped frames.
void PlaybackClock::advance_sample_time(Time now) noexcept {
    // Includes a frame whose display time is exactly that of the refresh.
    constexpr Duration vblank_epsilon = std::chrono::microseconds{1};
    const double position =
        pacing::to_seconds(now - epoch_ - delay_) * monitor_hz_ - measure::initial_refresh_phase;
    const auto next_index = static_cast<double>(refresh_index_ + 1);
    const bool is_on_schedule = position >= next_index && position < next_index + 1.5;
    refresh_index_ = is_on_schedule
                         ? refresh_index_ + 1
                         : std::max(static_cast<std::int64_t>(position - 0.25), refresh_index_);
    sample_time_ =
        epoch_ + vblank_epsilon +
        pacing::from_seconds(
            (static_cast<double>(refresh_index_) + measure::initial_refresh_phase) / monitor_hz_);
}

bool PlaybackClock::advance(Time now, bool is_paused) noexcept {
    const Time previous_time = sample_time_;
    advance_sample_time(now);
    const Duration elapsed = sample_time_ - previous_time;
    const bool was_playing = std::exchange(is_playing_, !is_paused && !slow_motion_);
    if (is_playing_) {
        if (!was_playing) resume_time_ = played_time_;
        skipped_time_ = previous_time - epoch_ - played_time_;
        played_time_ += elapsed;
    }
    if (!slow_motion_ || is_paused) return false;
    slow_motion_->playhead += std::chrono::round<Duration>(elapsed / slow_motion_->divisor);
    if (slow_motion_->playhead <= played_time_) return false;
    slow_motion_->playhead = slow_motion_->start_time;
    return true;
}

}  // namespace lanes
