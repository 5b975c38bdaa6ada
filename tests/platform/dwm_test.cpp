#include <gtest/gtest.h>

#include "display/platform_dwm.hpp"
#include "platform/scripted_window.hpp"

namespace {

using namespace support;

// Windows with one or two monitors. The window is on the one that ScriptedWindow::grid describes.
struct ScriptedDwm : ScriptedWindow {
    struct Desktop final : display::WindowsDesktop {
        std::array<std::uintptr_t, 2> get_layout_key() noexcept override {
            return {1, get_instance().other_grid ? 2U : 1U};
        }
        Monitors query_monitors() noexcept override {
            ScriptedDwm& dwm = get_instance();
            ++dwm.monitor_query_count;
            const double refresh_hz = 1 / dwm.grid.period_s;
            return {{refresh_hz, dwm.other_grid ? 1 / dwm.other_grid->period_s : 0}, refresh_hz};
        }
        std::optional<CompositorTiming> query_compositor_timing() noexcept override {
            const pacing::Grid& refreshes = get_instance().get_compositor_grid();
            return {{1 / refreshes.period_s, get_instance().get_last_refresh_time(refreshes)}};
        }
    };

    ScriptedDwm() {
        add_function("wglSwapIntervalEXT", [](int interval) {
            get_instance().driver_swap_interval = interval;
            return 1;
        });
    }

    static ScriptedDwm& get_instance() { return static_cast<ScriptedDwm&>(*instance); }

    const pacing::Grid& get_compositor_grid() const {
        return other_grid && follows_other_monitor ? *other_grid : grid;
    }

    void set_swap_interval(int interval) override {
        flush_count = is_glfw_3_3 && !is_fullscreen ? interval : 0;
        driver_swap_interval = interval - flush_count;
    }

    void swap_buffers() override {
        for (int flush = 0; flush < flush_count; ++flush)
            clock.time = get_compositor_grid().first_after(clock.time + 1us) + 300us;
        ScriptedWindow::swap_buffers();
        // DWM takes an unsynchronized swap at the next refresh.
        if (driver_swap_interval == 0) frames.back().flip_time = grid.first_after(clock.time);
    }

    display::DwmPlatform make_platform() {
        return {make_callbacks(), clock, std::make_unique<Desktop>()};
    }

    double get_phase_error_us() const {
        const Time refresh_time = tracker->get_timing().refresh.value();
        return 1000 * pacing::to_ms(std::chrono::abs(refresh_time - grid.nearest(refresh_time)));
    }

    std::optional<pacing::Grid> other_grid;
    int flush_count = 0;  // Calls of DwmFlush() before each swap.
    int monitor_query_count = 0;
    bool follows_other_monitor = false;
    bool is_glfw_3_3 = false;
};

TEST(DwmPlatform, NeverTakesThePhaseOfAnotherMonitor) {
    for (const double other_hz : {59.94, 59.95, 60.0, 60.05, 144.0}) {
        ScriptedDwm dwm;
        dwm.other_grid = {dwm.grid.origin + 7ms, 1 / other_hz};
        dwm.follows_other_monitor = true;
        auto platform = dwm.make_platform();
        dwm.run_for(4s, platform);
        EXPECT_LT(dwm.get_phase_error_us(), 200) << other_hz;
        EXPECT_NEAR(dwm.tracker->get_refresh_hz().value(), 59.94, 0.001) << other_hz;
    }
}

TEST(DwmPlatform, TakesTheCompositorsPhaseWhileItsMonitorIsUnambiguous) {
    ScriptedDwm dwm;
    auto platform = dwm.make_platform();
    // A phase from the swaps would include their wake-up latency of 40 to 160 µs.
    for (int second = 0; second < 2; ++second) dwm.run_for(1s, platform);
    EXPECT_LT(dwm.get_phase_error_us(), 5);
    dwm.other_grid = {dwm.grid.origin + 7ms, 1 / 50.0};
    dwm.run_for(2s, platform);
    EXPECT_LT(dwm.get_phase_error_us(), 5);
    EXPECT_EQ(dwm.monitor_query_count, 2);
}

TEST(DwmPlatform, AddsARefreshToAWindowWithEveryWindowLibrary) {
    for (const bool is_glfw_3_3 : {true, false}) {
        ScriptedDwm dwm;
        dwm.is_glfw_3_3 = is_glfw_3_3;
        auto platform = dwm.make_platform();
        for (const bool is_fullscreen : {false, true, false}) {
            dwm.is_fullscreen = is_fullscreen;
            dwm.run_for(2s, platform);
            EXPECT_NEAR(dwm.get_reported_delay(), is_fullscreen ? 0 : 1, 0.02) << is_glfw_3_3;
            EXPECT_EQ(dwm.tracker->get_source(), pacing::Source::estimated);
        }
    }
}

TEST(DwmPlatform, LeavesTheSwapIntervalToTheLibraryWithoutWgl) {
    ScriptedDwm dwm;
    dwm.functions.clear();
    auto platform = dwm.make_platform();
    for (const int interval : {2, 0}) {
        platform.set_swap_interval(interval);
        EXPECT_EQ(dwm.driver_swap_interval, interval);
    }
}

}  // namespace
