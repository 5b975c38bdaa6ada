#include "pacing/timestep.hpp"

#include <gtest/gtest.h>

#include <utility>

#include "pacing/limiter.hpp"
#include "support/fake_clock.hpp"

namespace {

using namespace support;
using pacing::Stepping;
using pacing::Timestep;

Duration get_total(const pacing::Steps& steps) { return steps.count * steps.each; }

TEST(Timestep, PerFrameIgnoresTheClock) {
    Timestep timestep{{Stepping::per_frame, 10ms}};
    EXPECT_EQ(get_total(timestep.advance(1ms)), 10ms);
    EXPECT_EQ(get_total(timestep.advance(90ms)), 10ms);
}

TEST(Timestep, AStallBecomesOneClampedStep) {
    const pacing::Steps variable = Timestep{}.advance(3s);
    EXPECT_EQ(variable.count, 1);
    EXPECT_EQ(variable.each, 100ms);
    Timestep fixed{{Stepping::fixed, 10ms}};
    EXPECT_EQ(fixed.advance(3s).count, 10);
    EXPECT_EQ(fixed.advance(10ms).count, 1);
}

TEST(Timestep, ZeroOrNegativeDeltasSimulateNoTime) {
    for (const Stepping stepping :
         {Stepping::variable, Stepping::smoothed, Stepping::fixed, Stepping::interpolated}) {
        Timestep timestep{{stepping, 0ns}};
        for (const Duration delta : {0ms, -5ms, 0ms}) {
            const pacing::Steps steps = timestep.advance(delta);
            EXPECT_EQ(get_total(steps), 0ns);
            EXPECT_FALSE(std::isnan(steps.blend()));
        }
    }
}

TEST(Timestep, SmoothedStepsHaveLowJitterAndTrackWallTime) {
    constexpr Duration refresh{6'944'444};
    Timestep timestep{{Stepping::smoothed}};
    auto delta_sampler = make_uniform_sampler(refresh - 500us, refresh + 500us);
    Duration drift{};
    Duration previous{};
    for (int frame = 0; frame < 144 * 600; ++frame) {
        const Duration delta = delta_sampler();
        const Duration step = get_total(timestep.advance(delta));
        drift += delta - step;
        ASSERT_LT(std::chrono::abs(drift), refresh);
        if (frame > 0) {
            ASSERT_LT(std::chrono::abs(step - previous), 70us);
        }
        previous = step;
    }
}

TEST(Timestep, SmoothedFollowsANewRateWithinFrames) {
    for (const auto& [from, to] : {std::pair{66ms, 16ms}, std::pair{4ms, 33ms}}) {
        Timestep timestep{{Stepping::smoothed}};
        for (int frame = 0; frame < 100; ++frame) timestep.advance(from);
        for (int frame = 0; frame < 3; ++frame) timestep.advance(to);
        EXPECT_NEAR(pacing::to_ms(get_total(timestep.advance(to))), pacing::to_ms(to), 1);
    }
}

TEST(Timestep, InterpolatedShowsWallTimeOneTickBehind) {
    Timestep timestep{{Stepping::interpolated, 100ms}};
    auto delta_sampler = make_uniform_sampler(0ms, 60ms);
    Duration wall{};
    Duration simulated{};
    for (int frame = 0; frame < 1000; ++frame) {
        const Duration delta = delta_sampler();
        const pacing::Steps steps = timestep.advance(delta);
        wall += delta;
        simulated += get_total(steps);
        ASSERT_EQ(simulated - steps.lag, wall - 100ms);
        ASSERT_NEAR(steps.blend(), pacing::to_ms(wall % 100ms) / 100, 1e-9);
    }
}

TEST(Timestep, DeltasNearATickMultipleGetAConstantTickCount) {
    constexpr Duration tick = pacing::TimestepOptions{}.tick;
    for (const int ticks : {1, 2}) {
        Timestep timestep{{Stepping::fixed}};
        auto noise = make_uniform_sampler(-200us, 200us);
        Duration last_noise{};
        for (int frame = 0; frame < 100'000; ++frame) {
            const Duration now = noise();
            ASSERT_EQ(timestep.advance(ticks * tick + now - std::exchange(last_noise, now)).count,
                      ticks);
        }
    }
}

TEST(Timestep, FixedTicksNeitherLoseNorGainTimeAtAnyRate) {
    for (const double fps : {24.0, 50.0, 58.0, 59.94, 60.06, 63.0, 75.0, 144.0}) {
        Timestep timestep{{Stepping::fixed}};
        auto delta_sampler = make_uniform_sampler(pacing::from_seconds(1 / fps) - 200us,
                                                  pacing::from_seconds(1 / fps) + 200us);
        Duration accumulated{};
        int irregular_count = 0;
        for (int frame = 0; frame < 20'000; ++frame) {
            const Duration delta = delta_sampler();
            const pacing::Steps steps = timestep.advance(delta);
            accumulated += delta - get_total(steps);
            irregular_count += steps.count != 1 ? 1 : 0;
            ASSERT_LT(std::chrono::abs(accumulated), steps.each) << fps;
        }
        // No more frames without exactly one tick than the rate difference requires.
        EXPECT_LT(irregular_count, 20'000 * std::abs(60 / fps - 1) * 1.01 + 5) << fps;
    }
}

TEST(Timestep, SmoothedAbsorbsALateFrameFollowedByAShortOne) {
    for (const int pairs : {1, 500}) {
        Timestep timestep{{Stepping::smoothed}};
        for (int frame = 0; frame < 100; ++frame) timestep.advance(16'665us);
        for (int frame = 0; frame < 2 * pairs + 100; ++frame) {
            const Duration delta = frame >= 2 * pairs ? 16'665us : frame % 2 == 0 ? 33'300us : 30us;
            ASSERT_NEAR(pacing::to_ms(get_total(timestep.advance(delta))), 16.7, 0.7) << frame;
        }
    }
}

TEST(Timestep, AnOverloadedUpdateDoesNotSpiral) {
    const Duration tick = pacing::from_seconds(1.0 / 120);
    for (const double target_fps : {0.0, 60.0}) {
        Timestep timestep{{Stepping::fixed, tick}};
        Duration delta = tick;
        // Each update costs 1.05 ticks, and rendering costs 2 ms.
        for (int frame = 0; frame < 2000; ++frame) {
            delta = get_total(timestep.advance(delta, target_fps)) * 105 / 100 + 2ms;
            ASSERT_LT(delta, 100ms + 2 * tick);
        }
        EXPECT_NEAR(pacing::to_ms(delta), 107, 0.1);
    }
}

TEST(Timestep, ConsecutiveStallsAreBothClamped) {
    Timestep timestep;
    for (const Duration stall : {500ms, 520ms})
        EXPECT_EQ(get_total(timestep.advance(stall)), 100ms);
}

TEST(Timestep, ALowCapRunsAtFullSpeedAndAStallIsStillClamped) {
    Timestep timestep;
    for (const Duration delta : {200ms, 201ms, 199ms})
        EXPECT_EQ(get_total(timestep.advance(delta, 5)), delta);
    for (const Duration stall : {900ms, 900ms})
        EXPECT_EQ(get_total(timestep.advance(stall, 5)), 220ms);
    for (const double target_fps : {60.0, 0.0, -1.0, std::nan("")})
        EXPECT_EQ(get_total(timestep.advance(200ms, target_fps)), 100ms);
    EXPECT_EQ(get_total(timestep.advance(24h, 1e-300)), 30min);
}

TEST(Timestep, ClampSlowRatesSelectsWhetherSteadyLongFramesAreClamped) {
    Timestep unclamped{{.clamp_slow_rates = false}};
    unclamped.advance(200ms);
    for (const Duration delta : {200ms, 201ms, 199ms})
        EXPECT_EQ(get_total(unclamped.advance(delta)), delta);
    for (const Duration stall : {900ms, 3000ms, 3000ms})
        EXPECT_EQ(get_total(unclamped.advance(stall)), 100ms);

    Timestep clamped{{.clamp_slow_rates = true}};
    for (int frame = 0; frame < 3; ++frame) EXPECT_EQ(get_total(clamped.advance(200ms)), 100ms);
}

// Runs 10 s at 144 fps with a new tick in each frame, and returns the tick count. Checks that the
// drawn time never decreases and that the accumulator loses no time.
int run_with_changing_tick(Stepping stepping, const std::function<Duration()>& get_next_tick) {
    const Duration delta = pacing::from_seconds(1.0 / 144);
    Timestep timestep{{stepping, get_next_tick()}};
    int tick_count = 0;
    Duration simulated{};
    Duration previous_drawn = Duration::min();
    for (int frame = 1; frame <= 1440; ++frame) {
        timestep.set_options({stepping, get_next_tick()});
        const pacing::Steps steps = timestep.advance(delta);
        tick_count += steps.count;
        simulated += get_total(steps);
        const Duration drawn = simulated - steps.lag;
        EXPECT_GE(drawn, std::exchange(previous_drawn, drawn));
        EXPECT_LT(frame * delta - simulated, timestep.options().tick);
        EXPECT_GE(steps.blend(), 0);
        EXPECT_LE(steps.blend(), 1);
    }
    return tick_count;
}

TEST(Timestep, ChangingTheTickKeepsTheAccumulator) {
    for (const Stepping stepping : {Stepping::fixed, Stepping::interpolated}) {
        const auto alternate_tick = [frame = 0]() mutable {
            return 16'665us + (++frame % 2) * 1us;
        };
        EXPECT_EQ(run_with_changing_tick(stepping, alternate_tick), 600);
        for (unsigned seed = 1; seed <= 20; ++seed) {
            SCOPED_TRACE(seed);
            run_with_changing_tick(stepping, make_uniform_sampler(1ms, 90ms, seed));
        }
    }
}

TEST(Timestep, ShorteningTheTickCatchesUpNoMoreThanAStall) {
    Timestep timestep{{Stepping::fixed, 10s}};
    for (int frame = 0; frame < 90; ++frame) timestep.advance(100ms);
    timestep.set_options({Stepping::fixed, 10ms});
    EXPECT_EQ(timestep.advance(0ms).count, 10);
}

TEST(Timestep, ALimiterAtTheTickRateGivesOneTickAFrame) {
    FakeClock clock;
    clock.timer_model = make_late_timer(15us, 400us);
    auto work = make_uniform_sampler(1ms, 12ms);
    pacing::Limiter limiter{60, {}, clock};
    Timestep timestep{{Stepping::fixed}};
    for (int frame = 0; frame < 6000; ++frame) {
        ASSERT_EQ(timestep.advance(limiter.wait().delta).count, 1) << frame;
        clock.time += work();
    }
}

}  // namespace
