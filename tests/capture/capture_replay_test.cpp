// A capture of frames whose swap blocks must reproduce the original frames and metrics.
#include <gtest/gtest.h>

#include "support/fake_window.hpp"
#include "support/temp_directory.hpp"

namespace {

using namespace support;
using measure::MetricId;

// 0.2.0 did not write RefreshHz or the columns after it.
std::string remove_refresh_column(const std::string& csv) {
    const std::string_view header{csv.data(), csv.find('\n')};
    const auto removed_count = std::ranges::count(header.substr(header.find(",RefreshHz")), ',');
    std::string result;
    std::istringstream lines{csv};
    for (std::string line; std::getline(lines, line);) {
        for (int index = 0; index < removed_count; ++index) line.resize(line.rfind(','));
        result += line + "\n";
    }
    return result;
}

TEST(CaptureReplay, KeepsDisplayTimesAndLatencyWhenTheSwapBlocks) {
    const TempDirectory directory;
    const settings::Settings settings = parse_settings(
        "limiter=off,model-queue=2,load-ms=6,jitter-ms=4,input-lag-ms=5,hitch-every-s=1");
    FakeClock clock;
    loop::FrameLoop frame_loop{clock};
    frame_loop.configure(settings.pacing, 60, 1);
    measure::DisplayBackend display;
    display.configure(measure::make_display_model(settings.pacing.model, 60), true);
    const auto segment =
        std::make_shared<capture::SegmentMetadata>(settings, settings.pacing, 60, 1, 0);
    capture::CaptureWriter writer{directory.get_path("run.csv"), clock.time};
    std::vector<measure::FrameRecord> originals;
    while (originals.size() < 200) {
        display.submit(frame_loop.run_headless_frame());
        while (const auto frame = display.pop_completed(clock.time)) {
            writer.add(*frame, segment);
            if (frame->is_valid()) originals.push_back(*frame);
        }
    }
    writer.finish();
    ASSERT_GT(std::ranges::count_if(originals,
                                    [](const auto& frame) { return frame.get_swap_time() > 5ms; }),
              100);

    const std::string csv = directory.read("run.csv");
    for (const std::string& text : {csv, remove_refresh_column(csv)}) {
        capture::LogSource source{capture::load_capture(directory.write("copy.csv", text),
                                                        {.detail = capture::RowDetail::replay})
                                      .frames,
                                  originals.front().previous_swap_end_time};
        for (const measure::FrameRecord& original : originals) {
            const measure::FrameRecord replayed = source.read_next_frame();
            // MsInPresentAPI has four decimals.
            constexpr double tolerance_ms = 1e-4;
            ASSERT_EQ(replayed.swap_end_time, original.swap_end_time);
            ASSERT_NEAR(
                pacing::to_ms(replayed.display_time.value() - original.display_time.value()), 0,
                tolerance_ms);
            ASSERT_NEAR(pacing::to_ms(replayed.get_input_latency().value()),
                        pacing::to_ms(original.get_input_latency().value()), tolerance_ms);
        }
    }
}

TEST(CaptureReplay, ReproducesTheLiveMetricsWhenTheSwapBlocks) {
    // Without RefreshHz, a refresh divisor or model-hz determines the refresh rate.
    for (const auto& [spec, implies_refresh_rate] :
         {std::pair{"fps=refresh,vsync=on,wait-at=start", true},
          {"fps=refresh/2,model-queue=1", true},
          {"fps=100,model-hz=75,model-queue=2,input-lag-ms=20", true},
          {"fps=144,vsync=on", false}}) {
        SCOPED_TRACE(spec);
        const TempDirectory directory;
        FakeWindow window{fmt::format("{},load-ms=4,jitter-ms=3,hitch-every-s=1", spec)};
        window.start_recording(directory.get_path("run.csv"));
        const measure::MetricSet live = window.run_for(5s);
        window.finish_recording();
        ASSERT_GT(live[MetricId::held], 0);
        ASSERT_GT(live[MetricId::missed], 0);

        const std::string csv = directory.read("run.csv");
        for (const bool has_refresh_column : {true, false}) {
            SCOPED_TRACE(has_refresh_column);
            const measure::MetricSet stored =
                capture::load_capture(directory.write("copy.csv", has_refresh_column
                                                                      ? csv
                                                                      : remove_refresh_column(csv)))
                    .compute_metrics();
            EXPECT_EQ(stored[MetricId::held], has_refresh_column || implies_refresh_rate
                                                  ? live[MetricId::held]
                                                  : std::nullopt);
            EXPECT_EQ(stored[MetricId::cpu_ms].has_value(), has_refresh_column);
            for (const MetricId id :
                 {MetricId::frames, MetricId::missed, MetricId::work_ms, MetricId::input_age_ms,
                  MetricId::latency_ms, MetricId::shown_fps, MetricId::animation_error_ms})
                EXPECT_NEAR(stored[id].value(), live[id].value(), 1e-4)
                    << measure::get_metric(id).key;
            EXPECT_NEAR(stored[MetricId::wait_cpu_us].value(), live[MetricId::wait_cpu_us].value(),
                        0.1);
        }
    }
}

TEST(CaptureReplay, KeepsVariableRefreshAndDriverCpuTime) {
    for (const std::optional<bool> is_variable : {std::optional{true}, {false}, {}}) {
        const TempDirectory directory;
        const settings::Settings settings = parse_settings("limiter=off");
        const auto segment =
            std::make_shared<capture::SegmentMetadata>(settings, settings.pacing, 144, 1, 0);
        capture::CaptureWriter writer{directory.get_path("run.csv"), {}};
        Time time;
        for (const Duration interval : {11ms, 11ms, 11ms, 47ms}) {
            measure::FrameRecord frame = measure::make_swap_only_record(time, interval);
            frame.display_source = measure::DisplaySource::measured;
            frame.previous_display_time = time;
            frame.display_time = time = frame.swap_end_time;
            frame.is_variable_refresh = is_variable;
            if (is_variable) frame.driver_cpu_time = 2ms;
            writer.add(frame, segment);
        }
        writer.finish();
        const measure::MetricSet metrics =
            capture::load_capture(directory.get_path("run.csv")).compute_metrics();
        EXPECT_EQ(metrics.is_variable_refresh(), is_variable);
        EXPECT_EQ(metrics[MetricId::held], is_variable.value_or(false) ? 1 : 4);
        EXPECT_NEAR(metrics[MetricId::swap_cpu_percent].value_or(-1), is_variable ? 10 : -1, 1e-6);
    }
}

TEST(CaptureReplay, RowDetailDoesNotChangeTheMetrics) {
    const TempDirectory directory;
    FakeWindow window{"fps=auto,vsync=on,load-ms=4"};
    window.start_recording(directory.get_path("run.csv"));
    window.run_for(1s);
    window.get_draw_time = make_uniform_sampler(14ms, 18ms);
    window.run_for(4s);
    window.change_settings("jitter-ms=2");
    window.run_for(1s);
    window.finish_recording();
    for (const int stream : {1, 3}) {
        const auto load = [&](capture::RowDetail detail) {
            return capture::load_capture(directory.get_path("run.csv"),
                                         {.stream = stream, .detail = detail});
        };
        const capture::LoadedCapture replay = load(capture::RowDetail::replay);
        ASSERT_GT(replay.frames->target_changes.size(), 1);
        measure::Statistics statistics;
        statistics.reset(replay.frames->target_fps, replay.frames->display);
        capture::LogSource source{replay.frames, {}};
        for (std::size_t row = 0; row < replay.frames->intervals.size(); ++row)
            statistics.add(source.read_next_frame());
        const measure::MetricSet expected{{statistics}};
        const measure::MetricSet actual = load(capture::RowDetail::statistics).compute_metrics();
        for (const measure::MetricDescriptor& metric : measure::get_metric_descriptors())
            EXPECT_NEAR(actual[metric.id].value_or(-1), expected[metric.id].value_or(-1), 1e-3)
                << metric.key;
    }
}

TEST(CaptureReplay, CappedCaptureShowsItsCosts) {
    const TempDirectory directory;
    FakeWindow window{"fps=47.5,load-ms=6"};
    window.start_recording(directory.get_path("run.csv"));
    const measure::MetricSet live = window.run_for(1s);
    window.finish_recording();
    const capture::FrameCosts costs = capture::load_frame_costs(directory.get_path("run.csv"));
    EXPECT_EQ(costs.rate_limit.value().fps, 47.5);
    EXPECT_FALSE(costs.are_costs_hidden);
    EXPECT_NEAR(pacing::to_ms(costs.frames.back().cpu_time), live[MetricId::cpu_ms].value(), 0.01);
}

TEST(CaptureReplay, SegmentsWithDifferentTargetsGiveNoRepeatedCountAsOneStream) {
    for (const auto& [change, expected] :
         {std::pair<const char*, measure::Metric>{"fps=30", {}}, {"load-ms=1", 0}}) {
        const TempDirectory directory;
        FakeWindow window{"fps=60"};
        window.start_recording(directory.get_path("run.csv"));
        window.run_for(1s);
        window.change_settings(change);
        window.run_for(1s);
        window.finish_recording();
        const auto merged = capture::load_capture(directory.get_path("run.csv"), {.stream = 3});
        EXPECT_EQ(merged.compute_metrics()[MetricId::held], expected) << change;
    }
}

}  // namespace
