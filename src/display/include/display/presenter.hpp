// Swaps an OpenGL window's buffers, times each frame on the GPU, and measures or estimates when it
// is displayed.
//
//     display::Presenter presenter{window};  // Turns vsync on.
//     pacing::Limiter limiter{60, {.refresh_divisor = 1}};  // 60 if the rate is unknown.
//     while (running) {
//         const auto tick = limiter.begin_frame();
//         glfwPollEvents(); update(tick.delta); draw();
//         presenter.present(limiter);  // Replaces glfwSwapBuffers().
//     }
//
// That `window` is GLFW's. For SDL, pass pacing_make_sdl_window(window) from display/sdl.h, and for
// any other library a pacing_window.
//
// Use it on the main thread, with the window's OpenGL context current, and destroy it before the
// window. Every swap must go through it. Times are those of pacing::make_system_clock().
#pragma once

#include "display/window.h"
#include "pacing/frame_report.hpp"
#include "pacing/limiter.hpp"

struct GLFWmonitor;
struct GLFWwindow;

namespace display {

/// One frame's time on the GPU.
struct GpuFrame {
    pacing::GpuTiming timing;  ///< The argument for Limiter::report_gpu_timing().
    /// When the GPU began the frame. Without Presenter::begin_drawing(), work that the GPU did
    /// before the frame's submission is left out.
    pacing::Time start_time;

    /// This includes any time in the middle of the frame for which the GPU waited for commands.
    pacing::Duration get_busy_time() const noexcept { return timing.end_time - start_time; }
};

class Presenter {
public:
    /// This constructor and monitor() are in pacefire::display. The rest is also in
    /// pacefire::presenter, which does not need GLFW.
    explicit Presenter(GLFWwindow* window, int swap_interval = 1);
    /// Copies `window`. Throws std::invalid_argument if a required callback is null, or aborts in
    /// a build without exceptions.
    explicit Presenter(const pacing_window& window, int swap_interval = 1);
    Presenter(const Presenter&) = delete;
    Presenter& operator=(const Presenter&) = delete;
    ~Presenter();

    /// Calls end_drawing() and limiter.end_frame(), and then present_now(). The GPU works on this
    /// frame while the CPU starts the next. It waits for the GPU only as swap_buffers() says: with
    /// vsync, without present feedback, and while a whole frame fits the interval.
    void present(pacing::Limiter& limiter) noexcept;
    /// Swaps, and passes the GPU timings, the outcomes and the display timing to `limiter`. Call it
    /// directly in a loop that uses wait() instead of begin_frame().
    void present_now(pacing::Limiter& limiter) noexcept;
    /// Optional. Call it before the frame's first draw to the window, since it clears one pixel,
    /// and pass the result to Limiter::report_back_buffer_wait(). It returns the time for which the
    /// driver blocked until a back buffer was free, which would otherwise look like CPU time.
    pacing::Duration acquire_back_buffer() noexcept;
    /// Removes and returns the oldest complete report of a frame that went through present() or
    /// present_now(). Reports are in order and a few frames late. The newest 1024 are kept.
    std::optional<pacing::FrameReport> take_frame_report() noexcept;

    /// Replaces the window library's call, and resets get_vsync_state() to unknown.
    void set_swap_interval(int interval) noexcept;
    /// States that the monitor has variable refresh. It is used only where neither the platform nor
    /// the timing tells. present() states it for a limiter with Deadlines::variable_refresh.
    void assume_variable_refresh(bool is_assumed) noexcept;
    /// Whether vsync is in effect, inferred from about the last 0.2 s of swaps. It is inactive if
    /// swaps outrun the refresh rate (60 Hz if unknown) or frames tear. It is active if swaps block
    /// until refreshes, or if vsync is requested and frames are displayed at refreshes. Otherwise,
    /// as under a low cap without present feedback, it is unknown.
    pacing::VsyncState get_vsync_state() const noexcept;
    /// The monitor's refresh rate, or empty if unknown. Measurement noise does not change it.
    std::optional<double> refresh_hz() const noexcept;
    /// The monitor that a GLFW window is on, or null.
    GLFWmonitor* monitor() const noexcept;
    /// Whether the compositor has stopped requesting frames, as on Wayland for a hidden window.
    bool hidden() noexcept;

    // The steps of present(), for a loop that times them itself. `frame` is the Tick::frame that
    // identifies the frame's GPU timing and its outcome.

    /// Optional. Call it before the frame's first GL command, to measure GpuFrame::start_time.
    void begin_drawing() noexcept;
    /// Marks the end of the frame's GL commands and flushes them. It does not wait.
    void end_drawing(std::uint64_t frame) noexcept;
    /// Swaps. Unless `needs_overlap` (see pacing::Status), it then waits for the next back buffer,
    /// and on a driver without present feedback for the GPU, since only those waits reveal the
    /// refresh phase. Returns whether it waited: if so, call Limiter::report_back_buffer_wait({}).
    bool swap_buffers(std::uint64_t frame, bool needs_overlap) noexcept;
    /// Swaps for a serial loop that has called glFinish(). It includes any wait for vsync.
    void swap(std::uint64_t frame) noexcept;
    /// Removes and returns the oldest GPU timing, without waiting. Take these before the outcomes.
    std::optional<GpuFrame> take_gpu_frame() noexcept;
    /// Whether the context has working timestamp queries. Without them there are no GPU timings.
    bool has_gpu_timing() const noexcept;
    /// The argument for Limiter::set_display(). Its `vsync` is true from the request until
    /// get_vsync_state() becomes inactive, and again after a run of synchronized swaps.
    pacing::Display timing() const noexcept;
    /// The source of the outcomes. No outcomes are produced while it is unknown.
    pacing::Source source() const noexcept;
    /// Removes and returns the oldest outcome. A frame swapped as the source changes may get none.
    std::optional<pacing::Outcome> take_outcome() noexcept;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace display
