#pragma once

#include "gl_calls.hpp"
#include "platform.hpp"

namespace display {

// The queries that X11Platform makes through Xlib and GLX. The tests script them.
class X11Server {
public:
    virtual ~X11Server() = default;

    // Whether the context is a GLX one with GLX_OML_sync_control. Mesa has it, and NVIDIA does not.
    virtual bool has_sync_control() noexcept = 0;
    virtual bool is_xwayland() noexcept = 0;
    // Whether the selection _NET_WM_CM_S<screen> has an owner.
    virtual bool has_compositor() noexcept = 0;
    // Whether the window is drawn to an off-screen pixmap. Empty if the server cannot be asked.
    virtual std::optional<bool> is_window_redirected() noexcept = 0;
};

// Present feedback from GLX_OML_sync_control where the driver has it, and the compositor's delay.
class X11Platform final : public Platform {
public:
    X11Platform(const pacing_window& window, pacing::Clock& clock,
                std::unique_ptr<X11Server> server) noexcept;

    pacing::Source get_feedback_source() const noexcept override;
    void poll_monitor(PresentTracker& tracker) noexcept override;
    double query_refresh_hz() noexcept override;
    void swap_buffers(std::uint64_t swap_id) noexcept override;
    void poll_feedback(PresentTracker& tracker) noexcept override;

private:
    struct Counters {
        std::int64_t time_us = 0;
        std::int64_t refresh_count = 0;
        std::int64_t swap_count = 0;

        // Mesa uses CLOCK_MONOTONIC, like the limiter. The tracker rejects another clock's times.
        Time get_time() const noexcept { return Time{std::chrono::microseconds{time_us}}; }
    };

    // Zink has the extension, but its swap count stays at 0.
    enum class SwapCountState : std::uint8_t { untested, advancing, stuck };

    using Drawable = unsigned long;
    using CounterPointer = std::int64_t*;

    GlProcAddress load(const char* name) const noexcept {
        return {get_window().get_proc_address, name};
    }
    bool read_counters(Counters& counters) const noexcept;
    bool wait_for_swap(std::int64_t swap_count, Counters& counters) const noexcept;
    void update_swap_count_state(bool has_advanced, PresentTracker& tracker) noexcept;

    pacing::Clock& clock_;
    std::unique_ptr<X11Server> server_;
    bool has_sync_control_ = server_->has_sync_control();
    bool is_xwayland_ = server_->is_xwayland();
    SwapCountState swap_count_state_ = SwapCountState::untested;
    int (*get_rate_)(void*, Drawable, std::int32_t*, std::int32_t*) = nullptr;
    int (*get_counters_)(void*, Drawable, CounterPointer, CounterPointer, CounterPointer) = nullptr;
    int (*wait_for_swap_)(void*, Drawable, std::int64_t, CounterPointer, CounterPointer,
                          CounterPointer) = nullptr;
    Drawable drawable_ = 0;
    std::optional<Time> first_swap_time_;
    std::int64_t swap_count_offset_ = 0;
    std::int64_t submitted_swap_count_ = 0;
    std::int64_t reported_swap_count_ = 0;
};

}  // namespace display
