#include "platform.hpp"

#include <algorithm>

namespace display {

int Platform::query_video_mode_hz() const noexcept {
    if (window_.get_video_mode_hz == nullptr) return 0;
    return window_.get_video_mode_hz(window_.user_data, get_wayland_output());
}

bool Platform::is_fullscreen() const noexcept {
    return window_.is_fullscreen != nullptr && window_.is_fullscreen(window_.user_data);
}

void Platform::poll_monitor(PresentTracker& tracker) noexcept {
    tracker.set_video_mode_rate(query_video_mode_hz());
    tracker.set_reported_rate(query_refresh_hz());
}

void Platform::set_swap_interval(int interval) noexcept {
    window_.set_swap_interval(window_.user_data, interval);
}

void Platform::swap_buffers(std::uint64_t) noexcept { window_.swap_buffers(window_.user_data); }

const char* find_missing_callback(const pacing_window& window) noexcept {
    if (window.swap_buffers == nullptr) return "swap_buffers";
    if (window.set_swap_interval == nullptr) return "set_swap_interval";
    return window.get_proc_address == nullptr ? "get_proc_address" : nullptr;
}

std::unique_ptr<Platform> make_platform(const pacing_window& window,
                                        [[maybe_unused]] pacing::Clock& clock) {
#ifdef PACEFIRE_WAYLAND
    if (window.wayland_display != nullptr && window.wayland_surface != nullptr)
        return make_wayland_platform(window, clock);
#endif
#if defined(_WIN32)
    if (window.win32_window != nullptr) return make_windows_platform(window, clock);
#elif !defined(__APPLE__)
    if (window.x11_display != nullptr) return make_x11_platform(window, clock);
#endif
    return std::make_unique<Platform>(window);
}

std::int64_t get_overlap_area(const ScreenRect& first, const ScreenRect& second) noexcept {
    const int width =
        std::min(first.x + first.width, second.x + second.width) - std::max(first.x, second.x);
    const int height =
        std::min(first.y + first.height, second.y + second.height) - std::max(first.y, second.y);
    return std::int64_t{std::max(width, 0)} * std::max(height, 0);
}

}  // namespace display
