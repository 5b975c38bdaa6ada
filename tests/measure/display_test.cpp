#include <gtest/gtest.h>

#include "measure/cap_advice.hpp"
#include "support/fake_window.hpp"

namespace {

using namespace support;
using measure::Bottleneck;
using measure::MetricId;
using measure::RefreshContent;
using VsyncReport = std::pair<std::string_view, Bottleneck>;

// `reported_state` is the presenter's. The swaps block unless it is inactive or vsync is off.
VsyncReport get_vsync_report(const char* spec, pacing::VsyncState reported_state) {
    FakeWindow window{spec};
    window.reported_vsync_state = reported_state;
    if (reported_state != pacing::VsyncState::unknown)
        window.forced_vsync = reported_state == pacing::VsyncState::active;
    window.run_for(2s);
    return {measure::format_vsync_state(window.session.get_settings().vsync,
                                        window.get_stream().get_display().get_vsync_state()),
            window.get_stream().get_bottleneck(60).value()};
}

TEST(Vsync, ComparesTheRequestWithTheReportedState) {
    using enum pacing::VsyncState;
    EXPECT_EQ(get_vsync_report("vsync=on,limiter=off", active),
              VsyncReport("in effect", Bottleneck::vsync));
    EXPECT_EQ(get_vsync_report("vsync=on,fps=144", active),
              VsyncReport("in effect", Bottleneck::vsync));
    EXPECT_EQ(get_vsync_report("vsync=on,limiter=off", inactive),
              VsyncReport("requested, not in effect", Bottleneck::cpu));
    EXPECT_EQ(get_vsync_report("vsync=on,fps=144", inactive),
              VsyncReport("requested, not in effect", Bottleneck::cap));
    EXPECT_EQ(get_vsync_report("vsync=off,fps=144", active),
              VsyncReport("forced on: off requested, not in effect", Bottleneck::vsync));
    EXPECT_EQ(get_vsync_report("vsync=off,fps=144", inactive),
              VsyncReport("off, as requested", Bottleneck::cap));
    EXPECT_EQ(get_vsync_report("vsync=off,limiter=off,model-queue=2", unknown),
              VsyncReport("cannot tell behind a simulated queue", Bottleneck::vsync));
    EXPECT_EQ(get_vsync_report("vsync=on,fps=20,wait-at=start", unknown),
              VsyncReport("cannot tell at this rate", Bottleneck::cap));
    EXPECT_EQ(get_vsync_report("vsync=off,load-ms=40", unknown),
              VsyncReport("cannot tell at this rate", Bottleneck::cpu));
}

TEST(Vsync, SimulatedQueueIsTheBottleneckAtItsOwnRefreshRate) {
    FakeWindow window{"limiter=off,model-queue=1,model-hz=50"};
    window.run_for(2s);
    EXPECT_STREQ(measure::get_held_by_value(window.get_stream().get_bottleneck(60).value()),
                 "vsync");
}

TEST(DisplayBackend, AVariableRefreshMonitorReplacesTheFixedModelUnlessThatIsForced) {
    for (const bool is_model_forced : {false, true}) {
        measure::DisplayBackend display;
        measure::PlatformState platform{{.refresh_hz = 144}, pacing::Source::measured};
        display.set_platform_state(platform);
        display.configure({.refresh_hz = 144}, is_model_forced);
        platform.timing.variable_refresh = true;
        display.set_platform_state(platform);
        EXPECT_EQ(display.describe_platform_change().view(),
                  is_model_forced ? "" : "variable refresh");
        display.configure({.refresh_hz = 144}, is_model_forced);
        EXPECT_TRUE(display.describe_platform_change().empty());
        EXPECT_EQ(display.get_effective_model().is_variable(), !is_model_forced);
    }
}

TEST(DisplayBackend, SimulatedQueueMasksVsyncUnlessItIsKnownToBeInactive) {
    const auto get_state = [](pacing::VsyncState reported_state, int queue_depth) {
        measure::DisplayBackend display;
        display.configure({.queue_depth = queue_depth}, queue_depth > 0);
        display.set_platform_state({.vsync_state = reported_state});
        return display.get_vsync_state();
    };
    using enum pacing::VsyncState;
    EXPECT_EQ(get_state(unknown, 0), measure::VsyncState::unknown);
    EXPECT_EQ(get_state(active, 0), measure::VsyncState::active);
    EXPECT_EQ(get_state(inactive, 0), measure::VsyncState::inactive);
    EXPECT_EQ(get_state(unknown, 1), measure::VsyncState::simulated);
    EXPECT_EQ(get_state(active, 1), measure::VsyncState::simulated);
    EXPECT_EQ(get_state(inactive, 1), measure::VsyncState::inactive);
}

TEST(Bottleneck, DependsOnTheWaitsTheMissesAndTheVsyncState) {
    using enum measure::VsyncState;
    const auto find_at_60_hz = [](const measure::RecentRates& rates, measure::VsyncState state) {
        return measure::find_bottleneck(rates, state, 60, {});
    };
    EXPECT_EQ(find_at_60_hz({.fps = 60, .wait_fraction = 0.8, .locked_fraction = 1}, active),
              Bottleneck::display_lock);
    EXPECT_EQ(find_at_60_hz({.fps = 45, .wait_fraction = 0.8}, active), Bottleneck::cap);
    EXPECT_EQ(find_at_60_hz({.fps = 45, .wait_fraction = 0.1, .missed_fraction = 0.9}, unknown),
              Bottleneck::cpu);
    EXPECT_EQ(find_at_60_hz({.fps = 30, .swap_fraction = 0.4}, active), Bottleneck::vsync);
    EXPECT_EQ(find_at_60_hz({.fps = 30, .swap_fraction = 0.4}, inactive), Bottleneck::cpu);
    EXPECT_EQ(find_at_60_hz({.fps = 60}, active), Bottleneck::vsync);
    EXPECT_EQ(find_at_60_hz({.fps = 45}, active), Bottleneck::cpu);
}

TEST(Bottleneck, SaturatedStageIsNamedUnlessTheTargetIsReached) {
    const auto find_for_target = [](const measure::RecentRates& rates, double target_fps) {
        return measure::find_bottleneck(rates, measure::VsyncState::inactive, 60, target_fps);
    };
    // The limiter waits for most of each frame while it paces the GPU.
    const measure::RecentRates paced{
        .fps = 80, .wait_fraction = 0.7, .cpu_fraction = 0.3, .gpu_fraction = 0.98};
    EXPECT_EQ(find_for_target(paced, 200), Bottleneck::gpu);
    EXPECT_EQ(find_for_target(paced, 80), Bottleneck::cap);
    const measure::RecentRates serial{
        .fps = 20, .wait_fraction = 0.5, .cpu_fraction = 0.45, .gpu_fraction = 0.5};
    EXPECT_EQ(find_for_target(serial, 48), Bottleneck::gpu);
    EXPECT_EQ(find_for_target(serial, 20), Bottleneck::cap);
    EXPECT_EQ(find_for_target({.fps = 80, .cpu_fraction = 0.99, .gpu_fraction = 0.85}, 200),
              Bottleneck::cpu);
    // A software rasteriser's vertex work counts towards both fractions.
    EXPECT_EQ(find_for_target({.fps = 4, .cpu_fraction = 0.99, .gpu_fraction = 0.95}, 200),
              Bottleneck::gpu);
}

TEST(Monitor, RefreshDivisorFollowsTheReportedRate) {
    FakeWindow window{"fps=refresh/2"};
    for (const auto& [reported_hz, fps] : {std::pair{120.0, 60}, {60, 30}, {144, 72}, {0, 30}}) {
        window.session.set_system_info({.reported_refresh_hz = reported_hz});
        window.session.apply_changes();
        EXPECT_NEAR(window.run_for(1s)[MetricId::avg_fps].value(), fps, 0.01);
    }
    EXPECT_FALSE(window.session.get_system_info().is_refresh_known());
}

// Returns a letter for each refresh (new, repeated, dropped or torn), and the animation error in
// ms.
std::pair<std::string, double> simulate_refreshes(const char* spec) {
    FakeWindow window{spec};
    const measure::Statistics& statistics = window.get_measurements().statistics;
    // 300 frames are an integer number of cycles of every pattern in these tests.
    while (statistics.get_intervals(settings::IntervalType::displayed).count() < 300)
        window.run_frame();
    const measure::MetricSet metrics = window.get_metrics();
    EXPECT_EQ(metrics.get_display_source(), measure::DisplaySource::modelled);
    std::string cells;
    for (const RefreshContent cell : window.get_measurements().get_refresh_strip(Time::max()).cells)
        cells += "?nrdt"[static_cast<int>(cell)];
    return {cells, metrics[MetricId::animation_error_ms].value()};
}

TEST(DisplayModel, FiftyFpsOnSixtyHzRepeatsEveryFifthFrame) {
    const auto [cells, error_ms] = simulate_refreshes("fps=50");
    EXPECT_TRUE(cells.contains("nnnnnrnnnnnrnnnnnrnnnnnr")) << cells;
    EXPECT_EQ(std::ranges::count(cells, 'r'), 10);
    EXPECT_NEAR(error_ms, 5.333, 0.001);
}

TEST(DisplayModel, EvenCapsHaveNoAnimationErrorAndHigherCapsDropOrTear) {
    EXPECT_EQ(simulate_refreshes("fps=60").first, std::string(60, 'n'));
    EXPECT_NEAR(simulate_refreshes("fps=30").second, 0, 1e-3);
    EXPECT_EQ(simulate_refreshes("fps=120").first, std::string(60, 'd'));
    EXPECT_EQ(simulate_refreshes("fps=120,model-tearing=on").first, std::string(60, 't'));
}

TEST(DisplayModel, CountsDisplayedRepeatedAndDroppedFrames) {
    const measure::MetricSet fast = FakeWindow{"fps=150"}.run_for(10s);
    EXPECT_NEAR(fast[MetricId::shown_fps].value(), 60, 1e-4);
    EXPECT_NEAR(fast[MetricId::dropped].value() / fast[MetricId::frames].value(), 0.6, 0.002);
    const measure::MetricSet uneven = FakeWindow{"fps=50"}.run_for(10s);
    EXPECT_NEAR(uneven[MetricId::held].value() / uneven[MetricId::frames].value(), 0.2, 0.004);
    EXPECT_NEAR(uneven[MetricId::shown_max_ms].value(), 33.333, 0.001);
    const measure::MetricSet even = FakeWindow{"fps=30,wait-at=start"}.run_for(10s);
    EXPECT_EQ(even[MetricId::held], 0);
    EXPECT_NEAR(even[MetricId::latency_ms].value(), 2 + measure::initial_refresh_phase * 1000 / 60,
                0.001);
}

TEST(DisplayModel, AnimationErrorCoversTheWholeSegment) {
    FakeWindow window{"hitch-every-s=2"};
    window.run_for(60s);
    const double error_after_hitch_ms =
        window.run_for(4300ms)[MetricId::animation_error_ms].value();
    EXPECT_GT(error_after_hitch_ms, 1);
    EXPECT_NEAR(window.run_for(1200ms)[MetricId::animation_error_ms].value() / error_after_hitch_ms,
                1, 0.05);
}

TEST(DisplayBackend, CompletesAFrameWhenItsOutcomeArrives) {
    measure::DisplayBackend display;
    display.set_platform_state({.source = pacing::Source::measured});
    display.configure({}, false);
    const Time start_time{1h};
    for (int id = 1; id <= 4; ++id) {
        measure::FrameRecord frame =
            measure::make_swap_only_record(start_time + (id - 1) * 10ms, 10ms);
        frame.id = id;
        frame.input_time = frame.swap_end_time - 3ms;
        display.submit(frame);
    }
    EXPECT_FALSE(display.pop_completed(Time::max()));
    display.report({1, start_time + 15ms});
    display.report({2, {}});
    display.report({3, start_time + 45ms});
    EXPECT_EQ(display.pop_completed({}).value().get_input_latency(), 8ms);
    EXPECT_TRUE(display.pop_completed({}).value().is_dropped());
    const measure::FrameRecord third = display.pop_completed({}).value();
    EXPECT_EQ(third.get_interval(settings::IntervalType::displayed), 30ms);
    EXPECT_EQ(third.animation_error, -10ms);
    EXPECT_FALSE(display.pop_completed(Time::max()));
}

TEST(DisplayModel, FindsTheNearestCapThatDividesTheRefreshRate) {
    EXPECT_EQ(measure::find_nearest_even_cap(50, 60), 60);
    EXPECT_EQ(measure::find_nearest_even_cap(40, 60), 30);
    EXPECT_EQ(measure::find_nearest_even_cap(60, 144), 72);
    EXPECT_EQ(measure::find_nearest_even_cap(144, 60), 60);
    // The display lock uses the same rule: 59.94 fps on 60 Hz repeats a frame every 17 s.
    EXPECT_EQ(measure::find_nearest_even_cap(59.94, 60), 60);
    EXPECT_FALSE(measure::find_nearest_even_cap(60, 59.94));
    for (const double even_fps : {1.0, 20.0, 30.0, 60.0})
        EXPECT_FALSE(measure::find_nearest_even_cap(even_fps, 60));
}

}  // namespace
