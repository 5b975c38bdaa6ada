// Detects a frame rate cap or vsync from frame times alone.
#pragma once

#include <deque>
#include <optional>

#include "pacing/clock.hpp"

namespace capture {

struct RateLimit {
    double fps = 0;
    // The fraction of the frames that ran at `fps`, or at a divisor of it as under vsync.
    double frame_fraction = 0;
};

inline constexpr std::size_t min_detection_frame_count = 30;

// A limit makes frame times accumulate at the period of a rate that a person chose: an integer, or
// a display's. A steady game at any other rate is not reported. Intervals of 0 are ignored.
// If `is_vsync_requested`, a steady average at a display's rate is enough, whatever the jitter.
std::optional<RateLimit> detect_rate_limit(const std::deque<pacing::Duration>& intervals,
                                           bool is_vsync_requested = false);

}  // namespace capture
