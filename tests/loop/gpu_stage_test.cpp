// The GPU stage of the lab's frame: the modelled GPU of a lane, and reports from a window's GPU.
#include <gtest/gtest.h>

#include <deque>

#include "support/fake_lane.hpp"
#include "support/fake_window.hpp"
#include "support/temp_directory.hpp"

namespace {

using namespace support;
using measure::MetricId;

struct LaneResult {
    measure::MetricSet metrics;
    measure::Bottleneck bottleneck;
};

// The first three seconds, in which the limiter learns the load, are not measured.
LaneResult run_gpu_lane(const std::string& spec) {
    const settings::Settings settings = parse_settings("", {spec});
    FakeLane lane{settings.lanes.front(), settings};
    lane.run_for(3s);
    lane.stream.reset_metrics(lane.clock.time, {},
                              settings.lanes.front().pacing.get_nominal_target_fps(60));
    return {lane.run_for(5s), lane.stream.get_bottleneck(60).value()};
}

TEST(GpuStage, AutoHasTheRateOfNoneAndTheLatencyOfFinish) {
    const auto run_with = [](const char* gpu_sync) {
        return run_gpu_lane(
            fmt::format("fps=200,model-tearing=on,load-ms=4,gpu-load-ms=12,gpu-sync={}", gpu_sync));
    };
    const LaneResult none = run_with("none");
    EXPECT_NEAR(none.metrics[MetricId::avg_fps].value(), 1000.0 / 12, 0.1);
    EXPECT_NEAR(none.metrics[MetricId::latency_ms].value(), 36, 0.2);
    const LaneResult finish = run_with("finish");
    EXPECT_NEAR(finish.metrics[MetricId::avg_fps].value(), 1000.0 / 16, 0.3);
    EXPECT_NEAR(finish.metrics[MetricId::latency_ms].value(), 16, 0.1);
    const LaneResult automatic = run_with("auto");
    EXPECT_GT(automatic.metrics[MetricId::avg_fps], 0.97 * 1000 / 12);
    EXPECT_LT(automatic.metrics[MetricId::latency_ms], 1.1 * 16);
    EXPECT_EQ(automatic.bottleneck, measure::Bottleneck::gpu);
    for (const LaneResult& result : {none, finish, automatic}) {
        EXPECT_NEAR(result.metrics[MetricId::cpu_ms].value(), 4, 0.01);
        EXPECT_NEAR(result.metrics[MetricId::gpu_ms].value(), 12, 0.01);
        EXPECT_NEAR(result.metrics[MetricId::work_ms].value(), 16, 0.01);
    }
}

TEST(GpuStage, OverlapKeepsTheRefreshRateWhereFinishCannot) {
    const std::string load = "fps=refresh,model-queue=2,load-ms=10,gpu-load-ms=10,";
    const measure::MetricSet automatic = run_gpu_lane(load + "gpu-sync=auto").metrics;
    EXPECT_EQ(automatic[MetricId::held], 0);
    EXPECT_NEAR(automatic[MetricId::latency_ms].value(), 20.75, 0.75);
    EXPECT_NEAR(run_gpu_lane(load + "gpu-sync=finish").metrics[MetricId::shown_fps].value(), 50, 1);
    EXPECT_GT(run_gpu_lane(load + "limiter=off").metrics[MetricId::latency_ms], 33);
}

TEST(GpuStage, AutomaticRateTakesTheHighestSustainedDivisor) {
    for (const auto& [load, fps] : {std::pair{"load-ms=10,gpu-load-ms=10", 60},
                                    {"gpu-load-ms=20", 30},
                                    {"load-ms=20", 30},
                                    {"load-ms=5,gpu-load-ms=40", 20}}) {
        const measure::MetricSet metrics =
            run_gpu_lane(fmt::format("fps=auto,model-queue=2,{}", load)).metrics;
        EXPECT_NEAR(metrics[MetricId::target_fps].value(), fps, 0.01) << load;
        EXPECT_NEAR(metrics[MetricId::shown_fps].value(), fps, 0.01) << load;
    }
}

TEST(GpuStage, CountViewFollowsTheAutomaticRateOfEachFrame) {
    const settings::Settings settings = parse_settings("", {"fps=auto,model-queue=2,load-ms=20"});
    FakeLane lane{settings.lanes.front(), settings};
    lane.run_for(10s);
    const lanes::SceneState& state = lane.stream.get_scene().get_log().get_newest();
    // Only the frames before the rate is lowered are too few.
    EXPECT_NEAR(state.automatic_frame_count - static_cast<double>(state.frame_number), 4, 4);
}

TEST(GpuStage, ComparisonHoldsTheAutomaticRateConstant) {
    FakeWindow window{"fps=auto,load-ms=20"};
    window.run_for(3s);
    window.press_key("c");
    EXPECT_EQ(window.get_view().get_if<loop::Comparison>()->get_pacing().target,
              settings::Target{30});
}

// Its GPU runs frames in order, and reports each one when it is complete. The swap blocks while
// more than two frames are incomplete.
struct GpuWindow : FakeWindow {
    using FakeWindow::FakeWindow;

