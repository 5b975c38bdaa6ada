#pragma once

#include "pacing/display.hpp"

namespace pacing {

/// One frame's times on the CPU, the GPU and the display. display::Presenter produces them.
struct FrameReport {
    std::uint64_t frame = 0;  ///< Its Tick::frame.
    Duration frame_time{};    ///< From the previous frame's swap to this frame's.
    Duration cpu_time{};  ///< From its tick to its submission, less a measured back buffer wait.
    std::optional<Duration> gpu_time;  ///< Empty without timestamp queries.
    /// From its tick, after which the loop reads input, to the start of its scanout. Empty if the
    /// frame was dropped or `display_source` is unknown.
    std::optional<Duration> latency;
    /// The refreshes that repeated the previous frame because this one had not arrived. Those that
    /// the cap or the swap interval implies are not counted, and variable refresh has none.
    int repeat_count = 0;
    bool is_dropped = false;                  ///< It never reached the screen.
    Source display_source = Source::unknown;  ///< That of the last three fields.
};

}  // namespace pacing
