#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "pacing/clock.hpp"

namespace measure {

// Compares each frame with a moving average, so that a slow scene is not one long stutter.
class StutterCounter {
public:
    static constexpr const char* definition =
        "A stutter is a frame over twice as long as the mean of the 20 before it, and over 4 ms "
        "longer.";

    void add(pacing::Duration interval) noexcept {
        const std::int64_t window_size = std::min<std::int64_t>(frame_count_, std::ssize(window_));
        const pacing::Duration scaled = interval * window_size;
        if (scaled > 2 * window_sum_ &&
            scaled > window_sum_ + std::chrono::milliseconds{4} * window_size)
            ++stutter_count_;
        window_sum_ +=
            interval - std::exchange(window_[frame_count_++ % std::ssize(window_)], interval);
    }
    std::int64_t get_count() const noexcept { return stutter_count_; }

private:
    std::array<pacing::Duration, 20> window_{};
    pacing::Duration window_sum_{};
    std::int64_t frame_count_ = 0;
    std::int64_t stutter_count_ = 0;
};

}  // namespace measure
