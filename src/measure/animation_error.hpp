#pragma once

#include "measure/frame_record.hpp"

namespace measure {

// Animation error is the simulated time between two displayed frames minus the time between their
// display times. The steps of dropped frames count towards the next displayed frame.
class AnimationErrorTracker {
public:
    // Call for every frame in order, once its other display fields are set.
    std::optional<Duration> add(const FrameRecord& frame) noexcept {
        accumulated_step_ += frame.step;
        if (!frame.display_time) return {};
        const Duration step = std::exchange(accumulated_step_, {});
        const auto interval = frame.get_interval(IntervalType::displayed);
        return interval ? std::optional{step - *interval} : std::nullopt;
    }

private:
    Duration accumulated_step_{};
};

}  // namespace measure
