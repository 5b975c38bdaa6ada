// Finds a loading screen or a pause in a log.
#pragma once

#include "capture/log.hpp"

namespace capture {

// Consecutive frames that are far slower than the log's median frame.
struct SlowRun {
    std::size_t first_index = 0;  // Among the presented frames.
    std::size_t frame_count = 0;
    Duration start_offset{};  // From the start of the log.
    Duration end_offset{};

    Duration get_duration() const noexcept { return end_offset - start_offset; }
    // One sentence.
    std::string describe() const;
};

// Returns the longest run that lasts 1 s or more and has under half of the frames.
std::optional<SlowRun> find_slow_run(const Stream& stream);

}  // namespace capture
