#include "pacing/limiter.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "pacing/frame_stats.hpp"
#include "pacing/paced_loop.hpp"

namespace {

using namespace support;
using pacing::Deadlines;
using pacing::Mode;
using pacing::Tuning;

TEST(Limiter, LongRunsDoNotDrift) {
    for (const Mode mode : {Mode::sleep, Mode::spin, Mode::precise}) {
        EXPECT_EQ((PacedLoop{60, {mode}}.run_frames(6000).elapsed_time), 100s);
        EXPECT_EQ((PacedLoop{144, {mode}}.run_frames(14400).elapsed_time), 100s);
    }
}

TEST(Limiter, OversleepLowersTheRateOnlyWithRelativeDeadlines) {
    const auto measure_fps = [](pacing::Options options) {
        PacedLoop loop{60, options};
        loop.clock.timer_model = make_late_timer(900us, 900us);
        return loop.run_frames(6000).get_fps();
    };
    EXPECT_NEAR(measure_fps({Mode::precise}), 60, 0.001);
    EXPECT_NEAR(measure_fps({Mode::sleep}), 60, 0.001);
    EXPECT_NEAR(measure_fps({Mode::sleep, Deadlines::relative}), 56.93, 0.01);
}

TEST(Limiter, AStallIsNotFollowedByABurst) {
    for (const Mode mode : {Mode::sleep, Mode::spin, Mode::hybrid, Mode::precise}) {
        for (const Duration stall : {10ms, 30ms, 100ms, 5000ms}) {
            PacedLoop loop{60, {mode}};
            loop.run_frames(10);
            loop.clock.time += stall;
            EXPECT_LE(loop.count_frames_in(1s), 61);
        }
    }
}

TEST(Limiter, CatchUpDeadlinesBurstAfterAStall) {
    PacedLoop loop{60, {Mode::precise, Deadlines::catch_up}};
    loop.clock.time += 5s;
    EXPECT_GT(loop.count_frames_in(1s), 300);
}

TEST(Limiter, RetargetingNeitherBurstsNorStalls) {
    PacedLoop loop{15};
    loop.run_frames(10);
    loop.clock.time += 60ms;
    loop.limiter.set_target(60);
    EXPECT_NEAR(loop.count_frames_in(1s), 60.5, 0.5);
    loop.limiter.set_target(30);
    EXPECT_EQ(loop.run_frames(3).elapsed_time, 100ms);
}

TEST(Limiter, SwitchingModesNeitherBurstsNorStalls) {
    const auto modes = {Mode::off,  Mode::delay,  Mode::sleep,
                        Mode::spin, Mode::hybrid, Mode::precise};
    for (const Mode from : modes) {
        for (const Mode to : modes) {
            if (to == Mode::off) continue;
            PacedLoop loop{50, {from}};
            loop.sample_work_time = [] { return 1ms; };
            loop.run_frames(100);
            loop.limiter.set_options({to});
            EXPECT_EQ(loop.run_frames(1).elapsed_time, 20ms);
        }
    }
}

TEST(Limiter, AFractionalTargetKeepsItsPeriod) {
    EXPECT_NEAR(pacing::to_ms(PacedLoop{59.94}.run_frames(5994).elapsed_time) / 5994, 16.68335,
                1e-5);
}

TEST(Limiter, DelayTruncatesToWholeMilliseconds) {
    EXPECT_DOUBLE_EQ((PacedLoop{60, {Mode::delay}}.run_frames(1000).get_fps()), 62.5);
    EXPECT_NEAR((PacedLoop{144, {Mode::delay}}.run_frames(1000).get_fps()), 166.67, 0.01);
}

TEST(Limiter, HybridSpinsForItsMarginAndTheFractionalMillisecond) {
    PacedLoop loop{60, {Mode::hybrid}};
    EXPECT_EQ(loop.run_frames(1).spin_time, 2'666'667ns);
    loop.limiter.set_options({.mode = Mode::hybrid, .hybrid_margin = 5ms});
    EXPECT_EQ(loop.run_frames(1).spin_time, 5'666'667ns);
}

TEST(Limiter, HybridSkipsTheSleepWithUnderItsMarginLeft) {
    PacedLoop loop{60, {Mode::hybrid}};
    loop.sample_work_time = [] { return 15500us; };
    EXPECT_NEAR(loop.run_frames(100).get_fps(), 60, 0.001);
    EXPECT_EQ(loop.clock.sleep_count, 0);
}

TEST(Limiter, SpinsWithoutAFineTimer) {
    for (const Mode mode : {Mode::hybrid, Mode::precise}) {
        PacedLoop loop{50, {mode}};
        loop.clock.grants_fine_timer = false;
        loop.limiter.reset();
        loop.run_frames(1);
        EXPECT_EQ(loop.run_frames(50).spin_time, 1s);
    }
}

TEST(Limiter, NeverReturnsEarly) {
    for (const Mode mode : {Mode::sleep, Mode::hybrid, Mode::precise}) {
        PacedLoop loop{50, {mode}};
        loop.clock.time = Time{24h * 365};
        loop.limiter.reset();
        // Signals cut sleeps short, some before the clock has moved at all.
        loop.clock.timer_model = [sleep_time = make_uniform_sampler(-200us, 300us)](
                                     Time now, Time wake) mutable {
            return std::min(wake, now + sleep_time());
        };
        const Time start = loop.limiter.wait().wait.ended;
        for (int frame = 1; frame <= 200; ++frame) {
            EXPECT_EQ(loop.limiter.wait().wait.ended - start, frame * 20ms);
        }
    }
}

TEST(Limiter, CountsMissesAndReportsTheTrueDelta) {
    PacedLoop loop{50};
    loop.clock.time += 3s;
    const pacing::Tick late = loop.limiter.wait();
    EXPECT_TRUE(late.wait.missed);
    EXPECT_EQ(late.delta, 3s);
    const pacing::Tick next = loop.limiter.wait();
    EXPECT_FALSE(next.wait.missed);
    EXPECT_EQ(next.delta, 20ms);
}

TEST(Limiter, TheFirstTickIgnoresASlowStartUp) {
    FakeClock clock;
    pacing::Limiter limiter{50, {}, clock};
    clock.time += 10s;
    const pacing::Tick first = limiter.wait();
    EXPECT_EQ(first.delta, 20ms);
    EXPECT_EQ(first.wait.ended, first.wait.began);
    EXPECT_FALSE(first.wait.missed);
}

TEST(Limiter, ACancelledWaitStartsANewGrid) {
    PacedLoop loop{1};
    loop.clock.time += 300ms;
    loop.clock.cancel_after = loop.clock.time;
    EXPECT_TRUE(loop.limiter.wait().wait.cancelled);
    loop.clock.cancel_after = Time::max();
    EXPECT_EQ(loop.limiter.wait().delta, 1s);
}

TEST(Limiter, TuningFollowsTheModeAndIsUndone) {
    FakeClock clock;
    {
        pacing::Limiter limiter{60, {}, clock};
        EXPECT_EQ(clock.tuning, Tuning::none);
        const auto get_tuning_after_wait = [&](pacing::Options options) {
            limiter.set_options(options);
            limiter.wait();
            return clock.tuning;
        };
        EXPECT_EQ(get_tuning_after_wait({Mode::precise}), Tuning::prompt_wake);
        EXPECT_EQ(get_tuning_after_wait({Mode::sleep}), Tuning::fine_timer);
        EXPECT_EQ(get_tuning_after_wait({.tune_thread = false}), Tuning::none);
        EXPECT_EQ(get_tuning_after_wait({Mode::precise}), Tuning::prompt_wake);
    }
    EXPECT_EQ(clock.tuning, Tuning::none);
}

TEST(Limiter, RejectsTargetsOutOfRange) {
    pacing::Limiter limiter{60};
    for (const double fps : {1e-9, -5.0, 1e99, std::numeric_limits<double>::quiet_NaN()}) {
        EXPECT_THROW(pacing::Limiter{fps}, std::invalid_argument);
        EXPECT_THROW(limiter.set_target(fps), std::invalid_argument);
        EXPECT_EQ(limiter.target(), 60);
    }
}

TEST(Limiter, ATargetOfZeroIsNoCap) {
    PacedLoop loop{0};
    loop.sample_work_time = [] { return 1ms; };
    EXPECT_EQ(loop.run_frames(100).elapsed_time, 100ms);
    loop.limiter.set_target(50);
    EXPECT_EQ(loop.run_frames(5).elapsed_time, 100ms);
    loop.limiter.set_target(0);
    EXPECT_EQ(loop.run_frames(100).elapsed_time, 100ms);
    EXPECT_FALSE(loop.limiter.wait().late);
}

TEST(Limiter, ForVariableRefreshNoIntervalIsEverShorter) {
    EXPECT_DOUBLE_EQ(pacing::variable_refresh_cap(144), 138.24);
    PacedLoop loop{141, {.deadlines = Deadlines::variable_refresh}};
    loop.clock.timer_model = make_late_timer(10us, 200us);
    auto work = make_uniform_sampler(1ms, 13ms);
    for (int frame = 0; frame < 2000; ++frame) {
        loop.clock.time += work();
        ASSERT_GE(loop.limiter.wait().delta, pacing::from_seconds(1.0 / 141));
    }
}

TEST(Limiter, AnOversleepIsOneLateFrame) {
    PacedLoop loop{60};
    loop.clock.timer_model = [&](Time, Time wake) {
        return wake + (loop.clock.sleep_count == 100 ? 50'000us : 30us);
    };
    pacing::FrameStats stats;
    for (int frame = 0; frame < 200; ++frame) stats.add(loop.limiter.wait());
    EXPECT_EQ(stats.late_frames(), 1);
}

TEST(Limiter, ResetForgetsACoarseTimer) {
    PacedLoop loop{60};
    loop.clock.timer_model = make_tick_timer(15625us);
    loop.count_frames_in(60s);
    loop.clock.timer_model = make_late_timer(15us, 45us);
    loop.limiter.reset();
    EXPECT_LT(loop.run_frames(60).get_spin_fraction(), 0.01);
}

TEST(Limiter, AWakeBeforeAWaitIsNotLostAndEndsOnlyThatOne) {
    for (const Mode mode : {Mode::delay, Mode::sleep, Mode::spin, Mode::hybrid, Mode::precise}) {
        PacedLoop loop{1, {mode}};
        loop.limiter.wake();
        EXPECT_EQ(loop.run_frames(1).elapsed_time, 0s);
        EXPECT_EQ(loop.run_frames(1).elapsed_time, 1s);
    }
}

TEST(FrameStats, ComputesTheSameMetricsAsTheLab) {
    pacing::FrameStats stats;
    EXPECT_FALSE(stats.fps() || stats.percentile(50) || stats.low_1_percent_fps());
    for (int frame = 0; frame < 990; ++frame) stats.add({.delta = 10ms});
    for (Duration slow = 20ms; slow <= 110ms; slow += 10ms)
        stats.add({.delta = slow, .late = true});
    EXPECT_NEAR(stats.fps().value(), 94.787, 0.0005);
    EXPECT_NEAR(stats.low_1_percent_fps().value(), 15.385, 0.0005);
    EXPECT_EQ(stats.percentile(99), 10ms);
    EXPECT_EQ(stats.percentile(100), 110ms);
    EXPECT_EQ(stats.late_frames(), 10);
    stats.clear();
    EXPECT_EQ(stats.frames() + stats.late_frames(), 0);
}

}  // namespace
