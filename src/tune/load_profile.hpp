// The frame costs that are tuned for: a log's, or a stream's recent ones.
#pragma once

#include "capture/frame_costs.hpp"
#include "measure/frame_record.hpp"
#include "pacing/ring.hpp"

namespace tune {

using pacing::Duration;
using settings::FrameCost;
using SharedProfile = std::shared_ptr<const settings::LoadProfile>;

// With fewer, 1% is under three frames, so a shorter load is played several times.
inline constexpr std::int64_t min_measured_frame_count = 300;
// A view's excess over its log is within the noise of the measurement if it is less.
inline constexpr Duration min_reported_excess = std::chrono::microseconds{250};

// The time of the slower stage, which limits the frame rate because the stages overlap.
inline Duration get_bottleneck_time(const FrameCost& cost) noexcept {
    return std::max(cost.cpu_time, cost.gpu_time);
}

// Sentences on what was left out of the log, corrected or assumed, and on its length.
std::vector<std::string> list_load_notes(const capture::FrameCosts& costs);

// `frames` must not be empty.
SharedProfile make_load_profile(std::vector<FrameCost> frames, std::string warning = {});
SharedProfile make_load_profile(const capture::FrameCosts& costs);
// The load that a stream runs when it plays `log`: with the simulated load of `pacing`, and with
// `excess` added to each frame. Hitches are spaced for frames of at least `min_frame_time`.
SharedProfile add_simulated_load(const settings::LoadProfile& log,
                                 const settings::PacingSettings& pacing, const FrameCost& excess,
                                 Duration min_frame_time);

// The costs of a stream's newest frames. Only construction and make_profile() allocate.
class RecentCosts {
public:
    // If `is_software_rendered`, the GPU's work and the swap occupy the loop's thread.
    void add(const measure::FrameRecord& frame, bool is_software_rendered) noexcept;
    void clear() noexcept { frames_.clear(); }
    std::size_t size() const noexcept { return frames_.size(); }

    // As LoadProfile::p99_work_time. Empty if there are no frames.
    std::optional<Duration> compute_p99_work_time() const noexcept;
    // There must be a frame.
    SharedProfile make_profile() const;

private:
    static constexpr std::size_t capacity = 2048;

    pacing::Ring<FrameCost> frames_{capacity};
};

}  // namespace tune
