// The presenter and the limiter on scripted drivers and monitors.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "pacing/pipeline_loop.hpp"

namespace {

using namespace support;
using measure::BlockPoint;

constexpr std::array block_points{BlockPoint::swap, BlockPoint::draw};

PipelineConfig make_presenter_config(const measure::DisplayModel& display,
                                     const DriverConfig& driver,
                                     BlockPoint block_point = BlockPoint::draw) {
    return {.model = {display, block_point},
            .cpu_load = make_load(2, 1),
            .feedback = Feedback::presenter,
            .driver = driver};
}

PipelineLoop::Metrics measure_after_warm_up(const PipelineConfig& config, Duration duration = 8s) {
    PipelineLoop loop{config};
    loop.run_for(2s);
    return loop.run_for(duration);
}

TEST(QueueDepth, WithoutFeedbackTheLockHasTheSameLatencyAsWithIt) {
    for (const auto& [cpu_ms, gpu_ms] : {std::pair{3.0, 0.0}, {3, 3}, {9, 11}}) {
        for (const int queue_depth : {2, 3}) {
            for (const BlockPoint block_point : block_points) {
                SCOPED_TRACE(testing::Message()
                             << cpu_ms << " + " << gpu_ms << ", " << queue_depth);
                PipelineConfig config = make_presenter_config(
                    {.refresh_hz = 59.94, .queue_depth = queue_depth}, {}, block_point);
                config.cpu_load = make_load(cpu_ms, 1);
                config.gpu_load = make_load(gpu_ms, gpu_ms / 10, 2);
                const auto estimated = measure_after_warm_up(config, 20s);
                config.driver.has_present_feedback = true;
                EXPECT_NEAR(estimated.latency_ms, measure_after_warm_up(config, 20s).latency_ms,
                            0.5);
                EXPECT_LT(estimated.mean_estimate_error_ms, 0.3);
                EXPECT_EQ(estimated.repeated_count, 0);
            }
        }
    }
}

TEST(QueueDepth, IsFoundForAnyStartOfAPlainLoop) {
    EXPECT_TRUE(rc::check([](bool has_gpu_timer, bool busy_waits) {
        const auto generate = [](int min, int max) {
            return *rc::gen::resize(100, rc::gen::inRange(min, max + 1));
        };
        // The slowest swaps are a software rasteriser's, which does not busy-wait.
        PipelineConfig config = make_presenter_config(
            {.refresh_hz = generate(5000, 16500) / 100.0, .queue_depth = generate(1, 2)},
            {.busy_waits = busy_waits,
             .has_gpu_timer = has_gpu_timer,
             .swap_call_time = generate(50, busy_waits ? 500 : 1200) * 1us,
             .max_wake_delay = generate(100, 300) * 1us},
            block_points.at(generate(0, 1)));
        config.options.mode = pacing::Mode::off;
        config.reports_back_buffer_wait = true;
        config.model.compositor_lead = generate(0, 1) * 1ms;
        config.gpu_load = make_load(generate(0, 2));
        PipelineLoop loop{config};
        loop.clock.time += generate(0, 20'000) * 1us;
        loop.run_for(2s);
        RC_ASSERT(loop.run_for(1s).mean_estimate_error_ms < 0.3);
        RC_ASSERT(loop.get_tracker().get_source() == pacing::Source::estimated);
        RC_ASSERT(std::abs(loop.get_tracker().get_refresh_hz().value() -
                           config.model.display.refresh_hz) < 0.1);
    }));
}

TEST(QueueDepth, TheRenewedPhaseSurvivesNoisyWakeUps) {
    for (unsigned seed = 1; seed <= 20; ++seed) {
        PipelineConfig config = make_presenter_config(
            {.refresh_hz = 144 + seed / 20.0, .queue_depth = 2},
            {.max_wake_delay = 150us + seed * 15us}, block_points.at(seed % 2));
        config.cpu_load = make_load(1.5, 0.5, seed);
        const auto metrics = measure_after_warm_up(config);
        EXPECT_LT(metrics.mean_estimate_error_ms, 1) << seed;
        EXPECT_LT(metrics.latency_ms, 4) << seed;
    }
}

TEST(QueueDepth, AQueueThatWasAlreadyFullCostsAtMostOneRepeatedFrame) {
    for (const int queue_depth : {1, 2}) {
        PipelineConfig config =
            make_presenter_config({.refresh_hz = 60, .queue_depth = queue_depth}, {});
        config.options.mode = pacing::Mode::off;
        config.reports_back_buffer_wait = true;
        PipelineLoop loop{config};
        for (int frame = 0; frame < queue_depth; ++frame) loop.pipeline.present(loop.clock.time);
        EXPECT_LE(loop.run_for(5s).repeated_count, 1) << queue_depth;
        EXPECT_LT(loop.run_for(1s).mean_estimate_error_ms, 0.3) << queue_depth;
    }
}

TEST(QueueDepth, FinishIsNotCalledOnceTheDriverIsSeenToBlockTheCpu) {
    PipelineLoop loop{make_presenter_config({.refresh_hz = 60, .queue_depth = 1}, {})};
    loop.run_for(2s);
    const int finish_count = loop.driver->get_finish_count();
    loop.run_for(2s);
    EXPECT_EQ(loop.driver->get_finish_count(), finish_count);
}

TEST(WrongVideoMode, TheMeasuredRateReplacesItAndTheCapHolds) {
    for (const auto& [true_hz, reported_hz] :
         {std::pair{144.0, 60.0}, {59.94, 144}, {72, 144}, {121, 120}, {119, 120}}) {
        for (const bool has_feedback : {true, false}) {
            SCOPED_TRACE(testing::Message() << true_hz << " " << has_feedback);
            PipelineConfig config = make_presenter_config({.refresh_hz = true_hz, .queue_depth = 1},
                                                          {.has_present_feedback = has_feedback,
                                                           .reported_hz = reported_hz,
                                                           .timestamp_noise = 100us});
            config.target_fps = 55;
            EXPECT_NEAR(measure_after_warm_up(config).fps, 55, 0.1);

            config.options.refresh_divisor = 1;
            PipelineLoop loop{config};
            loop.run_for(3s);
            const auto locked = loop.run_for(3s);
            EXPECT_NEAR(loop.get_tracker().get_refresh_hz().value(), true_hz, 0.03);
            EXPECT_EQ(locked.repeated_count, 0);
            EXPECT_LT(locked.latency_ms, 4.5);
            EXPECT_FALSE(loop.get_tracker().get_timing().variable_refresh);
        }
    }
}

TEST(WrongVideoMode, IsCorrectedWithoutGpuTiming) {
    PipelineLoop loop{make_presenter_config({.refresh_hz = 60, .queue_depth = 1},
                                            {.has_gpu_timer = false, .reported_hz = 144})};
    loop.run_for(3s);
    EXPECT_NEAR(loop.get_tracker().get_refresh_hz().value(), 60, 0.03);
}

TEST(WrongVideoMode, ARightOneIsNeverReplaced) {
    EXPECT_TRUE(rc::check([](bool has_feedback, bool is_vsync_obeyed, bool acquires) {
        const auto generate = [](int min, int max) {
            return *rc::gen::resize(100, rc::gen::inRange(min, max + 1));
        };
        const double refresh_hz = *rc::gen::element(59.94, 75.0, 143.86, 240.0);
        PipelineConfig config = make_presenter_config(
            {.refresh_hz = refresh_hz, .tearing = !is_vsync_obeyed, .queue_depth = generate(1, 3)},
            {.has_present_feedback = has_feedback, .swap_call_time = generate(50, 1200) * 1us},
            block_points.at(generate(0, 1)));
        config.options = {.mode = *rc::gen::element(pacing::Mode::off, pacing::Mode::precise),
                          .refresh_divisor = generate(0, 3)};
        config.target_fps = generate(20, 300);
        config.cpu_load = make_load(generate(1, 900) / refresh_hz, generate(0, 1) / 10.0);
        config.gpu_load = make_load(generate(0, 900) / refresh_hz);
        config.reports_back_buffer_wait = acquires;
        PipelineLoop loop{config};
        loop.presenter.set_swap_interval(1);
        for (int frame = 0; frame < 400; ++frame) {
            loop.run_frame();
            // Within the range that the video mode's integer allows.
            RC_ASSERT(std::abs(loop.get_tracker().get_refresh_hz().value() -
                               std::floor(refresh_hz) - display::tunables::video_mode_offset_hz) <=
                      display::tunables::video_mode_uncertainty_hz + 0.01);
            RC_ASSERT(!loop.get_tracker().get_timing().variable_refresh);
        }
    }));
}

constexpr measure::DisplayModel variable_display{
    .refresh_hz = 144, .queue_depth = 2, .min_refresh_hz = 48};

TEST(VariableRefresh, IsRecognisedFromPresentFeedbackAtAnyRateInItsRange) {
    for (const double fps : {138.24, 100.0, 72.0, 50.0}) {
        for (const double cpu_ms : {2.0, 9.0}) {
            SCOPED_TRACE(testing::Message() << fps << " fps, " << cpu_ms << " ms");
            PipelineConfig config =
                make_presenter_config(variable_display, {.has_present_feedback = true});
            config.target_fps = fps;
            config.cpu_load = make_load(cpu_ms, cpu_ms / 4.5);
            PipelineLoop loop{config};
            loop.run_for(3s);
            EXPECT_TRUE(loop.get_tracker().get_timing().variable_refresh);
            EXPECT_EQ(loop.get_tracker().get_refresh_hz(), 144);
            EXPECT_EQ(loop.limiter.get_status().lock, pacing::LockStatus::variable_refresh);
            const auto metrics = loop.run_for(3s);
            EXPECT_LT(metrics.fps, fps + 0.1);
            EXPECT_EQ(metrics.late_tick_count, 0);
        }
    }
}

TEST(VariableRefresh, IsRecognisedBehindASlowFlip) {
    PipelineConfig config = make_presenter_config(variable_display, {.has_present_feedback = true});
    config.model.compositor_lead = 4ms;
    config.gpu_load = make_load(11, 1);
    PipelineLoop loop{config};
    loop.run_for(2s);
    EXPECT_TRUE(loop.get_tracker().get_timing().variable_refresh);
}

TEST(VariableRefresh, EndsWhenTheDisplayReturnsToAFixedRate) {
    PipelineConfig config = make_presenter_config(variable_display, {.has_present_feedback = true});
    config.target_fps = 100;
    PipelineLoop loop{config};
    loop.run_for(2s);
    loop.pipeline = {{{.refresh_hz = 144, .queue_depth = 2}}, loop.clock.time};
    loop.run_for(1s);
    EXPECT_FALSE(loop.get_tracker().get_timing().variable_refresh);
}

TEST(VariableRefresh, IsRecognisedSoonAfterTheMaximumRateAndOutlastsIt) {
    PipelineConfig config = make_presenter_config(variable_display, {.has_present_feedback = true});
    PipelineLoop loop{config};
    loop.run_for(3s);
    EXPECT_FALSE(loop.get_tracker().get_timing().variable_refresh);
    loop.config.cpu_load = make_load(9, 2);
    loop.run_for(600ms);
    EXPECT_TRUE(loop.get_tracker().get_timing().variable_refresh);
    loop.config.cpu_load = make_load(2, 1);
    loop.run_for(3s);
    EXPECT_TRUE(loop.get_tracker().get_timing().variable_refresh);
    EXPECT_EQ(loop.limiter.get_status().lock, pacing::LockStatus::locked);
}

TEST(VariableRefresh, TheAutomaticRateTakesTheHighestSteadyCap) {
    PipelineConfig config = make_presenter_config(variable_display, {.has_present_feedback = true});
    config.options = {.refresh_divisor = 1, .automatic_rate = true};
    config.cpu_load = make_load(9, 2);
    const double fps = measure_after_warm_up(config).fps;
    EXPECT_GT(fps, 85);
    EXPECT_LT(fps, 95);
}

TEST(VariableRefresh, TheUsersStatementCountsOnlyWhereTheTimingDoesNotTell) {
    for (const bool is_variable : {true, false}) {
        for (const bool has_feedback : {true, false}) {
            PipelineConfig config = make_presenter_config(
                {.refresh_hz = 144, .queue_depth = 1, .min_refresh_hz = is_variable ? 48.0 : 0},
                {.has_present_feedback = has_feedback});
            config.target_fps = pacing::variable_refresh_cap(144);
            config.options.deadlines = pacing::Deadlines::variable_refresh;
            PipelineLoop loop{config};
            loop.presenter.assume_variable_refresh(true);
            loop.run_for(1s);
            EXPECT_LT(loop.run_for(1s).mean_estimate_error_ms, 0.3);
            EXPECT_EQ(loop.get_tracker().get_timing().variable_refresh, is_variable);
            EXPECT_EQ(loop.get_tracker().get_source(),
                      has_feedback ? pacing::Source::measured : pacing::Source::estimated);
        }
    }
}

TEST(BusyWaitingDriver, CostsUnderATenthOfACoreAndNoFrames) {
    for (const double refresh_hz : {60.0, 120.0}) {
        for (const int queue_depth : {1, 2}) {
            for (const BlockPoint block_point : block_points) {
                for (const bool has_feedback : {true, false}) {
                    SCOPED_TRACE(testing::Message() << refresh_hz << " Hz, " << queue_depth);
                    PipelineConfig config = make_presenter_config(
                        {.refresh_hz = refresh_hz, .queue_depth = queue_depth},
                        {.has_present_feedback = has_feedback}, block_point);
                    config.options.mode = pacing::Mode::off;
                    config.reports_back_buffer_wait = true;
                    const auto sleeping = measure_after_warm_up(config, 3s);
                    config.driver.busy_waits = true;
                    const auto spinning = measure_after_warm_up(config, 3s);
                    EXPECT_EQ(sleeping.cpu_fraction, 0);
                    EXPECT_LT(spinning.cpu_fraction, 0.1);
                    EXPECT_EQ(spinning.repeated_count, 0);
                    EXPECT_NEAR(spinning.latency_ms, sleeping.latency_ms, 0.1);
                }
            }
        }
    }
}

TEST(BusyWaitingDriver, TheSleepDoesNotHideADriverThatStopsWaiting) {
    PipelineConfig config =
        make_presenter_config({.refresh_hz = 60, .queue_depth = 2}, {.busy_waits = true});
    config.options.mode = pacing::Mode::off;
    config.reports_back_buffer_wait = true;
    PipelineLoop loop{config};
    loop.run_for(2s);
    loop.pipeline = {{{.refresh_hz = 60, .tearing = true}}, loop.clock.time};
    loop.run_for(500ms);
    EXPECT_EQ(loop.get_tracker().get_vsync_state(), pacing::VsyncState::inactive);
    EXPECT_GT(loop.run_for(1s).fps, 400);
}

TEST(Composition, AddsItsRefreshToTheLatencyButNotToThePresentMargin) {
    for (const bool has_feedback : {true, false}) {
        PipelineConfig config = make_presenter_config({.refresh_hz = 60, .queue_depth = 1},
                                                      {.has_present_feedback = has_feedback});
        const double direct_latency_ms = measure_after_warm_up(config).latency_ms;
        config.driver.composition_refresh_count = 1;
        PipelineLoop loop{config};
        loop.run_for(2s);
        const auto composited = loop.run_for(8s);
        EXPECT_NEAR(composited.latency_ms, direct_latency_ms + 1000 / 60.0, 0.1);
        EXPECT_LT(composited.mean_estimate_error_ms, 0.3);
        EXPECT_EQ(loop.get_tracker().get_source(), pacing::Source::estimated);
        const PipelineLoop::Frame& frame = loop.frames.back();
        EXPECT_LT(std::chrono::abs(frame.tick.show_at.value() - frame.display_time), 300us);
    }
}

TEST(Composition, WithoutVsyncNothingIsReportedAsTorn) {
    PipelineConfig config =
        make_presenter_config({.refresh_hz = 60, .tearing = true},
                              {.has_present_feedback = true, .composition_refresh_count = 1});
    config.target_fps = 100;
    PipelineLoop loop{config};
    loop.run_for(1s);
    EXPECT_EQ(loop.get_tracker().get_source(), pacing::Source::unknown);
    EXPECT_FALSE(loop.frames[loop.frames.size() - 10].estimated_display_time);
}

}  // namespace
