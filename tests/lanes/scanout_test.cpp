// Lanes and the single view on each type of simulated display.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <set>

#include "measure/cap_advice.hpp"
#include "support/fake_lane.hpp"
#include "support/fake_window.hpp"

namespace {

using namespace support;
using measure::MetricId;
using pacing::to_ms;

constexpr double refresh_ms = 1000.0 / 60;

FakeLane make_lane(std::string_view spec) { return {settings::parse_lane(spec, {}), {}}; }

measure::MetricSet run_single_view(std::string_view spec) {
    FakeWindow window{spec};
    window.get_draw_time = [] { return lanes::min_lane_cpu_time; };
    return window.run_for(10s);
}

const lanes::Scanout& get_scanout(const FakeWindow& window) {
    return window.get_stream().get_scene().get_scanout();
}

// Checks the metric both in a lane and in the single view.
void expect_metric(std::string_view spec, MetricId id, double expected, double tolerance) {
    EXPECT_NEAR(make_lane(spec).run_for(10s)[id].value(), expected, tolerance) << spec;
    EXPECT_NEAR(run_single_view(spec)[id].value(), expected, tolerance) << spec;
}

TEST(SimulatedDisplays, SlowFramesHalveTheRateWithTwoBuffersButNotThree) {
    for (const std::string spec : {"limiter=off", "fps=60", "fps=60,wait-at=start"}) {
        expect_metric(spec + ",load-ms=20,model-queue=1", MetricId::avg_fps, 30, 0.05);
        expect_metric(spec + ",load-ms=20,model-queue=2", MetricId::avg_fps, 50, 0.2);
    }
}

TEST(SimulatedDisplays, EachBufferAddsARefreshOfLatency) {
    for (const int queue_depth : {1, 2, 3}) {
        const std::string spec = fmt::format("limiter=off,model-queue={}", queue_depth);
        expect_metric(spec, MetricId::latency_ms, queue_depth * refresh_ms, 0.01);
        expect_metric(spec, MetricId::avg_fps, 60, 0.001);
    }
}

TEST(SimulatedDisplays, DisplayLockDrainsTheQueue) {
    expect_metric("load-ms=3,model-queue=2", MetricId::latency_ms, 4, 0.8);
    expect_metric("load-ms=3,model-queue=2", MetricId::held, 0, 0);
}

TEST(SimulatedDisplays, VariableRefreshHasNoAnimationErrorWithinItsRange) {
    expect_metric("fps=50", MetricId::animation_error_ms, 5.333, 0.03);
    for (const std::string overflow_mode : {"", ",model-queue=1", ",model-tearing=on"}) {
        expect_metric("fps=50,model-vrr=40" + overflow_mode, MetricId::animation_error_ms, 0,
                      0.001);
        expect_metric("fps=50,model-vrr=40" + overflow_mode, MetricId::held, 0, 0);
    }
}

TEST(SimulatedDisplays, VariableRefreshRepeatsBelowItsRangeAndQueuesAboveIt) {
    const measure::MetricSet below_range =
        make_lane("fps=30,model-hz=144,model-vrr=48").run_for(10s);
    EXPECT_EQ(below_range[MetricId::held], below_range[MetricId::frames]);
    EXPECT_NEAR(below_range[MetricId::animation_error_ms].value(), 0, 0.001);
    // The repeat at 20.8 ms is still being scanned out when the frame arrives.
    EXPECT_GT(make_lane("fps=30,model-vrr=48").run_for(10s)[MetricId::animation_error_ms], 1);
    expect_metric("limiter=off,model-vrr=40,model-queue=2", MetricId::latency_ms, 2 * refresh_ms,
                  0.01);
    expect_metric("fps=vrr,model-vrr=40,model-queue=2", MetricId::latency_ms, 0.5, 0.5);
}

TEST(SimulatedDisplays, DisplayTimeFollowsTheSwapAndScanoutsDoNotOverlap) {
    EXPECT_TRUE(rc::check([](bool is_tearing, bool is_variable) {
        const measure::DisplayModel model{60, is_tearing, *rc::gen::inRange(0, 4),
                                          is_variable ? 40.0 : 0};
        Time now{1h};
        measure::SimulatedDisplay display{model, now};
        std::optional<Time> last_scanout_time;
        for (const int cpu_time_us : *rc::gen::container<std::vector<int>>(
                 rc::gen::resize(100, rc::gen::inRange(1, 60'000)))) {
            const auto decision = display.present(now += std::chrono::microseconds{cpu_time_us});
            RC_ASSERT(decision.display_time >= now &&
                      decision.buffer_free_time <= decision.display_time);
            RC_ASSERT(decision.scanout_offset.value_or(0ns) <= model.get_scanout_duration());
            now = decision.buffer_free_time;
            if (decision.scanout_offset) continue;
            if (last_scanout_time && !decision.replaces_previous)
                RC_ASSERT(decision.display_time - *last_scanout_time >=
                          model.get_scanout_duration() - 1ns);
            last_scanout_time = decision.display_time;
        }
    }));
}

TEST(Scanout, ContainsTheDisplayedFrame) {
    for (const int queue_depth : {1, 2, 3}) {
        FakeLane lane = make_lane(fmt::format("limiter=off,model-queue={}", queue_depth));
        lane.run_for(2s);
        const Duration refresh_time =
            pacing::from_ms((60 + measure::initial_refresh_phase) * refresh_ms) + 1us;
        const lanes::Scanout& scanout = lane.get_scanout_at(refresh_time);
        ASSERT_EQ(scanout.slice_count, 1);
        EXPECT_NEAR(to_ms(refresh_time - scanout.get_newest().input_time), queue_depth * refresh_ms,
                    0.01);
        EXPECT_EQ(scanout.get_newest().scene_time, scanout.get_newest().input_time);
    }
}

TEST(Scanout, IsConstantBetweenRefreshes) {
    FakeLane lane = make_lane("fps=240,model-hz=20");
    lane.run_for(2s);
    const std::int64_t first_number = lane.get_scanout_at(1020ms).get_newest().frame_number;
    EXPECT_EQ(lane.get_scanout_at(1060ms).get_newest().frame_number, first_number);
    EXPECT_EQ(lane.get_scanout_at(1070ms).get_newest().frame_number, first_number + 12);
}

TEST(Scanout, EachSliceStartsAtTheScanlineOfItsSwap) {
    FakeLane lane = make_lane("fps=180,wait-at=start,model-tearing=on");
    lane.run_for(2s);
    const Duration scanout_time =
        pacing::from_ms((60 + measure::initial_refresh_phase) * refresh_ms);
    const auto slices = lane.get_scanout_at(scanout_time + 1us).get_slices();
    ASSERT_EQ(slices.size(), 4);
    const auto get_swap_time = [&](const lanes::Slice& slice) {
        const auto& entries = lane.stream.get_scene().get_log().get_entries();
        return entries[slice.state.frame_number - 1].frame.swap_end_time.time_since_epoch();
    };
    EXPECT_LT(get_swap_time(slices[0]), scanout_time);
    for (std::size_t index = 1; index < slices.size(); ++index) {
        EXPECT_EQ(slices[index].state.frame_number, slices[index - 1].state.frame_number + 1);
        EXPECT_NEAR(slices[index].top,
                    to_ms(get_swap_time(slices[index]) - scanout_time) / refresh_ms, 1e-5);
    }

    FakeLane uncapped = make_lane("limiter=off,model-tearing=on");
    uncapped.run_for(1s);
    const auto uncapped_slices = uncapped.get_scanout_at(900ms).get_slices();
    ASSERT_EQ(uncapped_slices.size(), lanes::Scanout::max_slice_count);
    EXPECT_NEAR(uncapped_slices.back().top, 15.0 / 16, 0.01);
}

TEST(Scanout, SingleViewDrawsTheFrontOfItsQueue) {
    for (const int queue_depth : {0, 1, 2, 3}) {
        FakeWindow window{fmt::format("limiter=off,model-queue={}", queue_depth)};
        window.run_for(1s);
        const lanes::Scanout& scanout = get_scanout(window);
        EXPECT_NEAR(to_ms(scanout.particle_total_step - scanout.get_newest().total_step),
                    std::max(queue_depth - 1, 0) * refresh_ms, 0.001);
    }
    FakeWindow tearing_window{"fps=200,model-tearing=on"};
    std::size_t max_slice_count = 0;
    for (int frame = 0; frame < 50; ++frame, tearing_window.run_frame())
        max_slice_count = std::max(max_slice_count, get_scanout(tearing_window).slice_count);
    EXPECT_EQ(max_slice_count, 5);
}

TEST(Scanout, DoubleBufferingDrawsEveryFrameOnce) {
    FakeWindow window{"fps=50,model-hz=60,model-queue=1,load-ms=8"};
    window.run_for(1s);
    const std::int64_t first_number = get_scanout(window).get_newest().frame_number;
    for (int frame = 0; frame < 100; ++frame, window.run_frame())
        ASSERT_EQ(get_scanout(window).get_newest().frame_number, first_number + frame);
}

TEST(Scanout, SingleViewUpdatesAtTheSimulatedRefreshRate) {
    FakeWindow window{"fps=120,model-hz=30"};
    window.run_for(1s);
    std::set<std::int64_t> drawn_numbers;
    for (int frame = 0; frame < 120; ++frame, window.run_frame())
        drawn_numbers.insert(get_scanout(window).get_newest().frame_number);
    EXPECT_NEAR(static_cast<double>(drawn_numbers.size()), 30, 1);
}

TEST(Wall, OnlyUnclampedStepsTunnel) {
    const auto count_passes = [](const char* max_step_ms) {
        const settings::Settings settings = parse_settings(
            fmt::format("lane-view=wall,hitch-ms=500,hitch-every-s=2,max-step-ms={}", max_step_ms));
        return FakeLane{{settings.pacing}, settings}.run_for(10s)[MetricId::wall_passes];
    };
    EXPECT_EQ(count_passes("100"), 0);
    EXPECT_EQ(count_passes("10000"), 5);
}

TEST(Sweep, TargetFollowsATriangleWaveAndIsNotReported) {
    FakeWindow window{"fps=80,sweep-fps=40"};
    for (const double fps : {60, 40, 60, 80}) {
        window.run_for(5s);
        EXPECT_NEAR(
            1000 / window.get_measurements().history.get_samples().back().intervals[0].max_ms, fps,
            0.6);
    }
    EXPECT_NEAR(window.get_metrics()[MetricId::avg_fps].value(), 60, 0.1);
    EXPECT_FALSE(window.get_metrics()[MetricId::target_fps]);
}

TEST(Hotkeys, AdjustTheTargetToggleTheSweepAndCycleTheDisplay) {
    FakeWindow window{"fps=59.94"};
    for (const char* key : {"]", "]", "[", "e", "o", "o"}) window.press_key(key);
    EXPECT_EQ(window.session.get_settings(),
              parse_settings("fps=60.94,sweep-fps=31,model-queue=1"));
    for (const char* key : {"e", "o", "o", "o"}) window.press_key(key);
    EXPECT_EQ(window.session.get_settings(), parse_settings("fps=60.94"));
}

TEST(CapAdviceText, UsesTheVariableRefreshRange) {
    EXPECT_EQ(measure::advise_on_cap(50, {60}).text.view(), "50 fps does not divide 60 Hz");
    const measure::DisplayModel variable{.refresh_hz = 144, .min_refresh_hz = 48};
    EXPECT_FALSE(measure::advise_on_cap(50, variable).better_fps);
    EXPECT_EQ(measure::advise_on_cap(144, variable).better_fps, 138);
    EXPECT_EQ(measure::advise_on_cap(30, variable).better_fps, 48);
}

}  // namespace
