// A frame limiter.
//
//     pacing::Limiter limiter{60.0};
//     while (running) {
//         const auto tick = limiter.wait();
//         update(tick.delta);
//         draw();
//     }
//
// For even swaps and fresh input at once, replace wait() with a pair of calls:
//
//     const auto tick = limiter.begin_frame();
//     read_input(); update(tick.delta); draw(); glFlush();
//     limiter.end_frame();
//     swap_buffers();
//
// Given the display's timing, that pair locks to it: see set_display(). Given the GPU's completion
// times, it overlaps CPU and GPU work and keeps the GPU's queue empty: see report_gpu_timing().
//
// Waiting never allocates, throws or touches global state, and leaves the thread as it found it.
// Use a limiter from one thread at a time; only wake() is for others.
#pragma once

#include "pacing/display.hpp"

namespace pacing {

inline constexpr double min_fps = 0.001;
inline constexpr double max_fps = 1e6;

/// A target of 0 means no cap.
constexpr bool is_valid_target(double fps) noexcept {
    return fps == 0 || (fps >= min_fps && fps <= max_fps);
}

enum class Mode : std::uint8_t {
    off,      ///< Never waits.
    delay,    ///< Classic: sleeps 1000 / fps - elapsed, in whole milliseconds. 60 runs near 62.5.
    sleep,    ///< One sleep to the deadline. The right mean; each frame is as late as the timer.
    spin,     ///< Busy-waits to the deadline. Exact, and takes a core.
    hybrid,   ///< Classic: sleeps whole milliseconds less a margin, then spins.
    precise,  ///< Sleeps in stages, then spins for a short, learned margin.
};

/// How `sleep`, `spin` and `precise` place deadlines. The classic modes are always relative.
enum class Deadlines : std::uint8_t {
    /// A fixed grid. A late frame is released at once, and the frames after it return to the grid
    /// if it was late by at most one period or 10 ms, whichever is longer. A longer stall, or
    /// running late for a quarter of a second, starts a new grid instead of a burst.
    absolute,
    /// One period after the last wait ended, so every oversleep is lost time. For teaching.
    relative,
    /// A fixed grid that repays any stall with a burst of frames. For teaching.
    catch_up,
    /// Never faster than the target: a late frame is not made up for. A variable-refresh display
    /// falls back to vsync or tearing on any interval that is too short.
    variable_refresh,
};

struct Options {
    Mode mode = Mode::precise;
    Deadlines deadlines = Deadlines::absolute;
    /// How long before the deadline `hybrid` stops sleeping.
    Duration hybrid_margin = std::chrono::milliseconds{2};
    /// Lets waits apply the mode's Tuning (see clock.hpp): prompt_wake for `precise`, fine_timer
    /// for the other modes that sleep. reset(), a change of options and destruction undo it.
    bool tune_thread = true;
    /// If not 0, the target is the refresh rate divided by this, once set_display() has given one.
    int refresh_divisor = 0;
    /// The fraction of frames that may be slower than begin_frame() plans for. A higher value gives
    /// lower latency and more late frames. It is clamped to the range 0.00001 to 0.1.
    double target_miss_rate = 0.002;
    /// Uses the highest refresh divisor that the load sustains, or with Deadlines::variable_refresh
    /// or Display::variable_refresh the highest steady cap. The target and refresh_divisor set the
    /// maximum rate. It needs a refresh rate from set_display(), or with variable refresh a target.
    bool automatic_rate = false;

