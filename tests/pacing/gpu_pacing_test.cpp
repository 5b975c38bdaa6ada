// The limiter on a simulated driver, GPU and display, against a plain loop on the same model.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <utility>

#include "pacing/pipeline_loop.hpp"

namespace {

using namespace support;
using measure::BlockPoint;
using pacing::LockStatus;

struct Comparison {
    PipelineLoop::Metrics paced;
    PipelineLoop::Metrics plain;
};

PipelineLoop::Metrics measure_loop(const PipelineConfig& config, Duration duration = 60s) {
    PipelineLoop loop{config};
    loop.run_for(5s);
    return loop.run_for(duration);
}

Comparison compare_with_plain_loop(PipelineConfig config, Duration duration = 60s) {
    const auto paced = measure_loop(config, duration);
    config.style = LoopStyle::plain;
    return {paced, measure_loop(config, duration)};
}

measure::PipelineModel make_vsync_model(int queue_depth, BlockPoint block_point = BlockPoint::draw,
                                        double refresh_hz = 60) {
    return {{.refresh_hz = refresh_hz, .queue_depth = queue_depth}, block_point};
}

const measure::PipelineModel no_vsync_model{.display = {.tearing = true}};

int generate_int(int min, int max) { return *rc::gen::resize(100, rc::gen::inRange(min, max + 1)); }
double generate_percent(int min, int max) { return generate_int(min, max) / 100.0; }

measure::PipelineModel generate_vsync_model() {
    return make_vsync_model(generate_int(1, 3),
                            generate_int(0, 1) == 1 ? BlockPoint::swap : BlockPoint::draw,
                            generate_int(4'800, 24'000) / 100.0);
}

// Uniform, lognormal or bursty, from almost nothing to overload.
DurationSampler generate_load(double period_ms) {
    const double mean_ms = period_ms * generate_percent(1, 115);
    const auto seed = static_cast<unsigned>(generate_int(1, 1000));
    switch (generate_int(0, 3)) {
        case 0: return make_lognormal_load(mean_ms / 2, generate_percent(10, 80), seed);
        case 1:
            return make_burst_load(make_load(mean_ms / 2, mean_ms / 10, seed),
                                   period_ms * generate_percent(50, 200), generate_int(1, 8),
                                   generate_int(10, 900));
        default: return make_load(mean_ms, mean_ms * generate_percent(0, 60), seed);
    }
}

TEST(GpuPacing, IsNeverWorseThanAPlainSwap) {
    EXPECT_TRUE(rc::check([] {
        PipelineConfig config{.model = generate_vsync_model()};
        const double period_ms = 1000 / config.model.display.refresh_hz;
        config.model.compositor_lead =
            pacing::from_ms(period_ms * std::max(generate_percent(-80, 80), 0.0));
        config.cpu_load = generate_load(period_ms);
        config.gpu_load = generate_load(period_ms);
        config.draw_fraction = std::max(generate_percent(-50, 100), 0.0);
        config.reports_back_buffer_wait = generate_int(0, 1) == 1;
        const auto [paced, plain] =
            compare_with_plain_loop(config, pacing::from_ms(6000 * period_ms));
        RC_ASSERT(paced.repeated_fraction <= plain.repeated_fraction + 0.005);
        // An overloaded loop runs as the plain one does, but its wake-ups fall differently.
        RC_ASSERT(paced.latency_ms <= plain.latency_ms * 1.01);
    }));
}

TEST(GpuPacing, StartsJustInTimeWhenEachStageFitsThePeriod) {
    EXPECT_TRUE(rc::check([] {
        PipelineConfig config{.model = generate_vsync_model()};
        // Two buffers and a blocking swap make the stages serial for any loop.
        if (config.model.display.queue_depth == 1) config.model.block_point = BlockPoint::draw;
        const double period_ms = 1000 / config.model.display.refresh_hz;
        for (DurationSampler* const load : {&config.cpu_load, &config.gpu_load}) {
            const double max_ms = period_ms * generate_percent(5, 92);
            const double jitter_ms = max_ms * generate_percent(0, 30);
            *load = make_load(max_ms - jitter_ms, jitter_ms, generate_int(1, 1000));
        }
        const auto paced = measure_loop(config, pacing::from_ms(3000 * period_ms));
        RC_ASSERT(paced.repeated_fraction < 0.005);
        RC_ASSERT(paced.latency_ms < paced.p995_serial_ms + 1.5);
    }));
}

TEST(GpuPacing, KeepsTheFullRateAtHalfTheLatencyOfThreeBuffers) {
    PipelineConfig config{.model = make_vsync_model(2),
                          .cpu_load = make_load(10, 2),
                          .gpu_load = make_load(10, 2, 2)};
    const auto [paced, plain] = compare_with_plain_loop(config);
    EXPECT_EQ(paced.repeated_count, 0);
    EXPECT_LT(paced.latency_ms, 0.51 * plain.latency_ms);
    config.model = make_vsync_model(1);
    EXPECT_NEAR(measure_loop(config).fps, 60, 0.01);
}

TEST(GpuPacing, OverlapsTheStagesAtAnyDivisorWithoutExceedingIt) {
    EXPECT_TRUE(rc::check([] {
        const int divisor = generate_int(2, 5);
        PipelineConfig config{
            .model = make_vsync_model(2, BlockPoint::draw, generate_int(120, 240)),
            .options = {.refresh_divisor = divisor},
            .reports_back_buffer_wait = true};
        const double period_ms = 1000 / config.model.display.refresh_hz;
        const double jitter_ms = period_ms * generate_percent(0, 40);
        for (DurationSampler* const load : {&config.cpu_load, &config.gpu_load})
            *load = make_load(divisor * period_ms * generate_percent(30, 90) - jitter_ms, jitter_ms,
                              generate_int(1, 1000));
        const auto paced = measure_loop(config, 10s);
        RC_ASSERT(std::abs(paced.fps * divisor * period_ms / 1000 - 1) < 0.01);
        RC_ASSERT(jitter_ms > 0.1 * period_ms || paced.repeated_fraction < 0.01);
    }));
}

TEST(GpuPacing, ALightLoadHasItsOwnLatency) {
    for (const LoopStyle style : {LoopStyle::frame_pair, LoopStyle::finishing_pair}) {
        const auto paced = measure_loop({.style = style, .cpu_load = make_load(3, 2)}, 10s);
        EXPECT_EQ(paced.repeated_count, 0);
        EXPECT_LT(paced.latency_ms, 6.3);
    }
}

TEST(GpuPacing, ACpuLoadNearThePeriodKeepsThePlainRate) {
    for (const auto& [cpu_ms, expected_fps] : {std::pair{15.83, 60.0}, {18.33, 54.3}}) {
        const auto [paced, plain] =
            compare_with_plain_loop({.model = make_vsync_model(1), .cpu_load = make_load(cpu_ms)});
        EXPECT_NEAR(paced.fps, expected_fps, 0.1);
        EXPECT_NEAR(paced.fps, plain.fps, 0.1);
    }
}

TEST(GpuPacing, OverlapsTheStagesAtHalfTheRefreshRate) {
    PipelineLoop loop{{.options = {.refresh_divisor = 2},
                       .cpu_load = make_load(25, 3),
                       .gpu_load = make_load(25, 3, 2)}};
    loop.run_for(5s);
    const auto paced = loop.run_for(60s);
    EXPECT_EQ(paced.repeated_count, 0);
    EXPECT_NEAR(paced.fps, 30, 0.001);
    EXPECT_LT(paced.latency_ms, paced.p995_serial_ms + 2.5);
}

TEST(GpuPacing, AReportedBackBufferWaitIsNotCpuTime) {
    PipelineLoop loop{{.model = make_vsync_model(1),
                       .cpu_load = make_load(10, 2),
                       .gpu_load = make_load(10, 2, 2),
                       .draw_fraction = 0.3,
                       .reports_back_buffer_wait = true}};
    loop.run_for(5s);
    const auto paced = loop.run_for(30s);
    EXPECT_LT(paced.latency_ms, paced.p995_serial_ms + 1.5);
    EXPECT_NEAR(pacing::to_ms(loop.limiter.get_status().cpu_time), 10, 0.6);
    EXPECT_NEAR(pacing::to_ms(loop.limiter.get_status().gpu_time), 10, 0.6);
}

TEST(GpuPacing, ACompositorLeadCostsNoFramesOnceLearned) {
    PipelineConfig config{.model = make_vsync_model(1), .cpu_load = make_load(9, 2)};
    config.model.compositor_lead = 8ms;
    EXPECT_EQ(measure_loop(config, 25s).repeated_count, 0);
    // Each later probe for a shorter lead repeats one frame.
    EXPECT_LE(measure_loop(config, 300s).repeated_count, 4);
}

TEST(GpuPacing, RecurringHeavyFramesCostLatencyAndNoRepeats) {
    for (const auto& [load, heavy_ms] : {std::pair{make_burst_load(make_load(2), 8, 1, 30), 8.0},
                                         {make_burst_load(make_load(2), 12, 5, 60), 12.0}}) {
        const auto paced = measure_loop({.model = make_vsync_model(1), .cpu_load = load});
        EXPECT_EQ(paced.repeated_count, 0);
        EXPECT_LT(paced.latency_ms, heavy_ms + 1.5);
    }
}

TEST(GpuPacing, AHeavyTailRepeatsNoMoreFramesThanAPlainSwap) {
    for (const double sigma : {0.5, 0.8}) {
        const auto [paced, plain] = compare_with_plain_loop(
            {.model = make_vsync_model(1), .cpu_load = make_lognormal_load(4, sigma)});
        EXPECT_LT(paced.repeated_fraction, plain.repeated_fraction + 0.005);
    }
}

TEST(GpuPacing, AnIsolatedHitchCostsNothingAfterwards) {
    for (const double hitch_ms : {8, 20, 45, 500}) {
        for (const auto stage : {&PipelineConfig::cpu_load, &PipelineConfig::gpu_load}) {
            PipelineLoop loop{{.cpu_load = make_load(2, 0.5), .gpu_load = make_load(2, 0.5, 2)}};
            loop.run_for(10s);
            const double latency_before_ms = loop.run_for(1s).latency_ms;
            const auto normal_load = std::exchange(loop.config.*stage, make_load(hitch_ms));
            loop.run_frame();
            loop.config.*stage = normal_load;
            for (int frame = 0; frame < 4; ++frame) loop.run_frame();
            const auto after = loop.run_for(1s);
            EXPECT_EQ(after.repeated_count, 0) << hitch_ms;
            EXPECT_LT(after.latency_ms, latency_before_ms + 0.2) << hitch_ms;
        }
    }
}

TEST(GpuPacing, AHigherMissRateLowersLatency) {
    PipelineConfig config{.cpu_load = make_lognormal_load(4, 0.5)};
    const auto safe = measure_loop(config, 120s);
    config.options.target_miss_rate = 0.03;
    const auto fast = measure_loop(config, 120s);
    EXPECT_LT(fast.latency_ms, safe.latency_ms - 4);
    EXPECT_GT(fast.repeated_fraction, 0.01);
    EXPECT_LT(fast.repeated_fraction, 0.03);
}

TEST(GpuPacing, WithoutVsyncKeepsTheGpuBusyAndItsQueueEmpty) {
    EXPECT_TRUE(rc::check([] {
        const double gpu_ms = generate_int(3, 30);
        const double cpu_ms = gpu_ms * generate_percent(10, 95);
        const double jitter_fraction = generate_percent(0, 15);
        const auto [paced, plain] = compare_with_plain_loop(
            {.model = no_vsync_model,
             .style = generate_int(0, 1) == 1 ? LoopStyle::wait : LoopStyle::frame_pair,
             .target_fps = generate_int(0, 1) * 1500 / gpu_ms,
             .cpu_load = make_load(cpu_ms, cpu_ms * jitter_fraction, generate_int(1, 1000)),
             .gpu_load = make_load(gpu_ms, gpu_ms * jitter_fraction, generate_int(1001, 2000))},
            pacing::from_ms(1500 * gpu_ms));
        RC_ASSERT(paced.fps >= 0.97 * plain.fps);
        RC_ASSERT(paced.latency_ms <= 1.1 * paced.mean_serial_ms);
    }));
}

TEST(GpuPacing, WithoutVsyncACpuBoundLoopNeverWaits) {
    for (const double gpu_ms : {4, 10}) {
        const auto [paced, plain] = compare_with_plain_loop({.model = no_vsync_model,
                                                             .cpu_load = make_load(12, 2),
                                                             .gpu_load = make_load(gpu_ms, 1, 2)});
        EXPECT_DOUBLE_EQ(paced.fps, plain.fps);
    }
}

TEST(GpuPacing, ACapThatBothStagesFitIsExact) {
    const auto paced = measure_loop({.model = no_vsync_model,
                                     .target_fps = 70,
                                     .cpu_load = make_load(10, 1),
                                     .gpu_load = make_load(10, 1, 2)});
    EXPECT_NEAR(paced.fps, 70, 0.01);
    EXPECT_LT(paced.latency_ms, 1.01 * paced.mean_serial_ms);
    EXPECT_EQ(paced.late_tick_count, 0);
}

TEST(GpuPacing, OnlyTheModesWithAGridPaceTheQueue) {
    using enum pacing::Mode;
    for (const pacing::Mode mode : {off, delay, sleep, spin, hybrid, precise}) {
        const auto paced = measure_loop({.model = no_vsync_model,
                                         .options = {mode},
                                         .cpu_load = make_load(4),
                                         .gpu_load = make_load(12)},
                                        2s);
        const bool paces_queue = mode == sleep || mode == spin || mode == precise;
        EXPECT_NEAR(paced.latency_ms, paces_queue ? 16 : 36, 0.5) << static_cast<int>(mode);
    }
}

TEST(GpuPacing, IsNoWorseThanAPlainSwapWithoutPresentFeedback) {
    for (const int queue_depth : {1, 2}) {
        for (const BlockPoint block_point : {BlockPoint::swap, BlockPoint::draw}) {
            for (const bool reports_wait : {false, true}) {
                for (const auto& [cpu_ms, gpu_ms] :
                     {std::pair{3, 2}, {7, 6}, {10, 10}, {4, 13}, {19, 3}, {3, 19}}) {
                    SCOPED_TRACE(testing::Message{} << "depth " << queue_depth << ", block point "
                                                    << static_cast<int>(block_point) << ", reports "
                                                    << reports_wait << ", CPU " << cpu_ms
                                                    << ", GPU " << gpu_ms);
                    const auto [paced, plain] = compare_with_plain_loop(
                        {.model = make_vsync_model(queue_depth, block_point, 59.94),
                         .cpu_load = make_load(cpu_ms, 1),
                         .gpu_load = make_load(gpu_ms, 1, 2),
                         .draw_fraction = 0.1,
                         .reports_back_buffer_wait = reports_wait,
                         .feedback = Feedback::presenter});
                    EXPECT_LE(paced.repeated_fraction, plain.repeated_fraction + 0.005);
                    EXPECT_LE(paced.latency_ms, plain.latency_ms * 1.01);
                }
            }
        }
    }
}

TEST(GpuPacing, LocksWithoutPresentFeedbackWhereItSeesTheDriverBlock) {
    for (const measure::PipelineModel& model : {make_vsync_model(1, BlockPoint::draw, 59.94),
                                                make_vsync_model(2, BlockPoint::swap, 59.94)}) {
        PipelineLoop loop{{.model = model,
                           .cpu_load = make_load(6, 1),
                           .gpu_load = make_load(13, 1, 2),
                           .reports_back_buffer_wait = model.block_point == BlockPoint::draw,
                           .feedback = Feedback::presenter}};
        loop.run_for(20s);
        const auto paced = loop.run_for(60s);
        EXPECT_LT(paced.repeated_fraction, 0.005);
        EXPECT_LT(paced.latency_ms, paced.p995_serial_ms + 1.5);
        const PipelineLoop::Frame& frame = loop.frames[loop.frames.size() - 5];
        EXPECT_LT(std::chrono::abs(frame.estimated_display_time.value() - frame.display_time), 1ms);
    }
}

TEST(GpuPacing, IgnoresTimingsFromAnotherClock) {
    PipelineLoop loop{{.style = LoopStyle::finishing_pair}};
    loop.run_for(2s);
    for (const Time time : {Time::min(), Time{}, loop.clock.time + 1h, Time::max()}) {
        loop.limiter.report_gpu_timing({loop.limiter.frame(), time, time});
        loop.limiter.report_gpu_timing({loop.limiter.frame(), loop.clock.time, time});
        EXPECT_NEAR(loop.run_for(1s).fps, 60, 0.001);
    }
}

TEST(TickTiming, EngagingTheLockGivesOneRefreshForEachDelta) {
    for (const int queue_depth : {1, 2, 3}) {
        for (const BlockPoint block_point : {BlockPoint::swap, BlockPoint::draw}) {
            PipelineLoop loop{{.model = make_vsync_model(queue_depth, block_point),
                               .options = {pacing::Mode::off}}};
            loop.run_for(1s);
            const std::size_t first_index = loop.frames.size();
            loop.limiter.set_options({});
            EXPECT_EQ(loop.run_for(3s).repeated_count, 0);
            for (std::size_t index = first_index; index < loop.frames.size(); ++index) {
                ASSERT_NEAR(pacing::to_ms(loop.frames[index].tick.delta), 16.667, 0.001)
                    << queue_depth << " " << index - first_index;
            }
        }
    }
}

TEST(TickTiming, DeltasAndLateTicksFollowTheDisplayUnderOverload) {
    for (const auto stage : {&PipelineConfig::cpu_load, &PipelineConfig::gpu_load}) {
        PipelineConfig config;
        config.*stage = make_load(19, 4, 3);
        PipelineLoop loop{config};
        loop.run_for(2s);
        const std::size_t first_index = loop.frames.size();
        const auto paced = loop.run_for(60s);
        EXPECT_GT(paced.repeated_count, 300);
        EXPECT_NEAR(paced.late_tick_count, paced.repeated_count, 2);
        Duration animation_time{};
        for (std::size_t index = first_index; index < loop.frames.size(); ++index)
            animation_time += loop.frames[index].tick.delta;
        EXPECT_NEAR(pacing::to_ms(animation_time),
                    pacing::to_ms(loop.frames.back().display_time -
                                  loop.frames[first_index - 1].display_time),
                    34);
        EXPECT_EQ(loop.limiter.get_status().lock, LockStatus::overloaded);
    }
}

TEST(TickTiming, LateTicksAreEstimatedWithoutOutcomes) {
    for (const LoopStyle style : {LoopStyle::frame_pair, LoopStyle::wait}) {
        const auto paced = measure_loop(
            {.style = style, .cpu_load = make_load(19), .feedback = Feedback::grid_only});
        EXPECT_NEAR(paced.late_tick_count, paced.repeated_count, 0.05 * paced.repeated_count);
    }
}

TEST(TickTiming, OnlyAStutterIsLateWithVariableRefresh) {
    for (const auto deadlines :
         {pacing::Deadlines::absolute, pacing::Deadlines::variable_refresh}) {
        PipelineLoop loop{
            {.model = {.display = {.refresh_hz = 144, .queue_depth = 1, .min_refresh_hz = 48}},
             .target_fps = deadlines == pacing::Deadlines::absolute ? 0 : 138.24,
             .options = {.deadlines = deadlines},
             .cpu_load = make_load(10, 2)}};
        loop.run_for(1s);
        EXPECT_EQ(loop.run_for(10s).late_tick_count, 0);
        loop.config.cpu_load = make_burst_load(make_load(10, 2), 19, 1, 100);
        EXPECT_EQ(loop.run_for(5500ms).late_tick_count, 5);
    }
}

TEST(LockStatus, GivesTheReasonForNotLocking) {
    const auto get_status = [](const PipelineConfig& config) {
        PipelineLoop loop{config};
        loop.run_for(1s);
        return loop.limiter.get_status().lock;
    };
    EXPECT_EQ(get_status({}), LockStatus::locked);
    EXPECT_EQ(get_status({.style = LoopStyle::wait}), LockStatus::no_frame_pair);
    EXPECT_EQ(get_status({.options = {pacing::Mode::sleep}}), LockStatus::unsupported_mode);
    EXPECT_EQ(get_status({.options = {.deadlines = pacing::Deadlines::relative}}),
              LockStatus::unsupported_deadlines);
    EXPECT_EQ(get_status({.model = no_vsync_model}), LockStatus::vsync_off);
    EXPECT_EQ(get_status({.target_fps = 50}), LockStatus::not_a_refresh_divisor);
    EXPECT_EQ(get_status({.model = {.display = {.queue_depth = 1, .min_refresh_hz = 30}}}),
              LockStatus::no_refresh_phase);
    EXPECT_EQ(get_status({.gpu_load = make_load(20)}), LockStatus::overloaded);

    FakeClock clock;
    pacing::Limiter limiter{60, {}, clock};
    limiter.begin_frame();
    EXPECT_EQ(limiter.get_status().lock, LockStatus::no_refresh_rate);
    EXPECT_STREQ(get_description(limiter.get_status().lock), "the refresh rate is unknown");
}

}  // namespace
