#pragma once

#include <array>

#include "settings/settings.hpp"

namespace loop {

using pacing::Duration;

// Whether a loop with no GPU of its own must model one.
inline bool has_gpu_load(const settings::PacingSettings& pacing) noexcept {
    const auto& profile = pacing.load_file.get_profile();
    return pacing.gpu_load_ms > 0 || (profile && profile->mean.gpu_time > Duration{});
}

// Plays a log's costs in a loop. Each is its frame's total, so the load that it asks for is what
// remains after the frame's own work. Work that follows the load is predicted from recent frames.
class LoggedLoad {
public:
    // Starts at the first frame. `profile` may be null, for no load.
    void restart(std::shared_ptr<const settings::LoadProfile> profile) noexcept;
    bool is_active() const noexcept { return profile_ != nullptr; }
    // `simulated` is the load from the other settings, which adds to the log's.
    void begin_frame(std::uint64_t frame_id, settings::FrameCost simulated) noexcept;

    // The CPU time that the frame must have used before its first draw, and before its submission.
    Duration get_cpu_time_before_draw() const noexcept;
    Duration get_cpu_time_before_submit() const noexcept;
    // The GPU work to add to the frame, and the GPU time that it is then expected to take.
    Duration get_gpu_load() const noexcept { return get_current_frame().gpu_load; }
    Duration predict_gpu_time() const noexcept { return own_gpu_time_ + get_gpu_load(); }

    void record_cpu_times(Duration draw_time, Duration submit_time, Duration cpu_time) noexcept;
    void record_gpu_time(std::uint64_t frame_id, Duration gpu_time) noexcept;
    // The recent mean by which frames cost more than the log's, because of their own work.
    const settings::FrameCost& get_excess() const noexcept { return excess_; }

private:
    struct Frame {
        std::uint64_t id = 0;
        settings::FrameCost total;
        Duration gpu_load{};
    };

    const Frame& get_current_frame() const noexcept { return frames_[frame_id_ % frames_.size()]; }

    std::shared_ptr<const settings::LoadProfile> profile_;
    std::size_t next_index_ = 0;
    std::uint64_t frame_id_ = 0;
    std::array<Frame, 16> frames_{};  // By id, until their GPU times are reported.
    std::int64_t cpu_sample_count_ = 0;
    std::int64_t gpu_sample_count_ = 0;
    // Moving averages.
    Duration own_draw_time_{};
    Duration own_submit_time_{};
    Duration own_gpu_time_{};
    settings::FrameCost excess_;
};

}  // namespace loop