    bool operator==(const Options& other) const noexcept {
        return mode == other.mode && deadlines == other.deadlines &&
               hybrid_margin == other.hybrid_margin && tune_thread == other.tune_thread &&
               refresh_divisor == other.refresh_divisor &&
               target_miss_rate == other.target_miss_rate && automatic_rate == other.automatic_rate;
    }
    bool operator!=(const Options& other) const noexcept { return !(*this == other); }
};

/// What one wait did. From `began` to `sleep_ended` it slept, and from there to `ended` it spun.
struct Wait {
    Time began;
    Time sleep_ended;
    Time deadline;
    Time ended;
    bool missed = false;     ///< The frame's deadline had passed before the wait began.
    bool cancelled = false;  ///< wake() or a custom Clock cut the wait short.
};

struct Tick {
    /// Time since the previous tick, or one period for the first. It is not clamped after a stall:
    /// Timestep does that.
    Duration delta{};
    Wait wait;
    /// Set once for each late frame, up to a few ticks after that frame. Where vsync sets the pace,
    /// a frame is late if the display repeated its predecessor or dropped it. On a variable-refresh
    /// display, it is late if its interval was over 1.5 times the median. Otherwise it is late if
    /// it was released over a sixteenth of a period after its deadline.
    bool late = false;
    /// Counts from 1 and never starts again. Outcomes name frames by it.
    std::uint64_t frame = 0;
    /// While locked to the display, the refresh that this frame is for. `delta` is then a whole
    /// number of refreshes.
    std::optional<Time> show_at;
};

/// Whether the limiter is locked to the display, and if not, why.
enum class LockStatus : std::uint8_t {
    locked,
    no_frame_pair,          ///< The loop calls wait(), or no frame has begun.
    unsupported_mode,       ///< Only Mode::precise locks.
    unsupported_deadlines,  ///< Only Deadlines::absolute locks.
    no_refresh_rate,        ///< set_display() has not given a rate.
    vsync_off,              ///< Vsync is not in effect, and no refresh divisor is set.
    not_a_refresh_divisor,  ///< The target is not the refresh rate divided by an integer.
    no_refresh_phase,       ///< The display has no steady grid, or it is not known yet.
    overloaded,             ///< The CPU or the GPU takes longer than the frame interval.
    variable_refresh,       ///< Refreshes follow the frames, so there is nothing to lock to.
};

/// A short explanation for a HUD or a log, such as "vsync is off".
const char* get_description(LockStatus status) noexcept;

/// The limiter's state at the newest tick.
struct Status {
    LockStatus lock = LockStatus::no_frame_pair;
    double target_fps = 0;    ///< The cap in force, after any divisor or automatic rate. 0 is none.
    int refresh_divisor = 0;  ///< The divisor in force, or 0 if the cap is not set by one.
    Duration cpu_time{};      ///< A typical frame's, from the tick to its submission.
    Duration gpu_time{};      ///< A typical frame's, after its submission. 0 if not reported.
    /// Whether a frame may have to start before its predecessor is displayed. If not, waiting for
    /// the back buffer directly after the swap costs nothing.
    bool needs_overlap = false;
};

class Limiter {
public:
    /// Throws std::invalid_argument unless is_valid_target(fps). Built without exceptions, it takes
    /// such a target as no cap, and set_target() ignores it.
    explicit Limiter(double fps, const Options& options = {});
    /// `clock` must outlive the limiter.
    Limiter(double fps, const Options& options, Clock& clock);
    Limiter(Limiter&&) noexcept;
    Limiter& operator=(Limiter&&) noexcept;
    ~Limiter();

    /// Waits for the next frame's deadline. The first call returns at once and starts the grid.
    Tick wait() noexcept;

    /// Waits until the next deadline is just far enough away for a frame's work, as predicted from
    /// recent frames. `delta` runs between the times at which frames are due to be shown.
    /// The classic modes keep their one wait: `delay` waits here, and `hybrid` in end_frame().
    Tick begin_frame() noexcept;
    /// Waits until the frame may be swapped. Flush the frame's GPU commands first. A program that
    /// does not call report_gpu_timing() can wait for the GPU first, so that its time is counted.
    Wait end_frame() noexcept;

    /// Call it each frame. With vsync, a `precise` pair then starts each frame just in time for a
    /// refresh, if the target is the refresh rate over an integer, or above it. With no steady grid
    /// it leaves such a target to vsync. With no vsync, a refresh_divisor holds its phase.
    void set_display(const Display& display) noexcept;
    /// Teaches the lock a compositor's lead, and lets it drain a queue that a late frame has
    /// filled.
    void report(const Outcome& outcome) noexcept;
    /// Call it for each frame, in order, and before that frame's outcome. With vsync, frames then
    /// start early enough for both stages. Without it, `sleep`, `spin` and `precise` delay a
    /// GPU-bound frame until its commands will not wait in the GPU's queue, with or without a cap.
    /// A time over 60 s old or 1 s ahead is taken to be on another clock, and is ignored.
    void report_gpu_timing(const GpuTiming& timing) noexcept;
    /// Excludes a wait for the back buffer from the current frame's CPU time. Any call, even with a
    /// `duration` of 0, states that the frame has no other such wait. Between end_frame() and
    /// begin_frame() it states that for the next frame, and `duration` is ignored.
    void report_back_buffer_wait(Duration duration) noexcept;

    /// From any thread: ends the current wait, or else the next, and starts a new grid. In the pair
    /// that frame is not held at its end either.
    void wake() noexcept;

    /// Takes effect with the next tick, with no burst or stall. Throws as the constructor does.
    void set_target(double fps);
    void set_options(const Options& options) noexcept;
    /// Discards the measured CPU and GPU times, as when a new scene is lighter than the last.
    void forget_work() noexcept;
    /// Forgets the grid and all that was learned, as if no frame had run. Call it after a pause.
    void reset() noexcept;

    /// The newest tick's.
    std::uint64_t frame() const noexcept;
    /// What the last wait() or begin_frame() returned.
    const Tick& get_last_tick() const noexcept;
    double target() const noexcept;
    const Options& options() const noexcept;
    Status get_status() const noexcept;

private:
    // Hidden, since what `precise` learns takes kilobytes and changes between releases.
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace pacing
