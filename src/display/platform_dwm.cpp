#include "platform_dwm.hpp"

#include <algorithm>
#include <utility>

#include "gl_calls.hpp"
#include "platform_tunables.hpp"

namespace display {
namespace {

// DWM does not say which monitor it follows: the primary one, or since Windows 11 22H2 the fastest.
// Its rate identifies the window's monitor only if no other monitor has a similar one.
bool is_compositor_on_window_monitor(double compositor_hz,
                                     const WindowsDesktop::Monitors& monitors) noexcept {
    const auto matches_compositor = [&](double refresh_hz) {
        return refresh_hz > 0 &&
               pacing::is_same_rate(compositor_hz, refresh_hz, tunables::compositor_rate_tolerance);
    };
    return matches_compositor(monitors.window_refresh_hz) &&
           std::count_if(monitors.refresh_rates_hz.begin(), monitors.refresh_rates_hz.end(),
                         matches_compositor) == 1;
}

}  // namespace

DwmPlatform::DwmPlatform(const pacing_window& window, pacing::Clock& clock,
                         std::unique_ptr<WindowsDesktop> desktop) noexcept
    : Platform{window}, clock_{clock}, desktop_{std::move(desktop)} {}

// DWM composes every window but a fullscreen one, which the driver flips.
void DwmPlatform::poll_monitor(PresentTracker& tracker) noexcept {
    Platform::poll_monitor(tracker);
    tracker.set_composition_delay(is_fullscreen() ? 0 : tunables::composition_refresh_count);
}

double DwmPlatform::query_refresh_hz() noexcept {
    const auto layout_key = desktop_->get_layout_key();
    const int video_mode_hz = query_video_mode_hz();
    if (layout_key != cached_layout_key_ || video_mode_hz != cached_video_mode_hz_)
        monitors_ = desktop_->query_monitors();
    cached_layout_key_ = layout_key;
    cached_video_mode_hz_ = video_mode_hz;
    return monitors_.window_refresh_hz;
}

// For a window, GLFW 3.3 turns the driver's vsync off and calls DwmFlush() before each swap, which
// delays the frame by a refresh and follows DWM's monitor. GLFW 3.4 and SDL leave vsync to the
// driver. An interval of 0 disables that flush, so every library then swaps in the same way.
void DwmPlatform::set_swap_interval(int interval) noexcept {
    const GlFunction<int, int> set_driver_interval =
        GlProcAddress{get_window().get_proc_address, "wglSwapIntervalEXT"};
    Platform::set_swap_interval(0);
    if (interval != 0 && (set_driver_interval == nullptr || set_driver_interval(interval) == 0))
        Platform::set_swap_interval(interval);
}

void DwmPlatform::poll_feedback(PresentTracker& tracker) noexcept {
    const auto timing = desktop_->query_compositor_timing();
    if (timing && is_compositor_on_window_monitor(timing->refresh_hz, monitors_))
        tracker.report_refresh(timing->refresh_time, clock_.now());
}

}  // namespace display
