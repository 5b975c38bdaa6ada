#include <gtest/gtest.h>

#include "display/platform_x11.hpp"
#include "platform/scripted_window.hpp"

namespace {

using namespace support;
using pacing::Source;

// An X server with Mesa's GLX_OML_sync_control.
struct ScriptedX11 : ScriptedWindow {
    using Counter = std::int64_t*;

    struct Server final : display::X11Server {
        bool has_sync_control() noexcept override { return get_instance().has_oml; }
        bool is_xwayland() noexcept override { return false; }
        bool has_compositor() noexcept override { return get_instance().has_compositor; }
        std::optional<bool> is_window_redirected() noexcept override {
            return get_instance().is_redirected;
        }
    };

    ScriptedX11() {
        add_function("glXGetCurrentDrawable", [] { return 1UL; });
        add_function("glXGetMscRateOML",
                     [](void*, unsigned long, std::int32_t* numerator, std::int32_t* denominator) {
                         *numerator = 5994;
                         *denominator = 100;
                         return 1;
                     });
        add_function("glXGetSyncValuesOML", read_counters);
        add_function(
            "glXWaitForSbcOML", [](void* display, unsigned long drawable, std::int64_t,
                                   Counter time_us, Counter refresh_count, Counter swap_count) {
                return read_counters(display, drawable, time_us, refresh_count, swap_count);
            });
    }

    static ScriptedX11& get_instance() { return static_cast<ScriptedX11&>(*instance); }

    static int read_counters(void*, unsigned long, Counter time_us, Counter refresh_count,
                             Counter swap_count) {
        const ScriptedX11& x11 = get_instance();
        const Time refresh_time = x11.get_last_refresh_time(x11.grid);
        *time_us = refresh_time.time_since_epoch() / 1us;
        *refresh_count = std::llround(x11.grid.periods_in(refresh_time - x11.grid.origin)) + 1;
        *swap_count = x11.has_swap_count ? static_cast<std::int64_t>(x11.frames.size()) : 0;
        return 1;
    }

    display::X11Platform make_platform() {
        return {make_callbacks(), clock, std::make_unique<Server>()};
    }

    bool has_oml = true;
    bool has_swap_count = true;
    bool has_compositor = false;
    std::optional<bool> is_redirected = true;
};

TEST(X11Platform, AddsACompositorsRefreshWithAndWithoutFeedback) {
    for (const bool has_oml : {true, false}) {
        ScriptedX11 x11;
        x11.has_oml = has_oml;
        auto platform = x11.make_platform();
        for (const bool has_compositor : {false, true, false}) {
            x11.has_compositor = has_compositor;
            x11.run_for(2s, platform);
            EXPECT_NEAR(x11.get_reported_delay(), has_compositor ? 1 : 0, 0.02) << has_oml;
            EXPECT_EQ(x11.tracker->get_source(),
                      has_oml && !has_compositor ? Source::measured : Source::estimated);
        }
    }
}

TEST(X11Platform, AddsNoRefreshToAnUnredirectedFullscreenWindow) {
    ScriptedX11 x11;
    x11.has_compositor = x11.is_fullscreen = true;
    auto platform = x11.make_platform();
    for (const std::optional<bool> is_redirected : {std::optional{true}, {false}, {}}) {
        x11.is_redirected = is_redirected;
        x11.run_for(1s, platform);
        EXPECT_NEAR(x11.get_reported_delay(), is_redirected == false ? 0 : 1, 0.02);
    }
}

TEST(X11Platform, TheRefreshCountCorrectsAWrongVideoMode) {
    ScriptedX11 x11;
    pacing_window window = x11.make_callbacks();
    window.get_video_mode_hz = [](void*, void*) { return 60; };
    x11.grid.period_s = 1 / 144.0;
    display::X11Platform platform{window, x11.clock, std::make_unique<ScriptedX11::Server>()};
    x11.run_for(3s, platform);
    EXPECT_NEAR(x11.tracker->get_refresh_hz().value(), 144, 0.02);
}

TEST(X11Platform, EstimatesFromRefreshTimesWhileTheSwapCountStaysAtZero) {
    ScriptedX11 zink;
    zink.has_swap_count = false;
    // Swaps return too irregularly to give the phase, so it must come from the driver.
    zink.wake_latency = make_uniform_sampler(0us, 400us);
    auto platform = zink.make_platform();
    zink.run_for(300ms, platform);
    EXPECT_NE(zink.tracker->get_source(), Source::measured);
    zink.run_for(3s, platform);
    EXPECT_EQ(zink.tracker->get_source(), Source::estimated);
    EXPECT_NEAR(zink.get_reported_delay(), 0, 0.001);

    zink.has_swap_count = true;
    zink.run_for(200ms, platform);
    EXPECT_EQ(zink.tracker->get_source(), Source::measured);
    EXPECT_NEAR(zink.get_reported_delay(), 0, 0.001);
}

}  // namespace
