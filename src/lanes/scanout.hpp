// What a display shows of a frame stream. Durations that denote a moment are in playback time: from
// the start that all lanes share, without the pauses.
#pragma once

#include <span>

#include "lanes/race.hpp"
#include "lanes/scene_clock.hpp"
#include "lanes/wall.hpp"
#include "measure/frame_record.hpp"
#include "pacing/ring.hpp"

namespace lanes {

// The state of the test patterns, as one frame renders it.
struct SceneState {
    std::int64_t frame_number = 0;  // From 1.
    Duration elapsed_time{};        // From the first frame's swap to this one's.
    Duration total_step{};          // The sum of all steps so far.
    Duration scene_time{};          // The playback time that the frame depicts.
    Duration input_time{};
    // The frames that an automatic rate would have made in `elapsed_time`, and otherwise 0.
    double automatic_frame_count = 0;
    Race race;
    Wall wall;
};

// The part of the image from `top`, a fraction of its height, to the next slice.
struct Slice {
    float top = 0;
    SceneState state;
};

// One scanout: a single frame, or a slice of each frame that tore into it.
struct Scanout {
    static constexpr std::size_t max_slice_count = 16;

    std::array<Slice, max_slice_count> storage{};
    std::size_t slice_count = 1;
    Duration particle_total_step{};  // The `total_step` that the particles have reached.

    std::span<const Slice> get_slices() const noexcept { return {storage.data(), slice_count}; }
    const SceneState& get_newest() const noexcept { return storage[slice_count - 1].state; }
};

// The recent frames of one stream, each with its scene state.
class SceneLog {
public:
    struct Entry {
        measure::FrameRecord frame;  // Shifted, so that Time{} is playback time 0.
        SceneState state;
        Duration sort_time{};  // The frame's end time, made non-decreasing.
    };

    explicit SceneLog(std::size_t capacity) : entries_{capacity} {}

    void configure(const settings::PacingSettings& pacing, double monitor_hz) noexcept;
    // Aligns the next frame's scene time with playback time.
    void resynchronise() noexcept { is_synchronised_ = false; }
    // Also restarts the patterns and the frame number, but keeps the scores.
    void restart(Duration playback_time) noexcept;
    void reset_scores() noexcept {
        state_.race = {};
        state_.wall = {};
    }

    // `epoch` is playback time 0 on the clock of `frame`.
    void add(const measure::FrameRecord& frame, Time epoch) noexcept;
    // Sets the timestamps of the newest entry, and keeps its scene state.
    void set_newest_frame(const measure::FrameRecord& frame, Time epoch) noexcept;
    // Sets `scanout` to the one in progress at `time`. Returns the index after its newest frame.
    std::size_t compose(Duration time, Scanout& scanout) const noexcept;

    const pacing::Ring<Entry>& get_entries() const noexcept { return entries_; }
    const SceneState& get_newest() const noexcept { return state_; }
    // Includes the entries that have been overwritten.
    std::int64_t get_total_count() const noexcept { return total_count_; }

private:
    pacing::Ring<Entry> entries_;
    SceneState state_;
    SceneClock clock_;
    Duration scanout_duration_{1};
    Duration restart_time_{};
    std::int64_t total_count_ = 0;
    bool is_synchronised_ = false;
};

}  // namespace lanes