    bool has_gpu() const override { return true; }
    void wait_for_back_buffer() override { clock.time += back_buffer_wait_time; }
    bool submit(std::uint64_t frame_id, double gpu_load_ms) override {
        // The GPU starts on the frame's first commands.
        const Time start_time = std::max(clock.time - early_start_time, gpu_idle_time);
        gpu_idle_time = start_time + pacing::from_ms(gpu_load_ms);
        reports.push_back({frame_id, clock.time, start_time, gpu_idle_time});
        return true;
    }
    void wait_for_gpu() override { clock.time = std::max(clock.time, gpu_idle_time); }
    bool swap(std::uint64_t, bool) override {
        if (reports.size() > 2)
            clock.time = std::max(clock.time, reports[reports.size() - 3].end_time);
        return true;
    }
    std::optional<measure::GpuReport> pop_gpu_report() override {
        if (reports.empty() || reports.front().end_time > clock.time) return {};
        const measure::GpuReport report = reports.front();
        reports.pop_front();
        return report;
    }

    Duration back_buffer_wait_time{};
    Duration early_start_time{};  // Before the submission.
    Time gpu_idle_time;
    std::deque<measure::GpuReport> reports;
};

TEST(GpuStage, MeasuringDoesNotLowerAnUncappedRate) {
    GpuWindow window{"limiter=off,load-ms=3,gpu-load-ms=5"};
    const measure::MetricSet metrics = window.run_for(5s);
    EXPECT_NEAR(metrics[MetricId::avg_fps].value(), 200, 0.1);
    EXPECT_NEAR(metrics[MetricId::cpu_ms].value(), 5, 0.01);
    EXPECT_NEAR(metrics[MetricId::gpu_ms].value(), 5, 0.01);
    window.change_settings("gpu-sync=finish");
    EXPECT_NEAR(window.run_for(5s)[MetricId::avg_fps].value(), 100, 0.1);
}

TEST(GpuStage, WindowPacesItsGpuFromTheReports) {
    GpuWindow window{"fps=200,model-tearing=on,load-ms=2,gpu-load-ms=12,gpu-sync=none"};
    EXPECT_GT(window.run_for(10s)[MetricId::latency_ms], 35);
    window.change_settings("gpu-sync=auto");
    const measure::MetricSet metrics = window.run_for(20s);
    EXPECT_GT(metrics[MetricId::avg_fps], 0.97 * 1000 / 12);
    EXPECT_LT(metrics[MetricId::latency_ms], 1.1 * 16);
    EXPECT_EQ(window.get_stream().get_bottleneck(60), measure::Bottleneck::gpu);
}

TEST(GpuStage, CaptureKeepsCpuAndGpuTimeAndTheAutomaticRate) {
    for (const char* spec : {"fps=50,gpu-load-ms=7", "fps=auto,model-queue=2,gpu-load-ms=20",
                             "limiter=off,gpu-load-ms=9", "gpu-sync=finish,gpu-load-ms=4"}) {
        SCOPED_TRACE(spec);
        const TempDirectory directory;
        GpuWindow window{fmt::format("{},load-ms=3,jitter-ms=2", spec)};
        window.back_buffer_wait_time = 3ms;
        window.early_start_time = 1ms;
        window.start_recording(directory.get_path("run.csv"));
        const measure::MetricSet live = window.run_for(5s);
        window.finish_recording();
        const measure::MetricSet stored =
            capture::load_capture(directory.get_path("run.csv")).compute_metrics();
        for (const MetricId id : {MetricId::frames, MetricId::cpu_ms, MetricId::gpu_ms,
                                  MetricId::work_ms, MetricId::latency_ms})
            EXPECT_NEAR(stored[id].value(), live[id].value(), 1e-3) << measure::get_metric(id).key;
        EXPECT_EQ(stored[MetricId::target_fps], live[MetricId::target_fps]);
    }
}

TEST(GpuStage, FramesThatAreOnTheGpuAtExitAreCounted) {
    GpuWindow window{"limiter=off,gpu-load-ms=12"};
    const double frame_count = window.run_for(1s)[MetricId::frames].value();
    const auto in_flight_count = static_cast<double>(window.reports.size());
    ASSERT_GE(in_flight_count, 2);
    window.session.finalize_metrics(window);
    EXPECT_GE(window.get_metrics()[MetricId::frames], frame_count + in_flight_count);
}

TEST(GpuStage, DrawnTearIsWhereTheGpuFinished) {
    GpuWindow window{"fps=50,wait-at=start,model-tearing=on,gpu-load-ms=12"};
    window.run_for(1s);
    const auto& entries = window.get_stream().get_scene().get_log().get_entries();
    const measure::FrameRecord& drawn = entries.back().frame;
    EXPECT_EQ(drawn.display_time.value() - drawn.cpu_end_time, 12ms);
}

TEST(GpuStage, BackendCompletesFramesInOrderAndSkipsLostReports) {
    measure::DisplayBackend display;
    display.configure({.refresh_hz = 60, .tearing = true}, true);
    const auto at_ms = [](int ms) { return Time{} + std::chrono::milliseconds{ms}; };
    for (int index = 1; index <= 3; ++index) {
        display.submit({.id = static_cast<std::uint64_t>(index),
                        .swap_end_time = at_ms(20 * index),
                        .is_gpu_pending = true});
    }
    EXPECT_FALSE(display.pop_completed(at_ms(500)));
    display.report_gpu({1, at_ms(20), at_ms(20), at_ms(27)});
    display.report_gpu({3, at_ms(60), at_ms(61), at_ms(70)});
    for (const auto& [gpu_time, display_ms] :
         {std::pair<std::optional<Duration>, int>{7ms, 27}, {{}, 40}, {9ms, 70}}) {
        const measure::FrameRecord frame = display.pop_completed(at_ms(500)).value();
        EXPECT_EQ(frame.get_gpu_time(), gpu_time);
        EXPECT_EQ(frame.display_time, at_ms(display_ms));
    }
}

}  // namespace
