// The tunable constants of the window systems.
#pragma once

#include "tunables.hpp"

namespace display::tunables {

// X11 compositors and Windows' DWM compose a frame in the refresh after the one that delivers it.
inline constexpr int composition_refresh_count = 1;
// A working driver completes its first swap within a few refreshes. This is under feedback_timeout,
// after which the tracker would also ignore the driver's refresh times.
inline constexpr Duration swap_count_timeout = Milliseconds{200};
// A Wayland compositor can fall back to its own clock for single frames. The source and the
// variable refresh state change after this many consecutive frames.
inline constexpr int wayland_state_change_frame_count = 8;
// A delayed commit stays this fraction of a refresh period clear of the compositor's deadlines. It
// exceeds the jitter of a compositor's timer.
inline constexpr double swap_interval_margin_fraction = 0.125;

}  // namespace display::tunables
