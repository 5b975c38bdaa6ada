#include <gtest/gtest.h>

#include "display/platform.hpp"
#include "display/scripted_game.hpp"

namespace {

using namespace support;
using pacing::Source;

TEST(PresentTracker, FallsBackToEstimatesWhileFeedbackIsStalledOrInvalid) {
    using Fault = std::function<std::optional<Time>(Time)>;
    for (const Fault& fault :
         {Fault{[](Time) { return std::nullopt; }}, Fault{[](Time time) { return time + 1h; }},
          Fault{[](Time time) { return time - 1s; }}}) {
        ScriptedGame game{{}};
        game.run_for(2s);
        EXPECT_EQ(game.tracker.get_source(), Source::measured);
        const Fault no_fault = std::exchange(game.inject_timestamp_fault, fault);
        game.run_for(2s);
        EXPECT_EQ(game.tracker.get_source(), Source::estimated);
        // Without valid reports the source must not change, which would reset the lab's metrics.
        for (int frame = 0; frame < 2000; ++frame) {
            game.run_frame();
            ASSERT_EQ(game.tracker.get_source(), Source::estimated);
        }
        const auto result = game.run_for(5s);
        EXPECT_EQ(result.uneven_frame_count, 0);
        EXPECT_LT(result.max_estimate_error_ms, 0.3);
        game.inject_timestamp_fault = no_fault;
        game.run_for(2s);
        EXPECT_EQ(game.tracker.get_source(), Source::measured);
    }
}

TEST(PresentTracker, RejectsTheReportedRateOfAnotherMonitor) {
    for (const double wrong_hz : {143.86, 60.0}) {
        ScriptedGame game{{}};
        game.tracker.set_reported_rate(wrong_hz);
        game.run_for(3s);
        EXPECT_NEAR(game.tracker.get_refresh_hz().value(), 59.94, 0.005);
        EXPECT_LT(game.run_for(1s).latency_ms, 6.5);
    }
}

TEST(PresentTracker, ExpectsVsyncAgainAfterSwapsResumeBlocking) {
    for (const bool has_feedback : {true, false}) {
        ScriptedGame game{{.has_feedback = has_feedback}};
        game.limiter.set_options({pacing::Mode::off});
        game.is_vsync_effective = false;
        game.run_for(2s);
        EXPECT_FALSE(game.tracker.get_timing().vsync);
        game.is_vsync_effective = true;
        game.limiter.set_options({.refresh_divisor = 1});
        game.run_for(8s);
        EXPECT_LT(game.run_for(1s).latency_ms, 6.5) << has_feedback;
    }
}

TEST(PresentTracker, TearFreeFramesWithVsyncOffDoNotChangeTheSource) {
    ScriptedGame game{{.vsync = false}};
    game.run_for(1s);
    for (int frame = 0; frame < 500; ++frame) {
        game.is_vsync_effective = frame % 100 < 50;
        game.run_frame();
        ASSERT_EQ(game.tracker.get_source(), Source::estimated);
    }
}

TEST(PresentTracker, AGpuEndAfterTheReportedRefreshIsATearOnlyIfItFollowsTheSwap) {
    for (const auto& [swap_duration, is_torn] : {std::pair{1ms, true}, {9ms, false}}) {
        display::PresentTracker tracker{Source::measured};
        tracker.set_video_mode_rate(60);
        tracker.set_vsync_requested(true);
        const Time begin_time{1s};
        const std::uint64_t swap_id = tracker.begin_swap(1, begin_time, true);
        tracker.end_swap(begin_time + swap_duration);
        tracker.report_gpu_end(1, begin_time + 8ms);
        tracker.report_present({swap_id, begin_time + 2ms}, begin_time + 10ms);
        EXPECT_EQ(tracker.take_outcome().value().torn, is_torn);
    }
}

TEST(PresentTracker, DetectsTripleBufferingWithoutFeedback) {
    ScriptedGame game{{.queue_depth = 2, .has_feedback = false}};
    game.limiter.set_options({pacing::Mode::off});
    game.run_for(2s);
    EXPECT_EQ(game.tracker.get_source(), Source::estimated);
    EXPECT_LT(game.run_for(2s).max_estimate_error_ms, 0.3);
}

TEST(PresentTracker, SourceIsUnknownWithoutFeedbackOrBlockingSwaps) {
    ScriptedGame game{{.has_feedback = false, .vsync = false}};
    game.run_for(3s);
    EXPECT_EQ(game.tracker.get_source(), Source::unknown);
    EXPECT_EQ(game.tracker.get_refresh_hz(), 59);
    EXPECT_FALSE(game.frames.front().estimated_present_time);
}

TEST(PresentTracker, DropsUnreportedFramesOnlyAfterALaterFrameIsPresented) {
    display::PresentTracker tracker{Source::measured};
    tracker.set_reported_rate(60);
    Time now{1h};
    for (std::uint64_t frame = 11; frame <= 13; ++frame) {
        tracker.begin_swap(frame, now += 1ms);
        tracker.end_swap(now);
    }
    EXPECT_FALSE(tracker.take_outcome());
    tracker.report_present({2, now + 5ms, true}, now + 6ms);
    EXPECT_FALSE(tracker.take_outcome().value().shown);
    const pacing::Outcome outcome = tracker.take_outcome().value();
    EXPECT_EQ(outcome.frame, 12);
    EXPECT_EQ(outcome.shown, now + 5ms);
    EXPECT_FALSE(tracker.take_outcome());
}

TEST(Monitor, OverlapAreaIsLargestForTheMonitorWithMostOfTheWindow) {
    const display::ScreenRect left{0, 0, 1920, 1080};
    const display::ScreenRect right{1920, 0, 1280, 1024};
    EXPECT_GT(get_overlap_area(left, {1500, 0, 800, 600}),
              get_overlap_area(right, {1500, 0, 800, 600}));
    EXPECT_LT(get_overlap_area(left, {1600, 0, 800, 600}),
              get_overlap_area(right, {1600, 0, 800, 600}));
    EXPECT_EQ(get_overlap_area(left, {-9000, -9000, 800, 600}), 0);
}

}  // namespace
