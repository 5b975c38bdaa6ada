#include <gtest/gtest.h>

#include "loop/recommendation.hpp"
#include "support/fake_lane.hpp"
#include "support/fake_window.hpp"

namespace {

using namespace support;
using measure::MetricId;

measure::MetricSet run_alternating_load(const char* spec) {
    FakeWindow window{spec};
    window.get_draw_time = [is_slow = false]() mutable { return (is_slow = !is_slow) ? 8ms : 4ms; };
    return window.run_for(10s);
}

TEST(FrameLoop, WaitPointSelectsWhichIntervalsAreEven) {
    const measure::MetricSet start = run_alternating_load("wait-at=start");
    EXPECT_NEAR(start[MetricId::min_ms].value(), 12.67, 0.005);
    EXPECT_NEAR(start[MetricId::max_ms].value(), 20.67, 0.005);
    EXPECT_NEAR(start[MetricId::input_age_ms].value(), 6, 0.01);
    const measure::MetricSet present = run_alternating_load("wait-at=present");
    EXPECT_NEAR(present[MetricId::min_ms].value(), 16.67, 0.005);
    EXPECT_NEAR(present[MetricId::max_ms].value(), 16.67, 0.005);
    EXPECT_NEAR(present[MetricId::input_age_ms].value(), 16.67, 0.005);
}

TEST(FrameLoop, InputToPresentIsIndependentOfThePreviousLoad) {
    FakeWindow window{"load-ms=12"};
    window.run_for(5s);
    window.change_settings("load-ms=0");
    EXPECT_LT(window.run_for(3s)[MetricId::input_age_ms], 3);
}

TEST(FrameLoop, LoadIsUniformAndSeeded) {
    const auto get_work_ms = [](const char* spec) {
        return FakeWindow{spec}.run_for(20s)[MetricId::work_ms].value();
    };
    EXPECT_NEAR(get_work_ms("load-ms=5,jitter-ms=3"), 7, 0.2);
    EXPECT_EQ(get_work_ms("load-ms=5,jitter-ms=3"), get_work_ms("load-ms=5,jitter-ms=3"));
    EXPECT_NE(get_work_ms("load-ms=5,jitter-ms=3"), get_work_ms("load-ms=5,jitter-ms=3,seed=2"));
}

TEST(FrameLoop, EmulatedCoarseTimerIncreasesBusyWaiting) {
    const measure::MetricSet metrics = FakeWindow{"fps=144,coarse-timer=15.6"}.run_for(60s);
    EXPECT_NEAR(metrics[MetricId::avg_fps].value(), 144, 1.44);
    EXPECT_GT(metrics[MetricId::wait_cpu_percent], 60);
}

TEST(FrameLoop, CancelledWaitReturnsPromptlyAndDiscardsTheFrame) {
    for (const char* spec : {"fps=1", "fps=1,limiter=spin", "fps=1,limiter=delay",
                             "fps=1,wait-at=present", "load-ms=1000"}) {
        FakeClock fake_clock;
        Time cancel_time = Time::max();
        loop::InterruptibleClock clock{&fake_clock, [&](Duration timeout) {
                                           fake_clock.time += std::min<Duration>(timeout, 20ms);
                                           return fake_clock.time < cancel_time;
                                       }};
        loop::FrameLoop frame_loop{clock};
        frame_loop.configure(parse_settings(spec).pacing, 60, 1);
        for (int frame = 0; frame < 40; ++frame) frame_loop.run_headless_frame();
        EXPECT_TRUE(frame_loop.run_headless_frame().is_valid());
        cancel_time = fake_clock.time + 300ms;
        EXPECT_FALSE(frame_loop.run_headless_frame().is_valid());
        EXPECT_LT(fake_clock.time - cancel_time, 50ms) << spec;
    }
}

TEST(Comparison, MeasuresEveryModeOnTheSameLoadWithoutLeakingTuning) {
    FakeClock clock;
    clock.timer_model = make_late_timer(20us, 60us);
    loop::FrameLoop frame_loop{clock};
    loop::Comparison comparison{parse_settings("load-ms=4,jitter-ms=2,wait-at=start").pacing, 60, 1,
                                15s};
    const Time start_time = clock.time;
    while (!comparison.is_done()) {
        const bool is_precise = comparison.get_pacing().limiter == pacing::Mode::precise;
        frame_loop.configure(comparison.get_pacing(), 60, comparison.get_seed());
        while (!comparison.add(frame_loop.run_headless_frame()))
            ASSERT_EQ(clock.tuning == pacing::Tuning::prompt_wake, is_precise);
    }
    EXPECT_NEAR(pacing::to_seconds(clock.time - start_time), 15, 0.5);
    const auto [off, delay, sleep, spin, hybrid, precise] = comparison.get_results();
    EXPECT_NEAR(off.metrics[MetricId::avg_fps].value(), 250, 15);
    EXPECT_NEAR(delay.metrics[MetricId::avg_fps].value(), 62.5, 0.5);
    EXPECT_GT(sleep.metrics[MetricId::error_p95_us], 10);
    EXPECT_EQ(spin.metrics[MetricId::within_10us_percent], 100);
    EXPECT_EQ(hybrid.metrics[MetricId::work_ms], precise.metrics[MetricId::work_ms]);
    EXPECT_TRUE(comparison.get_recommendation().view().starts_with(
        "precise used the least CPU of the most accurate"));
}

loop::Comparison run_comparison(const char* spec, const TimerModel& timer, FakeClock&& clock = {}) {
    clock.timer_model = timer;
    loop::FrameLoop frame_loop{clock};
    loop::Comparison comparison{parse_settings(spec).pacing, 60, 1, 15s};
    while (!comparison.is_done()) comparison.run_headless_trial(frame_loop);
    return comparison;
}

TEST(Comparison, GpuLoadAddsLatencyAndOnlyTheDeadlineLimitersPaceIt) {
    const loop::Comparison comparison =
        run_comparison("fps=200,load-ms=4,gpu-load-ms=12", make_late_timer(20us, 60us));
    EXPECT_EQ(comparison.get_table_columns().back(), MetricId::latency_ms);
    const auto [off, delay, sleep, spin, hybrid, precise] = comparison.get_results();
    EXPECT_NEAR(off.metrics[MetricId::avg_fps].value(), 1000.0 / 12, 0.1);
    EXPECT_GT(precise.metrics[MetricId::avg_fps], 0.97 * 1000 / 12);
    for (const auto& paced : {sleep, spin, precise})
        EXPECT_NEAR(paced.metrics[MetricId::latency_ms].value(), 16.8, 0.8);
    for (const auto& unpaced : {off, delay, hybrid})
        EXPECT_NEAR(unpaced.metrics[MetricId::latency_ms].value(), 36, 0.5);
    EXPECT_TRUE(comparison.get_recommendation().view().contains("Input latency ranged from 16."));
}

TEST(Comparison, AppliesTheWaitPointDeadlinesAndHitches) {
    const auto comparison =
        run_comparison("wait-at=present,deadlines=relative,hitch-every-s=2,load-ms=4,jitter-ms=3",
                       make_late_timer(20us, 60us));
    EXPECT_EQ(comparison.get_title().view(),
              "60 fps, wait at present, relative deadlines, load 4 ± 3 ms, 100 ms hitches");
    const auto [off, delay, sleep, spin, hybrid, precise] = comparison.get_results();
    for (const auto* result : {&sleep, &spin, &hybrid, &precise}) {
        EXPECT_EQ(result->metrics[MetricId::missed], 2);
        EXPECT_NEAR(result->metrics[MetricId::input_age_ms].value(), 17.4, 0.3);
    }
    EXPECT_GT(sleep.metrics[MetricId::p50_ms], 16.68);
    EXPECT_TRUE(comparison.get_recommendation().view().starts_with("precise used"));
}

TEST(Comparison, RecommendationIgnoresDifferencesWithinNoise) {
    auto results =
        run_comparison("wait-at=start,load-ms=2", make_late_timer(20us, 60us)).get_results();
    auto& [off, delay, sleep, spin, hybrid, precise] = results;
    for (auto* result : {&sleep, &spin, &hybrid, &precise})
        result->metrics[MetricId::error_p95_us] = 998.0;
    spin.metrics[MetricId::error_p95_us] = 997.9;
    sleep.metrics[MetricId::wait_cpu_us] = 50;
    precise.metrics[MetricId::wait_cpu_us] = 55;
    EXPECT_EQ(
        loop::format_recommendation(results).view(),
        "sleep used the least CPU of the most accurate (50 µs of CPU a frame, p95 error 998.0 "
        "µs); this run cannot tell it from precise.");
    spin.metrics[MetricId::within_10us_percent] = 47;
    EXPECT_TRUE(loop::format_recommendation(results).view().starts_with("Too busy to judge"));
}

TEST(FrameLoop, DisablingTheEmulatedTimerResetsTheOversleepEstimate) {
    FakeWindow window{"coarse-timer=15.6"};
    window.run_for(60s);
    window.change_settings("coarse-timer=off");
    EXPECT_LT(window.run_for(1s)[MetricId::wait_cpu_percent].value(), 2);
}

TEST(FrameLoop, NeverExceedsTheVariableRefreshCap) {
    FakeWindow window{"fps=vrr,hitch-ms=7,hitch-every-s=0.5"};
    window.session.set_system_info({.reported_refresh_hz = 144});
    const measure::MetricSet metrics = window.run_for(10s);
    EXPECT_NEAR(metrics[MetricId::target_fps].value(), 138.24, 1e-9);
    EXPECT_GT(metrics[MetricId::missed], 10);
    EXPECT_GE(metrics[MetricId::min_ms].value(), 1000 / 138.24 - 1e-6);
}

TEST(FrameLoop, RelativeTargetsFollowTheSimulatedRefreshRate) {
    for (const auto& [target, expected_fps] :
         {std::pair{"refresh", 144.0}, {"refresh/2", 72}, {"vrr", 138.24}}) {
        for (const char* display :
             {"model-queue=0", "model-queue=1", "model-queue=2", "model-queue=1,model-vrr=48"}) {
            const std::string spec = fmt::format("fps={},model-hz=144,{}", target, display);
            SCOPED_TRACE(spec);
            const settings::Settings settings = parse_settings("", {spec});
            FakeWindow window{spec};
            // The vrr cap never catches up, so a blocking swap plus the draw must fit its period.
            window.get_draw_time = [] { return 100us; };
            for (const measure::MetricSet& metrics :
                 {window.run_for(10s), FakeLane{settings.lanes[0], settings}.run_for(10s)}) {
                EXPECT_NEAR(metrics[MetricId::target_fps].value(), expected_fps, 1e-9);
                EXPECT_NEAR(metrics[MetricId::avg_fps].value(), expected_fps, 0.1);
            }
        }
    }
}

}  // namespace
