#pragma once

#include <memory>

#include "display/window.h"
#include "present_tracker.hpp"

namespace display {

// The window system's swap and present feedback. This base class is the fallback without feedback.
class Platform {
public:
    explicit Platform(const pacing_window& window) noexcept : window_{window} {}
    Platform(const Platform&) = delete;
    Platform& operator=(const Platform&) = delete;
    virtual ~Platform() = default;

    // The source at construction. poll_feedback() and poll_monitor() pass on any change.
    virtual pacing::Source get_feedback_source() const noexcept { return pacing::Source::unknown; }
    // Passes the monitor's properties to the tracker. It may query the display server.
    virtual void poll_monitor(PresentTracker& tracker) noexcept;
    // The exact rate, or 0 if unknown. It may query the display server: do not call it every frame.
    virtual double query_refresh_hz() noexcept { return 0; }
    virtual void set_swap_interval(int interval) noexcept;
    virtual void swap_buffers(std::uint64_t swap_id) noexcept;
    virtual bool can_wait_for_back_buffer() const noexcept { return true; }
    // Passes new refresh and present reports to the tracker. It does not block.
    virtual void poll_feedback(PresentTracker&) noexcept {}
    virtual bool is_hidden() noexcept { return false; }
    // The wl_output that displayed the last frame, or null.
    virtual void* get_wayland_output() const noexcept { return nullptr; }
    const pacing_window& get_window() const noexcept { return window_; }

protected:
    int query_video_mode_hz() const noexcept;
    bool is_fullscreen() const noexcept;

private:
    pacing_window window_;
};

// The name of the first required callback that is null, or null if there is none.
const char* find_missing_callback(const pacing_window& window) noexcept;

// Selects the platform by the native handles of `window`. `clock` must outlive the result.
std::unique_ptr<Platform> make_platform(const pacing_window& window, pacing::Clock& clock);
// Each is defined only in a build for its window system, and requires that system's handles.
std::unique_ptr<Platform> make_wayland_platform(const pacing_window& window, pacing::Clock& clock);
std::unique_ptr<Platform> make_x11_platform(const pacing_window& window, pacing::Clock& clock);
std::unique_ptr<Platform> make_windows_platform(const pacing_window& window, pacing::Clock& clock);

struct ScreenRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

std::int64_t get_overlap_area(const ScreenRect& first, const ScreenRect& second) noexcept;

}  // namespace display
