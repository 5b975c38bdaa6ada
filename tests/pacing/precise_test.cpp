#include <gtest/gtest.h>

#include <array>

#include "clock_macos.hpp"
#include "pacing/paced_loop.hpp"

namespace {

using namespace support;

std::function<Duration()> make_work_sampler(double fps) {
    return make_uniform_sampler(pacing::from_seconds(0.1 / fps), pacing::from_seconds(0.4 / fps),
                                7);
}

void expect_exact(const TimerModel& timer, Duration max_spin_per_frame) {
    for (const double fps : {30.0, 59.94, 60.0, 144.0, 240.0}) {
        SCOPED_TRACE(fps);
        PacedLoop loop{fps};
        loop.clock.timer_model = timer;
        loop.sample_work_time = make_work_sampler(fps);
        loop.count_frames_in(10s);
        const auto result = loop.run_frames(static_cast<int>(fps * 100));
        EXPECT_NEAR(result.get_fps(), fps, fps * 1e-3);
        EXPECT_GE(result.get_exact_fraction(), 0.99);
        EXPECT_LE(result.spin_time / result.frame_count, max_spin_per_frame);
    }
}

// Sleeps of 2 ms or more follow `long_sleep_timer`. Shorter ones oversleep by 8 to 14 µs.
TimerModel make_long_sleep_timer(const TimerModel& long_sleep_timer) {
    const auto short_sleep_timer = make_late_timer(8us, 14us);
    return [long_sleep_timer, short_sleep_timer](Time now, Time wake) {
        return wake - now < 2ms ? short_sleep_timer(now, wake) : long_sleep_timer(now, wake);
    };
}

// Checks accuracy and spin time in the steady state, and returns the sleep count a frame.
double measure_sleeps_per_frame(PacedLoop& loop, TimerModel timer) {
    loop.clock.timer_model = std::move(timer);
    loop.sample_work_time = make_work_sampler(loop.limiter.target());
    loop.count_frames_in(120s);
    const auto result = loop.run_frames(6000);
    EXPECT_GE(result.get_exact_fraction(), 0.99);
    EXPECT_LE(result.spin_time / result.frame_count, 10us);
    return result.get_sleeps_per_frame();
}

TEST(Precise, IsExactOnAFineTimer) { expect_exact(make_late_timer(15us, 45us), 40us); }
TEST(Precise, IsExactOnALaptopInDeepIdle) { expect_exact(make_deep_idle_timer(), 100us); }
TEST(Precise, IsExactWithMacosCoalescing) { expect_exact(make_coalescing_timer(), 200us); }
TEST(Precise, IsExactOnAHalfMillisecondTick) { expect_exact(make_tick_timer(500us), 600us); }
TEST(Precise, IsExactOnAMillisecondTick) { expect_exact(make_tick_timer(1ms), 1200us); }
TEST(Precise, IsExactOnWindowsDefaultTick) { expect_exact(make_tick_timer(15625us), 18ms); }

// The limiter's CPU cost is its sleep count and its spin time, so these limits guard it.
void expect_within_budget(const char* timer_name, const TimerModel& timer,
                          double max_sleeps_per_frame, Duration max_spin_per_frame) {
    for (const double fps : {30.0, 60.0, 144.0, 240.0}) {
        SCOPED_TRACE(testing::Message{} << timer_name << " timer at " << fps << " fps");
        PacedLoop loop{fps};
        loop.clock.timer_model = timer;
        loop.sample_work_time = make_work_sampler(fps);
        loop.count_frames_in(10s);
        const auto result = loop.run_frames(3000);
        EXPECT_LE(result.get_sleeps_per_frame(), max_sleeps_per_frame);
        EXPECT_LE(result.spin_time / result.frame_count, max_spin_per_frame);
    }
}

TEST(Precise, StaysWithinItsSleepAndSpinBudget) {
    expect_within_budget("fine", make_late_timer(15us, 45us), 1.05, 12us);
    expect_within_budget("deep idle", make_deep_idle_timer(), 2.6, 12us);
    expect_within_budget("coalescing", make_coalescing_timer(), 3.7, 100us);
    expect_within_budget("0.9 ms late", make_late_timer(900us, 900us), 2.05, 120us);
    expect_within_budget("1 ms tick", make_tick_timer(1ms), 2.2, 800us);
}

// macOS delays a wait by up to its duration / `divisor`, and at most `max_delay`.
struct MacosTimer {
    const char* name;
    Duration max_delay;
    int divisor;
    bool is_random;  // Uniform up to that limit, as when another timer's interrupt ends the delay.
};

constexpr std::array macos_timers{
    MacosTimer{"default QoS", 5ms, 4, false},
    MacosTimer{"default QoS, random delay", 5ms, 4, true},
    MacosTimer{"user-interactive QoS", 1ms, 8, false},
    MacosTimer{"user-interactive QoS, random delay", 1ms, 8, true},
};

// The macOS clock's sleep on `timer`, with the tuning that `clock` was given. Each of its waits
// increments `wait_count`, and has 5 to 15 µs of wake-up latency.
TimerModel make_macos_sleep(const MacosTimer& timer, const FakeClock& clock, int& wait_count) {
    return [&, permille = make_uniform_sampler(timer.is_random ? 0ns : 1000ns, 1000ns),
            latency = make_uniform_sampler(5us, 15us, 2)](Time now, Time wake) mutable {
        for (; now < wake; ++wait_count) {
            const Duration wait = pacing::macos::plan_sleep_step(wake - now, clock.tuning).duration;
            const Duration max_delay = std::min(wait / timer.divisor, timer.max_delay);
            now += wait + max_delay * permille().count() / 1000 + latency();
        }
        return now;
    };
}

TEST(MacosClock, ATunedSleepEndsOnTimeAtAnyQos) {
    FakeClock clock;
    clock.tune(pacing::Tuning::prompt_wake);
    for (const MacosTimer& timer : macos_timers) {
        SCOPED_TRACE(timer.name);
        int wait_count = 0;
        const TimerModel sleep = make_macos_sleep(timer, clock, wait_count);
        for (Duration duration = 10us; duration < 20s; duration += duration / 16) {
            wait_count = 0;
            const Time deadline = clock.time + duration;
            ASSERT_LE(sleep(clock.time, deadline) - deadline, 28us) << duration.count() << " ns";
            ASSERT_LE(wait_count, 6) << duration.count() << " ns";
        }
    }
}

TEST(MacosClock, AnUntunedSleepIsDividedOnlyToBeInterruptible) {
    using pacing::macos::plan_sleep_step;
    for (const auto tuning : {pacing::Tuning::none, pacing::Tuning::fine_timer}) {
        EXPECT_EQ(plan_sleep_step(4ms, tuning).duration, 4ms);
        EXPECT_FALSE(plan_sleep_step(4ms, tuning).is_interruptible);
        EXPECT_EQ(plan_sleep_step(100ms, tuning).duration, 95ms);
        EXPECT_TRUE(plan_sleep_step(100ms, tuning).is_interruptible);
    }
}

void expect_exact_on_macos(bool tune_thread, double min_exact_fraction,
                           Duration max_spin_per_frame) {
    for (const MacosTimer& timer : macos_timers) {
        for (const double fps : {30.0, 60.0, 144.0, 240.0}) {
            SCOPED_TRACE(testing::Message{} << timer.name << " at " << fps << " fps");
            PacedLoop loop{fps, {.tune_thread = tune_thread}};
            int wait_count = 0;
            loop.clock.timer_model = make_macos_sleep(timer, loop.clock, wait_count);
            loop.sample_work_time = make_work_sampler(fps);
            loop.count_frames_in(10s);
            wait_count = 0;
            const auto result = loop.run_frames(2000);
            EXPECT_GE(result.get_exact_fraction(), min_exact_fraction);
            EXPECT_LE(wait_count, 5.2 * result.frame_count);
            EXPECT_LE(result.spin_time / result.frame_count, max_spin_per_frame);
        }
    }
}

TEST(Precise, IsExactOnMacosAtAnyQos) { expect_exact_on_macos(true, 0.995, 10us); }
TEST(Precise, LearnsTheMacosDelayWithoutTuning) { expect_exact_on_macos(false, 0.98, 100us); }

TEST(Precise, DetectsACoarseTimerBeforeItDominatesTheSampleWindow) {
    PacedLoop loop{60};
    loop.sample_work_time = make_work_sampler(60);
    loop.clock.timer_model = make_late_timer(15us, 45us);
    loop.run_frames(2000);
    loop.clock.timer_model = make_tick_timer(15625us);
    EXPECT_GT(loop.run_frames(1000).get_exact_fraction(), 0.94);
}

TEST(Precise, AddsAFinalSleepOnlyWhileOversleepVaries) {
    for (const double fps : {30.0, 60.0, 144.0, 240.0}) {
        SCOPED_TRACE(fps);
        PacedLoop loop{fps};
        EXPECT_NEAR(
            measure_sleeps_per_frame(loop, make_long_sleep_timer(make_late_timer(40us, 46us))), 1,
            0.1);
        EXPECT_NEAR(
            measure_sleeps_per_frame(loop, make_long_sleep_timer(make_late_timer(20us, 90us))), 2,
            0.1);
        EXPECT_NEAR(
            measure_sleeps_per_frame(loop, make_long_sleep_timer(make_late_timer(40us, 46us))), 1,
            0.1);
    }
}

TEST(Precise, PrewakeMakesTheFinalSleepUnnecessary) {
    for (const double fps : {30.0, 60.0, 144.0, 240.0}) {
        SCOPED_TRACE(fps);
        PacedLoop loop{fps};
        const auto shallow = make_late_timer(12us, 18us);
        const auto deep = make_late_timer(12us, 60us);
        const auto prewake_timer = [&](Time now, Time wake) {
            const Duration lead = wake - loop.clock.prewake_time;
            return lead > 50us && lead < 200us ? shallow(now, wake) : deep(now, wake);
        };
        EXPECT_NEAR(measure_sleeps_per_frame(loop, make_long_sleep_timer(prewake_timer)), 1, 0.1);
    }
}

TEST(Precise, UsesOneSleepOnALowJitterTimerAtAnyWaitDuration) {
    for (Duration wait = 300us; wait < 20ms; wait += 130us) {
        SCOPED_TRACE(wait.count());
        PacedLoop loop{1 / pacing::to_seconds(wait)};
        loop.clock.timer_model = make_late_timer(40us, 46us);
        loop.run_frames(100);
        const auto result = loop.run_frames(200);
        EXPECT_EQ(result.get_exact_fraction(), 1);
        EXPECT_LT(result.get_sleeps_per_frame(), 1.1);
    }
}

TEST(Precise, RetriesFinalSleepsAfterInitialJitter) {
    PacedLoop loop{60};
    loop.clock.timer_model = make_late_timer(20us, 120us);
    loop.sample_work_time = make_work_sampler(60);
    loop.count_frames_in(2s);
    EXPECT_NEAR(measure_sleeps_per_frame(loop, make_long_sleep_timer(make_late_timer(20us, 90us))),
                2, 0.1);
}

TEST(Precise, ReachesCapsWithPeriodsBelowTheMinimumSleep) {
    for (const double fps : {500.0, 700.0, 900.0}) {
        PacedLoop loop{fps};
        loop.clock.timer_model = [](Time now, Time wake) { return std::max(wake, now + 2ms); };
        EXPECT_NEAR(loop.run_frames(5000).get_fps(), fps, fps * 1e-3);
    }
}

TEST(Precise, AdaptsToACoarseTimerAndRecovers) {
    PacedLoop loop{144};
    loop.sample_work_time = make_work_sampler(144);
    loop.clock.timer_model = make_tick_timer(1ms);
    loop.count_frames_in(5s);

    loop.clock.timer_model = make_tick_timer(15625us);
    loop.count_frames_in(1s);
    const auto coarse = loop.run_frames(288);
    EXPECT_NEAR(coarse.get_fps(), 144, 1.44);
    EXPECT_GT(coarse.get_spin_fraction(), 0.5);

    loop.clock.timer_model = make_late_timer(15us, 45us);
    loop.count_frames_in(20s);
    EXPECT_LT(loop.run_frames(288).get_spin_fraction(), 0.01);
}

TEST(Precise, RecoversFromOneLongOversleep) {
    for (const int delayed_sleep_index : {1, 2, 3, 8, 500}) {
        PacedLoop loop{60};
        loop.clock.timer_model = [&](Time, Time wake) {
            return wake + (loop.clock.sleep_count == delayed_sleep_index ? 50'000us : 50us);
        };
        while (loop.clock.sleep_count < delayed_sleep_index) loop.run_frames(1);
        loop.count_frames_in(1s);
        EXPECT_LT(loop.run_frames(60).get_spin_fraction(), 0.01);
    }
}

TEST(Precise, SpinTimeRecoversAfterAPreemptionBurst) {
    for (unsigned seed = 1; seed <= 20; ++seed) {
        SCOPED_TRACE(seed);
        PacedLoop loop{seed % 2 == 0 ? 60.0 : 500.0};
        loop.clock.timer_model = [sampler = make_uniform_sampler(0ns, 3ns, seed)](
                                     Time, Time wake) mutable {
            return wake + (sampler() == 0ns ? 3000us : 20us);
        };
        loop.count_frames_in(2s);
        loop.clock.timer_model = make_late_timer(20us, 20us);
        loop.count_frames_in(20s);
        const auto result = loop.run_frames(600);
        EXPECT_LT(result.spin_time / result.frame_count, 20us);
    }
}

TEST(Precise, PreemptionDoesNotInflateTheSpin) {
    PacedLoop loop{60};
    loop.clock.timer_model = [sampler = make_uniform_sampler(0ns, 9ns)](Time, Time wake) mutable {
        return wake + (sampler() == 0ns ? 3000us : 20us);
    };
    loop.count_frames_in(2s);
    const auto result = loop.run_frames(6000);
    EXPECT_LT(result.spin_time / result.frame_count, 100us);
    EXPECT_NEAR(result.get_fps(), 60, 0.006);
}

}  // namespace
