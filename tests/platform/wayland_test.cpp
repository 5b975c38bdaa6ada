#include <gtest/gtest.h>

#include "display/platform_wayland_feedback.hpp"
#include "support/fake_clock.hpp"

namespace {

using namespace support;
using pacing::Source;

// A compositor that presents every frame at a steady rate, with the flags and period of `event`.
struct ScriptedCompositor {
    ScriptedCompositor() {
        tracker.set_video_mode_rate(100);
        tracker.set_vsync_requested(true);
    }

    void present_frames(int frame_count) {
        for (int frame = 0; frame < frame_count; ++frame) {
            event.swap_id = tracker.begin_swap(event.swap_id + 1, event.display_time + 2ms);
            event.display_time += 10ms;
            tracker.end_swap(event.display_time);
            feedback.add_event(event);
            feedback.report_to(tracker, event.display_time + 100us);
        }
    }

    display::WaylandFeedback feedback;
    display::PresentTracker tracker{feedback.get_source()};
    display::WaylandFeedback::PresentedEvent event{0, Time{1h}, 10ms, nullptr, true, true};
};

TEST(WaylandFeedback, TimesWithoutTheHardwareClockFlagAreEstimates) {
    ScriptedCompositor compositor;
    compositor.event.has_hardware_clock_flag = false;
    compositor.present_frames(1);
    EXPECT_EQ(compositor.tracker.get_source(), Source::estimated);
    EXPECT_EQ(compositor.tracker.take_outcome().value().shown, compositor.event.display_time);
    compositor.event.has_hardware_clock_flag = true;
    compositor.present_frames(20);
    EXPECT_EQ(compositor.tracker.get_source(), Source::measured);
    // A change of source resets the lab's metrics, so one frame must not cause it.
    compositor.event.has_hardware_clock_flag = false;
    compositor.present_frames(1);
    EXPECT_EQ(compositor.tracker.get_source(), Source::measured);
}

TEST(WaylandFeedback, APeriodOfZeroFromARealDisplayIsVariableRefresh) {
    ScriptedCompositor compositor;
    for (const Duration period : {10ms, 0ms, 10ms}) {
        compositor.event.period = period;
        compositor.present_frames(60);
        EXPECT_EQ(compositor.tracker.get_timing().variable_refresh, period == 0ms);
        EXPECT_DOUBLE_EQ(compositor.feedback.get_refresh_hz(), 100);
    }
}

TEST(WaylandFeedback, APeriodOfZeroFromAVirtualOutputIsAnUnknownRate) {
    ScriptedCompositor compositor;
    compositor.present_frames(60);
    compositor.event.output = &compositor;
    compositor.event.period = {};
    compositor.event.has_vsync_flag = compositor.event.has_hardware_clock_flag = false;
    compositor.present_frames(60);
    EXPECT_FALSE(compositor.tracker.get_timing().variable_refresh);
    EXPECT_EQ(compositor.feedback.get_refresh_hz(), 0);
}

// The compositor latches commits once a refresh, with a jittery timer, and then sends the callback.
TEST(WaylandSwapInterval, EachFrameLastsThatManyRefreshes) {
    const pacing::Grid grid{Time{1h}, 1 / 59.94};
    for (const int interval : {1, -1, 2, -2, 3, 4}) {
        auto timer_jitter = make_uniform_sampler(0ms, 1ms);
        auto work = make_uniform_sampler(0ms, std::abs(interval) * grid.period() - 2ms);
        int refresh_index = 0;
        Time callback_time = grid.origin;
        Time commit_time = callback_time - 1ms;
        for (int frame = 0; frame < 200; ++frame) {
            commit_time = std::max(
                callback_time + work(),
                display::get_earliest_commit_time(commit_time, callback_time, interval, 59.94));
            const int previous_index = refresh_index;
            while (callback_time <= commit_time)
                callback_time = grid.at(++refresh_index) + timer_jitter();
            ASSERT_EQ(refresh_index - previous_index, std::abs(interval));
        }
    }
}

// With variable refresh, the callback follows the commit at once.
TEST(WaylandSwapInterval, LimitsTheRateOfADisplayWithNoGrid) {
    const Time commit_time{1h};
    EXPECT_GT(display::get_earliest_commit_time(commit_time, commit_time, 2, 100),
              commit_time + 18ms);
    EXPECT_LT(display::get_earliest_commit_time(commit_time, commit_time, 0, 100), commit_time);
}

}  // namespace
