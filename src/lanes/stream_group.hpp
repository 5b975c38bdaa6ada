#pragma once

#include "lanes/frame_stream.hpp"

namespace lanes {

// The frame streams whose scenes a view draws: the window's own, or the lanes.
class StreamGroup {
public:
    StreamGroup() = default;
    StreamGroup(const StreamGroup&) = delete;
    StreamGroup& operator=(const StreamGroup&) = delete;
    virtual ~StreamGroup() = default;

    virtual std::span<FrameStream> get_streams() noexcept = 0;
    virtual std::span<const FrameStream> get_streams() const noexcept = 0;
    virtual const settings::PacingSettings& get_pacing(std::size_t index) const noexcept = 0;
    // From 1, or 0 for the window's stream.
    virtual int get_lane_number(std::size_t index) const noexcept = 0;
    // The playback time of the newest input that a scanout can contain.
    virtual Duration get_latest_input_time() const noexcept = 0;

    // Applies the settings that need no restart, such as the scene.
    virtual void configure(const settings::Settings& settings) = 0;
    // Call in the update of each window frame, with its `delta`. While `is_paused`, scenes and
    // replays stop, and threads continue. Returns that frame's own simulation step.
    virtual Duration advance(Time now, Duration delta, bool is_paused) noexcept = 0;
    virtual void request_hitch() noexcept = 0;
};

}  // namespace lanes
