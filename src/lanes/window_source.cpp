#include "lanes/window_source.hpp"

namespace lanes {

void WindowSource::configure(Scene& scene, const settings::PacingSettings& pacing,
                             double monitor_hz) noexcept {
    scene.get_log().configure(pacing, monitor_hz);
    scene.get_log().reset_scores();
    scene.get_log().restart(playback_time_);
    is_display_simulated_ = pacing.model.is_enabled();
    input_lag_ = pacing::from_ms(pacing.input_lag_ms);
    time_to_ready_ = {};
    varying_target_fps_ = 0;
    last_display_time_ = {};
}

Duration WindowSource::advance_scene(Scene& scene, Duration delta, Time now,
                                     const measure::SimulatedDisplay* display) noexcept {
    playback_time_ += delta;
    epoch_ = now - playback_time_;
    measure::FrameRecord predicted =
        measure::make_swap_only_record(now + time_to_ready_ - delta, delta);
    predicted.input_time = now - input_lag_;
    predicted.varying_target_fps = varying_target_fps_;

    // With a queue, the scanout is of the frame at its front. Otherwise it is the one at
    // completion.
    std::optional<Duration> scanout_time;
    display_ = is_display_simulated_ && display != nullptr ? std::optional{*display} : std::nullopt;
    if (display_) {
        measure::SimulatedDisplay{*display}.present(predicted.swap_end_time).write_to(predicted);
        const auto& entries = scene.get_log().get_entries();
        if (!display->get_model().has_back_pressure()) {
            scanout_time = playback_time_ + time_to_ready_;
        } else if (const std::size_t front =
                       entries.upper_bound(playback_time_, &SceneLog::Entry::sort_time);
                   last_display_time_ > now && front < entries.size()) {
            scanout_time = entries[front].sort_time;
        }
    }
    if (is_display_simulated_) log_to_correct_ = &scene.get_log();
    const Duration step = scene.advance_with(predicted, epoch_, scanout_time);
    scene.get_simulation().move_particles();
    return step;
}

void WindowSource::push_frame(const measure::FrameRecord& frame) noexcept {
    frame_ = frame;
    varying_target_fps_ = frame.varying_target_fps;
    if (log_to_correct_ == nullptr) return;
    measure::FrameRecord corrected = frame;
    const Time gpu_end_time = frame.is_gpu_pending ? frame.cpu_end_time + gpu_latency_ : Time{};
    if (corrected.is_pending() && display_)
        display_->present(std::max(frame.get_ready_time(), gpu_end_time)).write_to(corrected);
    std::exchange(log_to_correct_, nullptr)->set_newest_frame(corrected, epoch_);
    time_to_ready_ = std::max(frame.swap_start_time, gpu_end_time) - frame.start_time;
    last_display_time_ = corrected.get_end_time();
}

}  // namespace lanes
