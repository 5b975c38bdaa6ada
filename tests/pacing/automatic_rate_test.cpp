#include <gtest/gtest.h>

#include "pacing/pipeline_loop.hpp"
#include "pacing/rate_selector.hpp"

namespace {

using namespace support;
using measure::BlockPoint;

int count_rate_changes(PipelineLoop& loop, Duration duration) {
    int change_count = 0;
    for (const Time end_time = loop.clock.time + duration; loop.clock.time < end_time;) {
        const double previous_fps = loop.limiter.get_status().target_fps;
        loop.run_frame();
        change_count += loop.limiter.get_status().target_fps != previous_fps ? 1 : 0;
    }
    return change_count;
}

void expect_step_response(const measure::PipelineModel& model,
                          DurationSampler PipelineConfig::* stage, int divisor) {
    const double period_ms = 1000 / model.display.refresh_hz;
    PipelineLoop loop{{.model = model,
                       .options = {.automatic_rate = true},
                       .cpu_load = make_load(0.1 * period_ms, 0.02 * period_ms),
                       .gpu_load = make_load(0.1 * period_ms, 0.02 * period_ms, 2)}};
    const DurationSampler light_load = loop.config.*stage;
    loop.run_for(3s);
    for (int cycle = 0; cycle < 3; ++cycle) {
        EXPECT_EQ(loop.limiter.get_status().refresh_divisor, 1);
        loop.config.*stage = make_load((divisor - 0.6) * period_ms, 0.1 * period_ms, 3);
        loop.run_for(1s);
        EXPECT_EQ(loop.limiter.get_status().refresh_divisor, divisor);
        loop.run_for(1s);
        EXPECT_EQ(count_rate_changes(loop, 5s), 0);
        const auto heavy = loop.run_for(5s);
        EXPECT_NEAR(heavy.fps, model.display.refresh_hz / divisor, 0.25);
        loop.config.*stage = light_load;
        loop.run_for(3s);
    }
    EXPECT_EQ(loop.limiter.get_status().refresh_divisor, 1);
}

TEST(AutomaticRate, FollowsAStepInLoad) {
    for (const double refresh_hz : {60, 144}) {
        for (const int queue_depth : {1, 2}) {
            for (const BlockPoint block_point : {BlockPoint::swap, BlockPoint::draw}) {
                for (const int divisor : {2, 3}) {
                    SCOPED_TRACE(testing::Message{}
                                 << refresh_hz << " Hz, depth " << queue_depth << ", block point "
                                 << static_cast<int>(block_point) << ", divisor " << divisor);
                    const measure::PipelineModel model{
                        {.refresh_hz = refresh_hz, .queue_depth = queue_depth}, block_point};
                    expect_step_response(model, &PipelineConfig::cpu_load, divisor);
                    expect_step_response(model, &PipelineConfig::gpu_load, divisor);
                }
            }
        }
    }
}

TEST(AutomaticRate, DoesNotOscillateAtAnyLoad) {
    for (int cpu_ms = 12; cpu_ms <= 21; ++cpu_ms) {
        PipelineLoop loop{{.options = {.automatic_rate = true}, .cpu_load = make_load(cpu_ms, 2)}};
        loop.run_for(30s);
        EXPECT_LE(count_rate_changes(loop, 120s), 4) << cpu_ms;
        EXPECT_EQ(loop.limiter.get_status().refresh_divisor, cpu_ms <= 16 ? 1 : 2) << cpu_ms;
    }
}

TEST(AutomaticRate, BacksOffFromARateThatFailsAfterSeveralSeconds) {
    pacing::RateSelector selector;
    const pacing::RateSelector::Steps steps{16ms, 16ms};
    int change_count = 0;
    Time change_time;
    for (Time now; now < Time{120s};
         now += pacing::RateSelector::get_interval(steps, selector.get_step())) {
        selector.record_load({10ms});
        if (selector.get_step() == 0 && now - change_time > 5s) selector.record_late_frame();
        if (!selector.update_step(steps, now)) continue;
        ++change_count;
        change_time = now;
    }
    // The attempts wait 1.5, 6, 24 and 96 s.
    EXPECT_EQ(change_count, 7);
}

TEST(AutomaticRate, KeepsTheRateThroughHitchesAndStepsThatFit) {
    PipelineLoop loop{{.options = {.automatic_rate = true},
                       .cpu_load = make_burst_load(make_load(3, 1), 200, 1, 100)}};
    loop.run_frame();
    EXPECT_EQ(count_rate_changes(loop, 20s), 0);
    loop.config.cpu_load = make_load(12, 1);
    loop.config.gpu_load = make_load(12, 1, 2);
    EXPECT_EQ(count_rate_changes(loop, 20s), 0);
}

TEST(AutomaticRate, LowersTheRateWhereTheStagesCannotOverlap) {
    PipelineLoop loop{{.model = {.display = {.queue_depth = 1}, .block_point = BlockPoint::swap},
                       .options = {.automatic_rate = true},
                       .cpu_load = make_load(9, 2),
                       .gpu_load = make_load(9, 2, 2)}};
    loop.run_for(1s);
    EXPECT_EQ(loop.limiter.get_status().refresh_divisor, 2);
    loop.run_for(40s);
    EXPECT_LE(count_rate_changes(loop, 90s), 2);
    loop.config.gpu_load = make_load(2);
    loop.run_for(3s);
    EXPECT_EQ(loop.limiter.get_status().refresh_divisor, 1);
}

TEST(AutomaticRate, StaysAtOrBelowTheTarget) {
    PipelineLoop loop{{.model = {.display = {.refresh_hz = 144, .queue_depth = 2}},
                       .target_fps = 60,
                       .options = {.automatic_rate = true}}};
    loop.run_for(2s);
    EXPECT_NEAR(loop.run_for(2s).fps, 48, 0.01);
}

TEST(AutomaticRate, WithVariableRefreshTakesTheHighestSteadyCap) {
    PipelineLoop loop{
        {.model = {.display = {.refresh_hz = 144, .queue_depth = 1, .min_refresh_hz = 48}},
         .options = {.deadlines = pacing::Deadlines::variable_refresh, .automatic_rate = true}}};
    loop.run_for(2s);
    EXPECT_NEAR(loop.limiter.get_status().target_fps, 138.24, 0.01);
    loop.config.cpu_load = make_load(10, 2);
    loop.run_for(1s);
    EXPECT_NEAR(loop.limiter.get_status().target_fps, 83, 4);
    loop.run_for(10s);
    EXPECT_LE(count_rate_changes(loop, 60s), 1);
    loop.config.cpu_load = make_load(3, 2);
    loop.run_for(3s);
    EXPECT_NEAR(loop.limiter.get_status().target_fps, 138.24, 0.01);
}

}  // namespace
