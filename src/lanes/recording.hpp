// Lanes that are recorded one at a time, and then replayed together.
#pragma once

#include <deque>
#include <memory>

#include "measure/frame_source.hpp"

namespace lanes {

using pacing::Duration;
using pacing::Time;

inline constexpr Duration default_recording_duration = std::chrono::seconds{3};

// The last three fields keep the frames in phase with their display on every loop.
struct Recording {
    std::vector<measure::FrameRecord> frames;
    std::size_t looped_frame_count = 0;  // The frames after these count only in the statistics.
    Duration phase_offset{};             // From a refresh to the start of the first frame.
    Duration loop_gap{};                 // Between the last looped frame and the first.

    Duration get_loop_duration() const noexcept {
        return frames[looped_frame_count - 1].swap_end_time -
               frames.front().previous_swap_end_time + loop_gap;
    }
};

// Makes the loop a whole number of refreshes long. `start_time` is when the lane started.
Recording trim_for_looping(std::vector<measure::FrameRecord> frames, Time start_time,
                           Duration refresh_period);

// Replays a recording in a loop.
class RecordingSource final : public measure::FrameSource {
public:
    RecordingSource(std::shared_ptr<const Recording> recording, Time start_time) noexcept
        : recording_{std::move(recording)}, time_{start_time} {}

    std::optional<measure::FrameRecord> read_frame(Time time) noexcept override;
    bool is_replay() const noexcept override { return true; }
    void skip_to(Time time) noexcept override { time_ = time; }

private:
    std::shared_ptr<const Recording> recording_;
    std::size_t next_index_ = 0;
    Time time_;
};

// Keeps the most recent recordings, so that going back a step in a lesson is immediate.
class RecordingCache {
public:
    struct Key {
        settings::PacingSettings pacing;
        double monitor_hz = 0;
        std::uint32_t seed = 0;

        bool operator==(const Key&) const = default;
    };

    // Null if there is none.
    std::shared_ptr<const Recording> find(const Key& key) const;
    void insert(const Key& key, std::shared_ptr<const Recording> recording);
    void clear() noexcept { entries_.clear(); }

private:
    using Entry = std::pair<Key, std::shared_ptr<const Recording>>;

    std::deque<Entry> entries_;
};

}  // namespace lanes
