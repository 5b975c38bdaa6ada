#pragma once

#include <array>

#include "platform.hpp"

namespace display {

// The queries that DwmPlatform makes through Win32. The tests script them.
class WindowsDesktop {
public:
    static constexpr std::size_t max_monitor_count = 32;

    struct Monitors {
        // The exact rate of each active monitor. The other elements are 0.
        std::array<double, max_monitor_count> refresh_rates_hz{};
        double window_refresh_hz = 0;  // That of the window's monitor, or 0 if unknown.
    };

    struct CompositorTiming {
        double refresh_hz = 0;
        Time refresh_time;
    };

    virtual ~WindowsDesktop() = default;

    // A value that changes when the window changes monitor, or a monitor is added or removed.
    virtual std::array<std::uintptr_t, 2> get_layout_key() noexcept = 0;
    // It can take 1 ms.
    virtual Monitors query_monitors() noexcept = 0;
    virtual std::optional<CompositorTiming> query_compositor_timing() noexcept = 0;
};

// Windows gives the exact rate and one monitor's refresh phase, but no per-frame present feedback.
class DwmPlatform final : public Platform {
public:
    DwmPlatform(const pacing_window& window, pacing::Clock& clock,
                std::unique_ptr<WindowsDesktop> desktop) noexcept;

    void poll_monitor(PresentTracker& tracker) noexcept override;
    double query_refresh_hz() noexcept override;
    void set_swap_interval(int interval) noexcept override;
    void poll_feedback(PresentTracker& tracker) noexcept override;

private:
    pacing::Clock& clock_;
    std::unique_ptr<WindowsDesktop> desktop_;
    WindowsDesktop::Monitors monitors_;
    std::optional<std::array<std::uintptr_t, 2>> cached_layout_key_;
    int cached_video_mode_hz_ = 0;
};

}  // namespace display
