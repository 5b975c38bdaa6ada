#pragma once

#include "lanes/scene.hpp"
#include "measure/display_backend.hpp"
#include "measure/frame_source.hpp"

namespace lanes {

// The frames of the window's own loop. Each is drawn before its timestamps are known, so they are
// predicted from the previous frame. Behind a simulated display, the scanout can show older frames:
// those ahead in the queue, or above a tear.
class WindowSource final : public measure::FrameSource {
public:
    // Restarts the patterns of `scene`.
    void configure(Scene& scene, const settings::PacingSettings& pacing,
                   double monitor_hz) noexcept;
    // Call in the frame's update. `display` is the simulated display that will receive the frame,
    // or null. Returns the simulation step.
    Duration advance_scene(Scene& scene, Duration delta, Time now,
                           const measure::SimulatedDisplay* display) noexcept;
    // Call after the swap.
    void push_frame(const measure::FrameRecord& frame) noexcept;
    void report_gpu(const measure::GpuReport& report) noexcept {
        gpu_latency_ = report.end_time - report.submit_time;
    }

    std::optional<measure::FrameRecord> read_frame(Time) noexcept override {
        return std::exchange(frame_, {});
    }

    Duration get_playback_time() const noexcept { return playback_time_; }

private:
    std::optional<measure::FrameRecord> frame_;
    SceneLog* log_to_correct_ = nullptr;                // Its newest entry is a prediction.
    std::optional<measure::SimulatedDisplay> display_;  // As it was before that frame.
    Duration playback_time_{};
    Duration input_lag_{};
    // From the start of the last frame until it was swapped and, by prediction, complete.
    Duration time_to_ready_{};
    Duration gpu_latency_{};  // From submission to completion, of the newest reported frame.
    double varying_target_fps_ = 0;
    Time last_display_time_;
    Time epoch_;
    bool is_display_simulated_ = false;
};

}  // namespace lanes
