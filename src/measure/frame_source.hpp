#pragma once

#include "measure/frame_record.hpp"

namespace measure {

// Supplies frames in order: from the window's loop, a lane's thread, a recording or a log.
class FrameSource {
public:
    FrameSource() = default;
    FrameSource(const FrameSource&) = delete;
    FrameSource& operator=(const FrameSource&) = delete;
    virtual ~FrameSource() = default;

    // Returns the next frame, if its swap ended by `time`.
    virtual std::optional<FrameRecord> read_frame(Time time) noexcept = 0;

    // Replayed frames are plotted, but neither counted nor recorded a second time.
    virtual bool is_replay() const noexcept { return false; }
    // Moves a replay's timeline, so that its next frame begins at `time`.
    virtual void skip_to(Time /*time*/) noexcept {}
};

}  // namespace measure
