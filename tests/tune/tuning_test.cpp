#include "tune/tuning.hpp"

#include <gtest/gtest.h>

#include "support/fake_lane.hpp"
#include "tune/reason.hpp"

namespace {

using namespace support;
using settings::FrameCost;

tune::SharedProfile generate_load(int frame_count, const std::function<FrameCost(int)>& get_cost) {
    std::vector<FrameCost> frames(frame_count);
    for (int index = 0; index < frame_count; ++index) frames[index] = get_cost(index);
    return tune::make_load_profile(std::move(frames));
}

tune::SharedProfile make_periodic_load(Duration typical, Duration spike, int period) {
    return generate_load(
        600, [=](int index) { return FrameCost{index % period == period - 1 ? spike : typical}; });
}

int get_recommended_divisor(const tune::Tuning& tuning) {
    return tuning.get_recommended().pacing.target.refresh_divisor;
}

TEST(Tuning, RecommendsTheHighestDivisorThatHolds) {
    const auto load = make_periodic_load(9ms, 14ms, 30);
    for (const auto& [hz, divisor] : {std::pair{60.0, 1}, {144, 2}, {360, 5}}) {
        const tune::Tuning tuning = tune::tune_load(load, {hz});
        EXPECT_EQ(get_recommended_divisor(tuning), divisor) << hz;
        EXPECT_TRUE(tuning.is_rate_held());
        EXPECT_NEAR(tuning.get_recommended().get_shown_fps(), hz / divisor, 0.01);
        // The limiter starts each frame early enough for the spike.
        EXPECT_NEAR(tuning.get_recommended().get_latency_ms(), 15.1, 0.3);
        // The uncapped loop is faster, but tears.
        EXPECT_NEAR(tuning.candidates.back().get_shown_fps(), 30 / 0.275, 0.01);
    }
}

TEST(Tuning, ReasonNamesTheFasterCapAndTheNeedForAThirdBuffer) {
    const auto load = make_periodic_load(9ms, 14ms, 30);
    const std::string reason = tune::tune_load(load, {144}).reason;
    EXPECT_TRUE(reason.contains("144 fps repeats 32.0%")) << reason;
    EXPECT_TRUE(reason.contains("two buffers may repeat 3.3%")) << reason;
    EXPECT_FALSE(tune::tune_load(load, {60}).reason.contains("buffers"));

    const tune::Tuning double_buffered = tune::tune_load(load, {.hz = 144, .queue_depth = 1});
    EXPECT_EQ(get_recommended_divisor(double_buffered), 3);
    EXPECT_FALSE(double_buffered.with_two_buffers);
}

TEST(Tuning, CpuAndGpuTimesOverlap) {
    const tune::Tuning tuning =
        tune::tune_load(tune::make_load_profile(std::vector{FrameCost{10ms, 12ms}}), {60});
    EXPECT_EQ(get_recommended_divisor(tuning), 1);
    EXPECT_NEAR(tuning.get_recommended().get_latency_ms(), 23, 0.3);
    EXPECT_EQ(tuning.get_recommended().metrics[measure::MetricId::gpu_ms], 12);
}

TEST(Tuning, HitchesThatNoCapAbsorbsDoNotLowerTheRate) {
    const tune::Tuning tuning = tune::tune_load(make_periodic_load(5ms, 300ms, 40), {120});
    EXPECT_FALSE(tuning.is_rate_held());
    EXPECT_EQ(get_recommended_divisor(tuning), 1);
    EXPECT_TRUE(tuning.reason.contains("2.5% cost over 41.7 ms")) << tuning.reason;
}

TEST(Tuning, OneLongPauseDoesNotLowerTheRate) {
    const tune::Tuning tuning = tune::tune_load(make_periodic_load(5ms, 10min, 600), {144});
    EXPECT_EQ(get_recommended_divisor(tuning), 1);
    EXPECT_TRUE(tuning.reason.contains("stalls that lower the average")) << tuning.reason;
}

TEST(Tuning, VariableRefreshFollowsTheLoadUpToItsCap) {
    const settings::ModelSettings display{.hz = 144, .vrr_hz = 48};
    for (const auto& [cost, fps] : {std::pair{2ms, 138.24}, {10ms, 100}}) {
        const tune::Tuning tuning = tune::tune_load(make_periodic_load(cost, cost, 1), display);
        EXPECT_TRUE(tuning.get_recommended().pacing.target.variable_refresh);
        EXPECT_NEAR(tuning.get_recommended().get_shown_fps(), fps, 0.01);
    }
    const tune::Tuning spiky = tune::tune_load(make_periodic_load(5ms, 40ms, 50), display);
    EXPECT_FALSE(spiky.is_rate_held());
    EXPECT_TRUE(spiky.get_recommended().pacing.target.variable_refresh);
    EXPECT_TRUE(spiky.reason.contains("leave the variable range")) << spiky.reason;
}

TEST(Tuning, LoadBelowTheVariableRangeGetsADivisorOfTheFixedRate) {
    const tune::Tuning tuning =
        tune::tune_load(make_periodic_load(40ms, 40ms, 1), {.hz = 60, .vrr_hz = 48});
    EXPECT_EQ(get_recommended_divisor(tuning), 3);
    EXPECT_TRUE(tuning.is_rate_held());
    EXPECT_TRUE(tuning.needs_fixed_refresh(tuning.get_recommended()));
    EXPECT_TRUE(tuning.reason.contains("turn variable refresh off")) << tuning.reason;
}

TEST(Tuning, CapIsLoweredWhileRepeatsFall) {
    // With two buffers the stages do not overlap, so the load needs 60 ms.
    const tune::Tuning serial = tune::tune_load(
        tune::make_load_profile(std::vector{FrameCost{30ms, 29ms}}), {.hz = 144, .queue_depth = 1});
    EXPECT_EQ(get_recommended_divisor(serial), 9);
    EXPECT_TRUE(serial.is_rate_held());
}

TEST(Tuning, RareSpikesAreNamedAndTheMedianFramesDivisorIsListed) {
    const tune::Tuning tuning = tune::tune_load(make_periodic_load(5ms, 30ms, 75), {144});
    EXPECT_GE(get_recommended_divisor(tuning), 4);
    EXPECT_EQ(tuning.candidates[0].get_target_fps(), 144);
    EXPECT_EQ(tuning.candidates[1].get_target_fps(), 72);
    EXPECT_TRUE(tuning.reason.contains("median frame holds 144 fps")) << tuning.reason;
}

TEST(Tuning, LogIsAlsoTunedWithoutItsSlowRun) {
    capture::FrameCosts costs;
    costs.frames.assign(600, {5ms});
    std::fill_n(costs.frames.begin() + 200, 100, FrameCost{33ms});
    EXPECT_FALSE(tune::tune_without_slow_run(costs, {144}));
    costs.slow_run = {200, 100};
    EXPECT_EQ(tune::tune_without_slow_run(costs, {144}).value().get_target_fps(), 144);
}

TEST(LoadProfile, WarningHasTheStreamTheReadersWarningsAndTheShortLogNote) {
    capture::FrameCosts costs;
    costs.frames = {{5ms}};
    costs.streams.resize(2);
    costs.selection = "game.exe";
    costs.warnings = {"1 row was left out."};
    const std::string warning = tune::make_load_profile(costs)->warning;
    EXPECT_TRUE(warning.starts_with("The load is game.exe. 1 row was left out. The log is short"))
        << warning;
}

TEST(LoadProfile, SimulatedLoadAndExcessAddToTheLog) {
    const auto log = tune::make_load_profile(std::vector{FrameCost{2ms, 1ms}});
    const auto load =
        tune::add_simulated_load(*log, {.load_ms = 15, .gpu_load_ms = 3}, {1ms, 4ms}, 7ms);
    EXPECT_EQ(load->frames.back(), (FrameCost{18ms, 8ms}));

    // Ticks take half of each frame, so the log's 2 ms are the other half.
    const auto with_ticks =
        tune::add_simulated_load(*log, {.tick_hz = 100, .tick_load_ms = 5}, {}, 1ms);
    EXPECT_NEAR(pacing::to_ms(with_ticks->frames.back().cpu_time), 4, 0.001);
}

TEST(Tuning, ExtremeCostsStillGiveAResult) {
    for (const Duration cost : {Duration{0}, Duration{2s}}) {
        const tune::Tuning tuning =
            tune::tune_load(tune::make_load_profile(std::vector{FrameCost{cost}}), {30});
        EXPECT_TRUE(tuning.is_rate_held());
        EXPECT_NEAR(tuning.get_recommended().get_shown_fps(), cost == 0s ? 30 : 0.5, 0.01);
    }
}

TEST(Tuning, SearchCorrectsASampleThatMissesTheHeavyScene) {
    // The sampled runs are the first 500 frames of each 600.
    const auto load =
        generate_load(4800, [](int index) { return FrameCost{index % 600 < 500 ? 3ms : 22ms}; });
    const tune::Tuning tuning = tune::tune_load(load, {240}, tune::Threading::parallel);
    EXPECT_EQ(get_recommended_divisor(tuning), 6);
    EXPECT_TRUE(tuning.reason.contains("Since 48 fps")) << tuning.reason;
    EXPECT_EQ(tuning.with_two_buffers.value().pacing.target.refresh_divisor, 6);
}

TEST(Tuning, RandomLoadsAgreeWithEveryFasterDivisorAndAcrossThreading) {
    for (unsigned seed = 1; seed <= 6; ++seed) {
        auto sample_cpu = make_uniform_sampler(1ms, 3ms * seed, seed);
        auto sample_gpu = make_uniform_sampler(0ms, 4ms * (seed % 3), seed + 100);
        const auto load =
            generate_load(400, [&](int) { return FrameCost{sample_cpu(), sample_gpu()}; });
        const settings::ModelSettings display{60.0 + 30 * seed};
        const tune::Tuning tuning = tune::tune_load(load, display);
        EXPECT_TRUE(tuning.is_rate_held()) << seed;
        EXPECT_EQ(tune::tune_load(load, display, tune::Threading::parallel).reason, tuning.reason);
        for (settings::PacingSettings faster = tuning.get_recommended().pacing;
             --faster.target.refresh_divisor > 0;)
            EXPECT_GE(tune::simulate_candidate(faster, load).get_repeated_percent(), 1) << seed;
    }
}

TEST(Tuning, LaneWithTheRecommendedSettingsShowsThePrediction) {
    const auto load = generate_load(300, [sample = make_uniform_sampler(4ms, 9ms)](int) mutable {
        return FrameCost{sample(), sample()};
    });
    const tune::Tuning tuning = tune::tune_load(load, {165});
    settings::LaneSettings lane{tuning.get_recommended().pacing};
    lane.pacing.load_file.set_profile(load);
    const measure::MetricSet metrics = FakeLane{lane, {}}.run_for(20s);
    EXPECT_NEAR(metrics[measure::MetricId::shown_fps].value(),
                tuning.get_recommended().get_shown_fps(), 0.2);
    EXPECT_NEAR(metrics[measure::MetricId::latency_ms].value(),
                tuning.get_recommended().get_latency_ms(), 0.5);
}

TEST(Tuning, PercentageUnderTheLimitIsNotRoundedUpToIt) {
    EXPECT_EQ(tune::format_percent(0.97), "0.9%");
    EXPECT_EQ(tune::format_percent(1), "1.0%");
    EXPECT_EQ(tune::format_percent(16.67), "16.7%");
}

}  // namespace
