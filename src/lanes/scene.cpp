#include "lanes/scene.hpp"

namespace lanes {

std::int64_t Scene::advance_to(Duration playback_time) noexcept {
    const std::int64_t previous_number = scanout_.get_newest().frame_number;
    const auto end = static_cast<std::int64_t>(log_.compose(playback_time, scanout_));
    const std::int64_t offset = get_log_offset();
    for (simulated_count_ = std::max(simulated_count_, offset); simulated_count_ < offset + end;
         ++simulated_count_) {
        const SceneLog::Entry& entry = log_.get_entries()[simulated_count_ - offset];
        simulation_.advance_time(entry.frame.delta);
        scanout_.particle_total_step = entry.state.total_step;
    }
    return std::ranges::count_if(scanout_.get_slices(), [&](const Slice& slice) {
        return slice.state.frame_number > previous_number;
    });
}

void Scene::rewind_to(Duration playback_time) noexcept {
    simulated_count_ =
        get_log_offset() + static_cast<std::int64_t>(log_.compose(playback_time, scanout_));
    scanout_.particle_total_step = scanout_.get_newest().total_step;
}

Duration Scene::advance_with(const measure::FrameRecord& frame, Time epoch,
                             std::optional<Duration> playback_time) noexcept {
    log_.add(frame, epoch);
    scanout_.storage[0] = {0, log_.get_newest()};
    scanout_.slice_count = 1;
    scanout_.particle_total_step = log_.get_newest().total_step;
    if (playback_time) log_.compose(*playback_time, scanout_);
    return simulation_.advance_time(frame.delta);
}

}  // namespace lanes
