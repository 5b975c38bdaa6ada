// WindowsDesktop on Win32. The decisions are in platform_dwm.cpp.
#include <windows.h>

#include <dwmapi.h>

#include <string_view>

#include "platform_dwm.hpp"

namespace display {
namespace {

class Win32Desktop final : public WindowsDesktop {
public:
    Win32Desktop(HWND window, pacing::Clock& clock) : window_{window}, clock_{clock} {
        QueryPerformanceFrequency(&frequency_);
    }

    std::array<std::uintptr_t, 2> get_layout_key() noexcept override {
        return {reinterpret_cast<std::uintptr_t>(get_monitor()),
                static_cast<std::uintptr_t>(GetSystemMetrics(SM_CMONITORS))};
    }

    Monitors query_monitors() noexcept override {
        Monitors monitors;
        MONITORINFOEXW window_monitor{};
        window_monitor.cbSize = sizeof window_monitor;
        auto path_count = static_cast<UINT32>(paths_.size());
        auto mode_count = static_cast<UINT32>(modes_.size());
        if (GetMonitorInfoW(get_monitor(), &window_monitor) == FALSE ||
            QueryDisplayConfig(QDC_ONLY_ACTIVE_PATHS, &path_count, paths_.data(), &mode_count,
                               modes_.data(), nullptr) != ERROR_SUCCESS)
            return monitors;
        for (UINT32 index = 0; index < path_count; ++index) {
            const DISPLAYCONFIG_PATH_INFO& path = paths_[index];
            const DISPLAYCONFIG_RATIONAL rate = path.targetInfo.refreshRate;
            if (rate.Denominator == 0) continue;
            const double refresh_hz = static_cast<double>(rate.Numerator) / rate.Denominator;
            monitors.refresh_rates_hz[index] = refresh_hz;
            DISPLAYCONFIG_SOURCE_DEVICE_NAME name{};
            name.header = {DISPLAYCONFIG_DEVICE_INFO_GET_SOURCE_NAME, sizeof name,
                           path.sourceInfo.adapterId, path.sourceInfo.id};
            if (monitors.window_refresh_hz == 0 &&
                DisplayConfigGetDeviceInfo(&name.header) == ERROR_SUCCESS &&
                std::wstring_view{name.viewGdiDeviceName} == window_monitor.szDevice)
                monitors.window_refresh_hz = refresh_hz;
        }
        return monitors;
    }

    std::optional<CompositorTiming> query_compositor_timing() noexcept override {
        DWM_TIMING_INFO info{};
        info.cbSize = sizeof info;
        if (FAILED(DwmGetCompositionTimingInfo(nullptr, &info)) || info.qpcRefreshPeriod == 0)
            return {};
        LARGE_INTEGER counter;
        QueryPerformanceCounter(&counter);
        const Time now = clock_.now();
        const auto ticks_per_s = static_cast<double>(frequency_.QuadPart);
        const auto elapsed_ticks = counter.QuadPart - static_cast<LONGLONG>(info.qpcVBlank);
        return CompositorTiming{
            ticks_per_s / static_cast<double>(info.qpcRefreshPeriod),
            now - pacing::from_seconds(static_cast<double>(elapsed_ticks) / ticks_per_s)};
    }

private:
    HMONITOR get_monitor() const noexcept {
        return MonitorFromWindow(window_, MONITOR_DEFAULTTONEAREST);
    }

    HWND window_;
    pacing::Clock& clock_;
    LARGE_INTEGER frequency_{};
    std::array<DISPLAYCONFIG_PATH_INFO, max_monitor_count> paths_{};
    std::array<DISPLAYCONFIG_MODE_INFO, 3 * max_monitor_count> modes_{};
};

}  // namespace

std::unique_ptr<Platform> make_windows_platform(const pacing_window& window, pacing::Clock& clock) {
    return std::make_unique<DwmPlatform>(
        window, clock,
        std::make_unique<Win32Desktop>(static_cast<HWND>(window.win32_window), clock));
}

}  // namespace display
