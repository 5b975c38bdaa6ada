#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "display/scripted_game.hpp"

namespace {

using namespace support;

TEST(DisplayLock, ShowsEveryFrameOnceWithLatencyNearTheWorkTime) {
    EXPECT_TRUE(rc::check([] {
        const auto generate_int = [](int min, int max) {
            return *rc::gen::resize(100, rc::gen::inRange(min, max + 1));
        };
        const bool has_feedback = generate_int(0, 1) == 1;
        ScriptedGame game{{.hz = generate_int(48'000, 360'000) / 1000.0,
                           .queue_depth = has_feedback ? generate_int(1, 3) : 1,
                           .has_feedback = has_feedback,
                           .divisor = generate_int(1, 3)}};
        const Duration period = game.display.get_grid().period();
        const Duration max_work_time = period * generate_int(10, 50) / 100;
        game.work = make_uniform_sampler(max_work_time / 3, max_work_time, generate_int(1, 99));
        game.run_for(5s);
        const auto result = game.run_for(8s);
        RC_ASSERT(result.uneven_frame_count == 0);
        RC_ASSERT(result.latency_ms < pacing::to_ms(max_work_time) + 1.5);
        RC_ASSERT(result.max_estimate_error_ms < 0.3);
        RC_ASSERT(std::abs(game.tracker.get_refresh_hz().value() / game.config.hz - 1) < 0.0002);
        const pacing::Tick tick = game.frames.back().tick;
        RC_ASSERT(std::chrono::abs(tick.delta - game.config.divisor * period) < 5us);
        RC_ASSERT(std::chrono::abs(tick.show_at.value() - game.frames.back().display_time) < 300us);
    }));
}

TEST(DisplayLock, LocksAtARefreshDivisorOrAboveTheRefreshRate) {
    for (const auto& [fps, expected_fps] :
         {std::pair{60.0, 59.94}, {500, 59.94}, {30, 29.97}, {50, 50}, {59.8, 59.8}}) {
        ScriptedGame game{{.divisor = 0}, fps};
        game.run_for(2s);
        const auto result = game.run_for(100s);
        EXPECT_NEAR(result.fps, expected_fps, 0.02) << fps;
        EXPECT_NEAR(result.locked_fraction, fps == expected_fps ? 0 : 1, 1e-6) << fps;
    }
}

TEST(DisplayLock, DrainsTheQueueThatALateFrameFilled) {
    for (const int queue_depth : {1, 2, 3}) {
        for (const Duration hitch : {7ms, 18ms, 40ms, 3000ms}) {
            ScriptedGame game{{.queue_depth = queue_depth}};
            game.run_for(5s);
            const auto normal_work = std::exchange(game.work, [=] { return hitch; });
            game.run_frame();
            game.work = normal_work;
            game.run_frame();
            const auto after = game.run_for(1s);
            EXPECT_LT(after.latency_ms, 6.5) << queue_depth << " " << hitch.count();
            EXPECT_EQ(after.uneven_frame_count, 0);
            // Animation has caught up with the screen again.
            Duration simulated_time{};
            for (std::size_t index = 200; index < game.frames.size(); ++index)
                simulated_time += game.frames[index].tick.delta;
            EXPECT_LT(std::chrono::abs(simulated_time - (game.frames.back().display_time -
                                                         game.frames[199].display_time)),
                      1ms);
        }
    }
}

TEST(DisplayLock, DrainsTheQueueWhenOnlyTheOutcomeShowsALateFrame) {
    ScriptedGame game{{.queue_depth = 2}};
    game.run_for(5s);
    game.config.compositor_lead = 10ms;
    game.run_frame();
    game.config.compositor_lead = 0ms;
    game.run_for(100ms);
    EXPECT_LT(game.run_for(200ms).latency_ms, 6.5);
}

TEST(DisplayLock, TracksACompositorLeadUpAndDown) {
    for (const Duration lead : {2ms, 7ms, 15ms, 20ms}) {
        for (const int queue_depth : {1, 2}) {
            ScriptedGame game{{.queue_depth = queue_depth, .compositor_lead = lead}};
            EXPECT_LE(game.run_for(3s).uneven_frame_count, 4) << lead.count();
            const auto settled = game.run_for(300s);
            EXPECT_LT(settled.uneven_frame_count, 30) << lead.count();
            EXPECT_LT(settled.latency_ms, 1.25 * pacing::to_ms(lead) + 7.5) << lead.count();
            game.config.compositor_lead = 0ms;
            game.run_for(300s);
            EXPECT_LT(game.run_for(1s).latency_ms, 6.5) << lead.count();
        }
    }
}

TEST(DisplayLock, FollowsAChangeOfMonitor) {
    for (const bool has_feedback : {true, false}) {
        ScriptedGame game{{.hz = 119.88, .has_feedback = has_feedback, .divisor = 2}};
        game.work = make_uniform_sampler(1ms, 3ms);
        for (const double hz : {59.94, 143.86}) {
            game.run_for(5s);
            game.set_refresh_rate(hz);
            game.run_for(1s);
            EXPECT_NEAR(game.run_for(1s).fps, hz / 2, 1.5) << has_feedback;
            const auto result = game.run_for(2s);
            EXPECT_EQ(result.uneven_frame_count, 0);
            EXPECT_LT(result.latency_ms, 5) << has_feedback;
        }
    }
}

TEST(DisplayLock, FollowsADisplayWhoseClockDrifts) {
    ScriptedGame game{{}};
    game.tracker.set_reported_rate(59.94 * 1.001);
    game.run_for(3s);
    const auto result = game.run_for(600s);
    EXPECT_EQ(result.uneven_frame_count, 0);
    EXPECT_LT(result.latency_ms, 6.5);
}

TEST(DisplayLock, ToleratesNoisyAndMissingTimestamps) {
    ScriptedGame game{{.queue_depth = 2}};
    game.inject_timestamp_fault = [noise = make_uniform_sampler(-300us, 300us),
                                   drop_sampler =
                                       make_uniform_sampler(0ns, 9ns, 3)](Time time) mutable {
        return drop_sampler() < 3ns ? std::nullopt : std::optional{time + noise()};
    };
    game.run_for(8s);
    const auto result = game.run_for(100s);
    EXPECT_LT(result.uneven_frame_count, 6);
    EXPECT_LT(result.latency_ms, 6.6);
    EXPECT_EQ(game.tracker.get_source(), pacing::Source::measured);
}

TEST(DisplayLock, LeavesADisplayWithNoSteadyGridToVsync) {
    ScriptedGame game{{}};
    auto phase_jitter = make_uniform_sampler(0ms, 4ms);
    for (int frame = 0; frame < 1000; ++frame) {
        game.display = {{.refresh_hz = 59.94, .queue_depth = 1},
                        game.clock.time + 17ms + phase_jitter()};
        game.run_frame();
        const pacing::Tick tick = game.frames.back().tick;
        ASSERT_FALSE(tick.show_at);
        ASSERT_TRUE(frame == 0 || tick.wait.ended == tick.wait.began);
    }
}

TEST(DisplayLock, BacksOffFromAnUnstableGrid) {
    ScriptedGame game{{}};
    int attempt_count = 0;
    for (int second = 0; second < 120; ++second) {
        game.display = {{.refresh_hz = 59.94, .queue_depth = 1},
                        game.display.get_grid().origin + 3ms};
        attempt_count += game.run_for(1s).locked_fraction > 0.1 ? 1 : 0;
    }
    EXPECT_LE(attempt_count, 2);
}

TEST(DisplayLock, KeepsTheCapWhereTheDriverIgnoresVsync) {
    for (const bool has_feedback : {true, false}) {
        ScriptedGame game{{.has_feedback = has_feedback, .divisor = 0}, 100};
        game.is_vsync_effective = false;
        EXPECT_LT(game.run_for(1s).fps, 110);
        EXPECT_NEAR(game.run_for(10s).fps, 100, 0.2);
        EXPECT_FALSE(game.tracker.get_timing().vsync);
    }
}

TEST(DisplayLock, WithNoVsyncKeepsTheTearLineAtTheEdge) {
    ScriptedGame game{{.vsync = false}};
    game.run_for(2s);
    for (int frame = 0; frame < 6000; ++frame) {
        game.run_frame();
        const Time swap = game.frames.back().swap_time;
        ASSERT_LT(game.display.get_grid().first_after(swap) - swap, 200us);
    }
}

}  // namespace
