#include "lanes/scanout.hpp"

#include "measure/simulated_display.hpp"

namespace lanes {

using namespace std::chrono_literals;

void SceneLog::configure(const settings::PacingSettings& pacing, double monitor_hz) noexcept {
    clock_.configure(pacing, monitor_hz);
    scanout_duration_ =
        measure::make_display_model(pacing.model, monitor_hz).get_scanout_duration();
}

void SceneLog::restart(Duration playback_time) noexcept {
    state_.frame_number = 0;
    state_.race.reset_position();
    state_.wall.reset_position();
    restart_time_ = playback_time;
    resynchronise();
}

void SceneLog::add(const measure::FrameRecord& frame, Time epoch) noexcept {
    const Duration step = clock_.advance_time(frame.delta);
    state_.input_time = frame.input_time.value_or(frame.swap_end_time) - epoch;
    state_.total_step += step;
    state_.scene_time =
        is_synchronised_ ? state_.scene_time + step : state_.input_time - clock_.get_lag();
    // The first frames do not wait, so synchronising to them would leave a permanent offset.
    is_synchronised_ = is_synchronised_ || frame.is_valid();
    state_.elapsed_time =
        ++state_.frame_number == 1 ? 0ns : state_.elapsed_time + frame.get_swap_interval();
    state_.automatic_frame_count =
        state_.frame_number == 1
            ? 0
            : state_.automatic_frame_count +
                  frame.varying_target_fps * pacing::to_seconds(frame.get_swap_interval());
    state_.race.add_frame(std::max(frame.swap_end_time - epoch - restart_time_, 0ns),
                          frame.get_swap_interval(), step);
    state_.wall.add_step(step);
    entries_.push({.state = state_});
    ++total_count_;
    set_newest_frame(frame, epoch);
}

void SceneLog::set_newest_frame(const measure::FrameRecord& frame, Time epoch) noexcept {
    Entry& entry = entries_.back();
    entry.frame = frame;
    entry.frame.shift_by(Time{} - epoch);
    const Duration previous_time =
        entries_.size() > 1 ? entries_[entries_.size() - 2].sort_time : Duration::min();
    entry.sort_time = std::max(frame.get_end_time() - epoch, previous_time);
}

std::size_t SceneLog::compose(Duration time, Scanout& scanout) const noexcept {
    const auto tears_this_scanout = [&](const Entry& entry) {
        if (!entry.frame.scanout_offset) return false;
        const Duration scanout_start = entry.sort_time - *entry.frame.scanout_offset;
        return scanout_start <= time && time < scanout_start + scanout_duration_;
    };
    std::size_t first_tear = entries_.upper_bound(time, &Entry::sort_time);
    while (first_tear > 0 && (entries_[first_tear - 1].frame.is_dropped() ||
                              tears_this_scanout(entries_[first_tear - 1])))
        --first_tear;
    if (first_tear == 0) return 0;
    std::size_t end = first_tear;
    while (end < entries_.size() && tears_this_scanout(entries_[end])) ++end;

    // If there are more tears than slices, they are sampled evenly.
    const std::size_t tear_count = end - first_tear;
    scanout.slice_count = std::min(tear_count + 1, Scanout::max_slice_count);
    scanout.storage[0] = {0, entries_[first_tear - 1].state};
    for (std::size_t index = 1; index < scanout.slice_count; ++index) {
        const Entry& entry =
            entries_[first_tear - 1 +
                     index * tear_count / std::min(tear_count, Scanout::max_slice_count)];
        const double top = pacing::to_seconds(entry.frame.scanout_offset.value_or(0ns)) /
                           pacing::to_seconds(scanout_duration_);
        scanout.storage[index] = {static_cast<float>(top), entry.state};
    }
    return end;
}

}  // namespace lanes
