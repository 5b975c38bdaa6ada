#pragma once

#include "capture/capture_writer.hpp"
#include "lanes/lane_group.hpp"
#include "loop/frame_loop.hpp"

namespace session {

// The resources that all views share.
struct SessionContext {
    pacing::Clock& clock;
    settings::SystemInfo system;
    lanes::LaneOptions lane_options;
    loop::FrameLoop frame_loop{clock};
    std::unique_ptr<capture::CaptureWriter> recorder;
    lanes::RecordingCache lesson_recordings;
    int last_segment_number = 0;
    // The presenter's last report, which initialises the display backend of a new view.
    measure::PlatformState platform_state;
};

}  // namespace session
