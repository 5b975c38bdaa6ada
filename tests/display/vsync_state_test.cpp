#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "display/scripted_game.hpp"

namespace {

using namespace support;
using pacing::VsyncState;

constexpr Duration detection_timeout = 250ms;

// Runs for `settling_time`, and returns the state if it is then constant for one second.
std::optional<VsyncState> get_settled_state(ScriptedGame& game,
                                            Duration settling_time = detection_timeout) {
    game.run_for(settling_time);
    const VsyncState state = game.tracker.get_vsync_state();
    for (const Time end_time = game.clock.time + 1s; game.clock.time < end_time;) {
        game.run_frame();
        if (game.tracker.get_vsync_state() != state) return {};
    }
    return state;
}

// Swaps without blocking. If `has_compositor`, each frame is reported tear-free.
void run_nonblocking_swaps(display::PresentTracker& tracker, Time& now, Duration frame_time,
                           int swap_count, bool has_compositor) {
    for (int index = 0; index < swap_count; ++index) {
        const std::uint64_t swap_id = tracker.begin_swap(1, now += frame_time);
        tracker.end_swap(now + 100us);
        if (has_compositor) tracker.report_present({swap_id, now + 1ms, true}, now + 1ms);
    }
}

TEST(VsyncState, MatchesTheDriverForAnyRequestWhenTheCapIsAboveTheRefreshRate) {
    EXPECT_TRUE(rc::check([](bool has_feedback, bool is_requested, bool is_effective) {
        const double refresh_hz = *rc::gen::element(50.0, 59.94, 75.0, 120.0, 143.86);
        ScriptedGame game{{.hz = refresh_hz,
                           .queue_depth = *rc::gen::element(1, 2, 3),
                           .has_feedback = has_feedback,
                           .vsync = is_requested,
                           .divisor = 0},
                          2.4 * refresh_hz};
        game.limiter.set_options({*rc::gen::element(pacing::Mode::off, pacing::Mode::sleep)});
        game.work = make_uniform_sampler(1ms, 2ms);
        game.is_vsync_effective = is_effective;
        RC_ASSERT(get_settled_state(game) ==
                  (is_effective ? VsyncState::active : VsyncState::inactive));
        RC_ASSERT(game.tracker.get_timing().vsync == (is_requested && is_effective));
    }));
}

TEST(VsyncState, ASwapThatOnlyWaitsForTheGpuIsNoEvidenceOfVsync) {
    for (const auto& [gpu_time, expected] :
         {std::pair{7ms, VsyncState::unknown}, {1ms, VsyncState::active}}) {
        display::PresentTracker tracker{pacing::Source::unknown};
        tracker.set_video_mode_rate(60);
        for (int frame = 1; frame <= 60; ++frame) {
            const Time begin_time = Time{1s} + frame * 16'666'667ns;
            tracker.begin_swap(frame, begin_time, true);
            tracker.report_gpu_end(frame, begin_time + gpu_time);
            tracker.end_swap(begin_time + 8ms);
        }
        EXPECT_EQ(tracker.get_vsync_state(), expected);
    }
}

TEST(VsyncState, IsActiveUnderTheDisplayLock) {
    for (const bool has_feedback : {true, false}) {
        for (const int divisor : {1, 2, 3}) {
            ScriptedGame game{{.has_feedback = has_feedback, .divisor = divisor}};
            EXPECT_EQ(get_settled_state(game, 3s), VsyncState::active) << has_feedback << divisor;
            EXPECT_TRUE(game.frames.back().tick.show_at);
        }
    }
}

TEST(VsyncState, FeedbackDecidesItBelowTheRefreshRate) {
    for (const bool is_effective : {true, false}) {
        ScriptedGame game{{.queue_depth = 2, .divisor = 0}, 45};
        game.is_vsync_effective = is_effective;
        EXPECT_EQ(get_settled_state(game),
                  is_effective ? VsyncState::active : VsyncState::inactive);
    }
}

TEST(VsyncState, IsUnknownBelowTheRefreshRateWithoutFeedback) {
    for (const bool is_requested : {true, false}) {
        for (const double fps : {5, 30, 45}) {
            ScriptedGame game{{.has_feedback = false, .vsync = is_requested, .divisor = 0}, fps};
            game.is_vsync_effective = false;
            EXPECT_EQ(get_settled_state(game), VsyncState::unknown) << fps;
            EXPECT_EQ(game.tracker.get_timing().vsync, is_requested);
        }
    }
}

TEST(VsyncState, ReturnsToUnknownUnderALowCapWithoutExpectingVsyncAgain) {
    ScriptedGame game{{.has_feedback = false, .divisor = 0}, 144};
    game.is_vsync_effective = false;
    EXPECT_EQ(get_settled_state(game), VsyncState::inactive);
    game.work = make_uniform_sampler(25ms, 25ms);
    EXPECT_EQ(get_settled_state(game, 2 * detection_timeout), VsyncState::unknown);
    EXPECT_FALSE(game.tracker.get_timing().vsync);
}

TEST(VsyncState, StaysInactiveJustAboveTheRefreshRate) {
    ScriptedGame game{{.has_feedback = false, .divisor = 0}, 64};
    game.is_vsync_effective = false;
    EXPECT_EQ(get_settled_state(game, 2s), VsyncState::inactive);
}

TEST(VsyncState, RestartsWhenTheSwapIntervalIsSet) {
    for (const bool has_feedback : {true, false}) {
        ScriptedGame game{{.has_feedback = has_feedback}};
        game.limiter.set_options({pacing::Mode::off});
        for (const bool is_requested : {false, true, false, true}) {
            game.tracker.set_vsync_requested(game.is_vsync_effective = is_requested);
            EXPECT_EQ(game.tracker.get_vsync_state(), VsyncState::unknown);
            EXPECT_EQ(get_settled_state(game),
                      is_requested ? VsyncState::active : VsyncState::inactive);
        }
    }
}

TEST(VsyncState, ACompositorsTearFreeFramesCountOnlyIfVsyncIsRequestedAndThrottles) {
    for (const bool is_requested : {true, false}) {
        display::PresentTracker tracker{pacing::Source::measured};
        tracker.set_reported_rate(60);
        tracker.set_vsync_requested(is_requested);
        Time now{1h};
        run_nonblocking_swaps(tracker, now, 22ms, 11, true);
        EXPECT_EQ(tracker.get_vsync_state(),
                  is_requested ? VsyncState::active : VsyncState::unknown);
        run_nonblocking_swaps(tracker, now, 7ms, 30, true);
        EXPECT_EQ(tracker.get_vsync_state(), VsyncState::inactive);
    }
}

TEST(VsyncState, AssumesSixtyHertzWithoutPublishingIt) {
    for (const bool is_effective : {true, false}) {
        ScriptedGame game{{.has_feedback = false}};
        game.tracker.set_video_mode_rate(0);
        game.limiter.set_options({pacing::Mode::off});
        game.is_vsync_effective = is_effective;
        EXPECT_EQ(get_settled_state(game),
                  is_effective ? VsyncState::active : VsyncState::inactive);
        EXPECT_FALSE(game.tracker.get_refresh_hz());
        EXPECT_FALSE(game.tracker.get_timing().vsync);
    }
}

TEST(VsyncState, OneStallDoesNotChangeIt) {
    for (const bool is_effective : {true, false}) {
        ScriptedGame game{{.has_feedback = false}};
        game.limiter.set_options({pacing::Mode::off});
        game.is_vsync_effective = is_effective;
        game.run_for(1s);
        game.clock.time += 3s;
        EXPECT_EQ(get_settled_state(game, 1ns),
                  is_effective ? VsyncState::active : VsyncState::inactive);
    }
}

TEST(VsyncState, AHiddenWindowsSwapTimeoutIsNotEvidence) {
    display::PresentTracker tracker{pacing::Source::unknown};
    tracker.set_reported_rate(60);
    Time now{1h};
    for (std::uint64_t frame_id = 1; frame_id <= 20; ++frame_id) {
        tracker.begin_swap(frame_id, now);
        tracker.end_swap(now += display::tunables::frame_callback_timeout);
        ASSERT_EQ(tracker.get_vsync_state(), VsyncState::unknown);
    }
}

}  // namespace
