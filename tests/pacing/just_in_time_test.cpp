#include <gtest/gtest.h>

#include <utility>

#include "pacing/paced_loop.hpp"

namespace {

using namespace support;

struct Totals {
    int miss_count = 0;
    int late_count = 0;
    Duration input_age{};
    Duration simulated_time{};
    Duration min_interval = 1h;
    Duration max_interval{};
};

// With a `refresh`, the swap blocks until the display's next one.
Totals run_just_in_time(PacedLoop& loop, int frames, Duration refresh = 1ns) {
    Totals totals;
    const TimerModel vblank = make_tick_timer(refresh);
    for (int frame = 0; frame < frames; ++frame) {
        const Time last_swap = loop.clock.time;
        const pacing::Tick tick = loop.limiter.begin_frame();
        totals.simulated_time += tick.delta;
        totals.late_count += tick.late ? 1 : 0;
        const Time input = loop.clock.time;
        loop.clock.time += loop.sample_work_time();
        if (loop.limiter.end_frame().missed) ++totals.miss_count;
        loop.clock.time = vblank({}, loop.clock.time);
        totals.input_age += (loop.clock.time - input) / frames;
        totals.min_interval = std::min(totals.min_interval, loop.clock.time - last_swap);
        totals.max_interval = std::max(totals.max_interval, loop.clock.time - last_swap);
    }
    return totals;
}

TEST(JustInTime, RarelyMissesAndKeepsInputAgeLow) {
    PacedLoop loop{60};
    loop.clock.timer_model = make_late_timer(15us, 45us);
    loop.sample_work_time = make_uniform_sampler(4ms, 6ms);
    const Totals totals = run_just_in_time(loop, 6000);
    EXPECT_LT(totals.miss_count, 60);
    EXPECT_LT(totals.input_age, 7ms);
    EXPECT_LT(totals.max_interval - totals.min_interval, 20us);
    EXPECT_NEAR(pacing::to_seconds(totals.simulated_time), 100, 0.001);
}

TEST(JustInTime, CountsAMissWhenTheWorkJumps) {
    PacedLoop loop{60};
    loop.sample_work_time = [] { return 2ms; };
    EXPECT_EQ(run_just_in_time(loop, 300).miss_count, 0);
    loop.sample_work_time = [] { return 9ms; };
    EXPECT_EQ(run_just_in_time(loop, 300).miss_count, 2);
}

TEST(JustInTime, ClassicModesKeepTheirWaitPoint) {
    PacedLoop delay{50, {pacing::Mode::delay}};
    delay.sample_work_time = [] { return 4ms; };
    EXPECT_EQ(run_just_in_time(delay, 10).input_age, 4ms);
    PacedLoop hybrid{50, {pacing::Mode::hybrid}};
    hybrid.sample_work_time = delay.sample_work_time;
    EXPECT_EQ(run_just_in_time(hybrid, 10).input_age, 20ms);
}

TEST(JustInTime, ACapNearTheRefreshRateDoesNotCollapse) {
    constexpr Duration refresh{16'666'667};
    for (const double cap : {58.0, 59.94, 60.0, 60.06, 62.0, 120.0}) {
        for (Duration phase{}; phase < refresh; phase += 2ms) {
            PacedLoop loop{cap};
            loop.clock.time += phase;
            loop.limiter.reset();
            loop.sample_work_time = make_uniform_sampler(1ms, 5ms);
            const Time start = loop.clock.time;
            run_just_in_time(loop, 1200, refresh);
            EXPECT_NEAR(1200 / pacing::to_seconds(loop.clock.time - start), std::min(cap, 60.0),
                        0.2);
            // Accumulated lateness would cause a burst once vsync no longer blocks the loop.
            EXPECT_LE(loop.count_frames_in(1s), cap + 2);
        }
    }
}

TEST(JustInTime, HitchesLongerThanThePeriodDoNotRaiseInputAge) {
    PacedLoop loop{60};
    loop.sample_work_time = [frame = 0]() mutable { return ++frame % 120 == 60 ? 20ms : 2ms; };
    const Totals totals = run_just_in_time(loop, 6000);
    EXPECT_LT(totals.input_age, 3500us);
    EXPECT_EQ(totals.late_count, 50);
}

TEST(JustInTime, RecoversFromAnyRunOfSlowFramesWithinHalfASecond) {
    for (const int fps : {30, 60, 144}) {
        for (int slow_frame_count = 2; slow_frame_count < 400; slow_frame_count += 37) {
            for (const Duration slow : {4ms, 15ms, 50ms}) {
                PacedLoop loop{static_cast<double>(fps)};
                loop.sample_work_time = [] { return 2ms; };
                run_just_in_time(loop, 300);
                const auto normal_work = std::exchange(loop.sample_work_time, [=] { return slow; });
                run_just_in_time(loop, slow_frame_count);
                loop.sample_work_time = normal_work;
                run_just_in_time(loop, fps / 2);
                EXPECT_LT(run_just_in_time(loop, 1).input_age, 3500us)
                    << fps << " " << slow_frame_count << " " << slow.count();
            }
        }
    }
}

TEST(JustInTime, EveryFrameThatIsTooSlowIsLate) {
    PacedLoop loop{60};
    loop.sample_work_time = [] { return 20ms; };
    run_just_in_time(loop, 1);
    EXPECT_EQ(run_just_in_time(loop, 100).late_count, 100);
}

TEST(JustInTime, ANewTargetInMidFrameKeepsTheDeltaTrue) {
    for (const auto& [from, to] : {std::pair{60, 1}, {1, 60}}) {
        PacedLoop loop{static_cast<double>(from)};
        run_just_in_time(loop, 5);
        for (int frame = 0; frame < 40; ++frame) {
            const Time last_swap = loop.clock.time;
            const Duration delta = loop.limiter.begin_frame().delta;
            loop.limiter.set_target(to);
            loop.limiter.end_frame();
            ASSERT_EQ(delta, loop.clock.time - last_swap) << from << " " << frame;
        }
    }
}

TEST(JustInTime, TheFirstWaitIsOnePlainSleepUnlessTheTimerIsCoarse) {
    PacedLoop loop{60};
    loop.clock.timer_model = make_late_timer(15us, 45us);
    loop.sample_work_time = make_uniform_sampler(2ms, 3ms);
    run_just_in_time(loop, 100);
    const auto before = std::pair{loop.clock.sleep_count + 1, loop.clock.spin_time};
    loop.limiter.begin_frame();
    EXPECT_EQ(std::pair(loop.clock.sleep_count, loop.clock.spin_time), before);
    loop.limiter.end_frame();

    loop.clock.timer_model = make_tick_timer(15625us);
    run_just_in_time(loop, 600);
    EXPECT_LT(run_just_in_time(loop, 6000).miss_count, 60);
}

TEST(JustInTime, AWokenFrameDoesNotWaitInEndFrame) {
    PacedLoop loop{1};
    run_just_in_time(loop, 20);
    loop.limiter.wake();
    EXPECT_LT(run_just_in_time(loop, 1).max_interval, 1ms);
}

TEST(JustInTime, AFrameWokenAtItsEndLeavesNoDeltasOfZero) {
    PacedLoop loop{1};
    loop.limiter.begin_frame();
    loop.limiter.wake();
    EXPECT_TRUE(loop.limiter.end_frame().cancelled);
    loop.limiter.set_target(50);
    EXPECT_EQ(run_just_in_time(loop, 5).simulated_time, 100ms);
}

TEST(JustInTime, ASleepThatEndsEarlyIsRetriedWithoutSpinning) {
    PacedLoop loop{1};
    run_just_in_time(loop, 20);
    loop.clock.timer_model = [early = true](Time now, Time wake) mutable {
        return std::exchange(early, false) ? now : wake;
    };
    const pacing::Wait wait = loop.limiter.begin_frame().wait;
    EXPECT_EQ(wait.ended, wait.sleep_ended);
}

}  // namespace
