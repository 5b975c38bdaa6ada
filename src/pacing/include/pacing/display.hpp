// What a limiter can be told about the GPU and the display, as plain values. pacefire::display gets
// them for a GLFW window; any other engine can fill them in from its own swap chain.
#pragma once

#include "pacing/clock.hpp"

namespace pacing {

struct Display {
    /// 0 if unknown. To lock it must be exact: 59.94, not 59 or 60.
    double refresh_hz = 0;
    /// When any recent refresh was, on the limiter's clock. Empty while there is no steady grid.
    std::optional<Time> refresh;
    /// Whether swaps really wait for a refresh.
    bool vsync = false;
    /// Whether refreshes follow the frames. `refresh_hz` is then the maximum rate.
    bool variable_refresh = false;
    /// The refreshes that a compositor adds after the one at which it takes a frame. They are
    /// included in Outcome::shown.
    int composition_refresh_count = 0;
    /// Whether `refresh` will expire unless swaps block, for a source that sees refreshes only in
    /// those waits. The lock then starts frames at once, until this is false again.
    bool needs_blocking_swaps = false;
};

/// Where knowledge of the display comes from.
enum class Source : std::uint8_t {
    unknown,
    estimated,  ///< Inferred from where the driver blocks, or from the refresh phase.
    measured,   ///< Reported by the compositor or the driver.
};

/// Whether swaps wait for a refresh. It is inferred, because drivers override the swap interval
/// and no call reads it back.
enum class VsyncState : std::uint8_t {
    unknown,  ///< No evidence yet, or the frame rate is too low to give any.
    inactive,
    active,
};

/// When the GPU finished a frame. It is known only some frames after the submission.
struct GpuTiming {
    std::uint64_t frame = 0;  ///< Its Tick::frame.
    Time submit_time;         ///< When the CPU flushed the frame's last command.
    Time end_time;            ///< When the GPU finished that command, on the limiter's clock.
};

/// What became of a frame. It is known only some frames after the swap.
struct Outcome {
    std::uint64_t frame = 0;    ///< Its Tick::frame.
    std::optional<Time> shown;  ///< Empty if it never reached the screen.
    bool torn = false;          ///< It replaced the previous frame during scanout.
};

/// The cap that keeps a variable-refresh display inside its range: 138.24 at 144 Hz. Use it with
/// Deadlines::variable_refresh.
constexpr double variable_refresh_cap(double highest_hz) noexcept {
    return highest_hz - highest_hz * highest_hz / 3600;
}

/// Refreshes at even intervals.
struct Grid {
    Time origin;
    double period_s = 1;

    Duration period() const noexcept { return from_seconds(period_s); }
    double periods_in(Duration span) const noexcept { return to_seconds(span) / period_s; }
    Time nearest(Time time) const noexcept { return at(std::round(periods_in(time - origin))); }
    Time first_after(Time time) const noexcept {
        return at(std::floor(periods_in(time - origin)) + 1);
    }
    Time at(double number) const noexcept { return origin + from_seconds(number * period_s); }
};

}  // namespace pacing
