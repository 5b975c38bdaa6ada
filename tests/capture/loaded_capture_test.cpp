// The metrics that are computed from a log.
#include "capture/loaded_capture.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "capture/log_text.hpp"
#include "session/report.hpp"
#include "support/fake_window.hpp"
#include "support/temp_directory.hpp"

namespace {

using namespace support;
using measure::MetricId;

TEST(LoadedCapture, CompositorIsNotTheDefaultStreamButKeepsItsNumber) {
    const std::string log = "Application,MsBetweenPresents\nDWM.exe,5\ngame.exe,20\nDWM.exe,5\n";
    EXPECT_EQ(load_log(log).get_stream().name, "game.exe");
    EXPECT_EQ(load_log(log, {1}).get_stream().name, "DWM.exe");
    EXPECT_EQ(
        load_log("Application,MsBetweenPresents\ndwm.exe,5\n").compute_metrics()[MetricId::avg_fps],
        200);
}

TEST(LoadedCapture, AllDisplayColumnVariantsGiveEqualMetrics) {
    for (
        const char* log :
        {"Application,Dropped,MsBetweenPresents,MsBetweenDisplayChange\ng,0,10,10\ng,1,10,0\ng,0,"
         "10,30\n",
         "Application,MsBetweenPresents,MsBetweenDisplayChange,MsUntilDisplayed\ng,10,10,4\ng,10,"
         "NA,NA\ng,10,30,14\n",
         "Application,Dropped,MsBetweenPresents,MsBetweenDisplayChange\ng,0.0,10,10\ng,1.0,10,\ng,"
         "FALSE,10,30\n",
         "Application,MsBetweenPresents,MsBetweenDisplayChange\ng,10,10\ng,10,\ng,10,30\n",
         "Application,FrameTime,DisplayedTime\ng,10,30\ng,10,NA\ng,10,10\n",
         R"({"Runs": [{"CaptureData": {"MsBetweenPresents": [10, 10, 10], "MsBetweenDisplayChange": [10, 0, 30], "Dropped": [false, true, false]}}]})"}) {
        SCOPED_TRACE(log);
        const measure::MetricSet metrics = load_log(log).compute_metrics();
        EXPECT_EQ(metrics.get_display_source(), measure::DisplaySource::capture);
        EXPECT_DOUBLE_EQ(metrics[MetricId::avg_fps].value(), 100);
        EXPECT_DOUBLE_EQ(metrics[MetricId::shown_fps].value(), 50);
        EXPECT_EQ(metrics[MetricId::shown_max_ms], 30);
        EXPECT_EQ(metrics[MetricId::dropped], 1);
        EXPECT_FALSE(metrics[MetricId::held] || metrics[MetricId::latency_ms]);
    }
    EXPECT_FALSE(
        load_log("Application,MsBetweenPresents\ng,10\n").compute_metrics()[MetricId::shown_fps]);
}

TEST(LoadedCapture, ReportsPartialDisplayDataInAMergedStream) {
    const std::string log =
        R"({"Runs": [{"CaptureData": {"MsBetweenPresents": [10, 10], "MsBetweenDisplayChange": [10, 30]}},
        {"CaptureData": {"MsBetweenPresents": [10]}}]})";
    const std::array merged{session::NamedLog{"log", load_log(log)}};
    EXPECT_FALSE(merged[0].capture.compute_metrics()[MetricId::shown_fps]);
    EXPECT_TRUE(
        session::format_stats_report(merged, session::Format::text).contains("Only some parts"));
    EXPECT_FALSE(load_log(log, {1}).has_partial_display_data);
    EXPECT_EQ(load_log(log, {1}).compute_metrics()[MetricId::shown_max_ms], 30);
}

TEST(LoadedCapture, InvalidCellsAreSkippedAndCounted) {
    const auto log = load_log(
        "Application,Dropped,MsBetweenPresents,MsBetweenDisplayChange,MsAnimationError\n"
        "g,0,10,10,-2\ng,0,10,1844674407370955.000,2\ng,0,10,0,NA\ng,0,10,10,1844674407370955."
        "000\n");
    EXPECT_EQ(log.compute_metrics()[MetricId::frames], 4);
    EXPECT_DOUBLE_EQ(log.compute_metrics()[MetricId::shown_fps].value(), 100);
    EXPECT_EQ(log.compute_metrics()[MetricId::animation_error_ms], 2);
    EXPECT_EQ(log.frames->invalid_cell_count, 3);
}

TEST(LoadedCapture, GeneratedFramesAreDisplayedButNotPresented) {
    const auto make_pairs = [](const char* header, const char* generated, const char* presented) {
        return make_log(header, 21,
                        [&](int number) { return number % 2 == 0 ? generated : presented; });
    };
    const char* const typed = "FrameType,MsBetweenPresents,MsBetweenDisplayChange";
    const std::string untyped =
        make_pairs("MsBetweenPresents,MsBetweenDisplayChange", "0,10", "20,10");
    std::string self_presented = make_pairs(typed, "Intel XeSS-FG,10,10", "Application,10,10");
    self_presented.replace(self_presented.find(",10,"), 4, ",20,");
    for (const std::string& text : {make_pairs(typed, "AMD AFMF,20,10", "Application,20,10"),
                                    self_presented, untyped, to_capframex(untyped)}) {
        SCOPED_TRACE(text);
        const measure::MetricSet metrics = load_log(text).compute_metrics();
        EXPECT_EQ(metrics[MetricId::frames], 11);
        EXPECT_DOUBLE_EQ(metrics[MetricId::avg_fps].value(), 50);
        EXPECT_DOUBLE_EQ(metrics[MetricId::shown_fps].value(), 100);
        EXPECT_EQ(metrics[MetricId::stutters], 0);
        EXPECT_EQ(load_log(text).frames->invalid_cell_count, 0);
        EXPECT_LT(metrics[MetricId::animation_error_ms].value(), 0.5);
    }
    const std::string without_display =
        make_pairs("FrameType,MsBetweenPresents", "Intel XeSS-FG,9", "Application,11");
    EXPECT_EQ(parse_log(without_display).streams.at(0).intervals.at(10), 20ms);
}

TEST(LoadedCapture, FrameThatIsDisplayedForNoTimeIsDropped) {
    const std::string csv =
        make_log("MsBetweenPresents,MsBetweenDisplayChange,Dropped", 20,
                 [](int number) { return number % 2 == 0 ? "8,0,0" : "8,16,0"; });
    for (const std::string& text : {csv, to_capframex(csv)}) {
        const auto log = load_log(text);
        EXPECT_EQ(log.compute_metrics()[MetricId::dropped], 10);
        EXPECT_EQ(log.statistics.get_display_totals().displayed_count, 10);
        EXPECT_DOUBLE_EQ(log.compute_metrics()[MetricId::shown_fps].value(), 62.5);
    }
}

TEST(LoadedCapture, LastDisplayedTimeStaysAtTheEnd) {
    const auto log = load_log(make_log("Application,FrameTime,DisplayedTime", 50, [](int number) {
        return number == 50 ? "g,10,300" : "g,10,10";
    }));
    const measure::SlowFrame longest = log.statistics.get_series().get_longest_displayed().front();
    EXPECT_EQ(longest.interval, 300ms);
    EXPECT_EQ(longest.start_offset, 490ms);
    EXPECT_EQ(log.compute_metrics()[MetricId::animation_error_ms], 0);
}

TEST(LoadedCapture, CapFrameXAnimationErrorIsUsedUnlessItIsAllZeros) {
    for (const auto& [row, expected_ms] : {std::pair{"10,12,-3", 3}, {"10,12,0", 2}}) {
        const auto log = load_log(
            to_capframex(make_log("MsBetweenPresents,MsBetweenDisplayChange,AnimationError", 5,
                                  [&](int) { return row; })));
        EXPECT_EQ(log.compute_metrics()[MetricId::animation_error_ms], expected_ms);
    }
}

TEST(LoadedCapture, StatsReportNamesTheBottleneckAndTheCap) {
    const auto format_report = [](const char* header, const char* row, session::Format format) {
        const auto log = load_log(make_log(header, 40, [&](int) { return row; }));
        return session::format_stats_report(std::array{session::NamedLog{"a", log}}, format);
    };
    using enum session::Format;
    EXPECT_TRUE(format_report("frame_ms,cpu_ms,gpu_ms", "9,4,9", text).contains("is GPU-bound"));
    EXPECT_TRUE(format_report("frame_ms,cpu_ms,gpu_ms", "9,9,4", json)
                    .contains(R"("bottleneck":"cpu","capped":false)"));
    EXPECT_TRUE(format_report("frame_ms", "16.667", text).contains("capped or vsynced at 60 fps"));
    EXPECT_TRUE(format_report("frame_ms", "16.667", json).contains(R"("variable_refresh":null)"));
}

TEST(LoadedCapture, PacefireCaptureKeepsEveryFrameAndItsMetrics) {
    const TempDirectory directory;
    FakeWindow window{"fps=100"};
    window.start_recording(directory.get_path("run.csv"));
    window.run_for(1s);
    window.change_settings("fps=50,limiter=sleep,hitch-every-s=1");
    const measure::MetricSet live = window.run_for(4s);
    const std::int64_t row_count = window.session.get_recorder()->get_frame_count();
    window.finish_recording();

    const auto segment = capture::load_capture(directory.get_path("run.csv"));
    for (const MetricId id :
         {MetricId::frames, MetricId::avg_fps, MetricId::missed, MetricId::shown_fps,
          MetricId::latency_ms, MetricId::animation_error_ms, MetricId::stutters})
        EXPECT_NEAR(segment.compute_metrics()[id].value(), live[id].value(), 1e-3)
            << measure::get_metric(id).key;
    EXPECT_EQ(segment.compute_metrics().get_display_source(), measure::DisplaySource::modelled);
    EXPECT_EQ(segment.get_stream().settings, "50 fps, sleep, 100 ms hitches");
    EXPECT_NEAR(segment.get_stream().start_s.value(), 1, 0.1);
    EXPECT_TRUE(
        segment.describe_selection().contains(fmt::format("of {} frames; stream 3", row_count)));

    const auto merged = capture::load_capture(directory.get_path("run.csv"), {3});
    EXPECT_EQ(merged.compute_metrics()[MetricId::frames], row_count);
    EXPECT_EQ(merged.frames->intervals.at(1), 10ms);
    EXPECT_FALSE(merged.compute_metrics()[MetricId::target_fps]);
}

TEST(LoadedCapture, CountsStuttersAndFindsTheLongestFrames) {
    std::string text = "frame_ms\n";
    for (int frame = 0; frame < 2000; ++frame)
        text += frame == 100 ? "50\n" : frame == 500 ? "30\n" : frame == 900 ? "19\n" : "10\n";
    const auto log = load_log(text, {.target_fps = 100});
    EXPECT_EQ(log.compute_metrics()[MetricId::stutters], 2);
    EXPECT_DOUBLE_EQ(log.compute_metrics()[MetricId::low01_fps].value(), 25);
    EXPECT_EQ(log.compute_metrics()[MetricId::error_max_us], 40'000);
    const std::array logs{session::NamedLog{"a.csv", log},
                          session::NamedLog{"b.csv", load_log("ms\n20\n")}};
    const std::string report = session::format_stats_report(logs, session::Format::text);
    EXPECT_TRUE(report.contains("50.0 ms at 1.00 s, 30.0 ms at 5.04 s, 19.0 ms at 9.06 s"))
        << report;
    EXPECT_TRUE(report.contains("  Frames            2000          1\n")) << report;
}

TEST(DownsampledSeries, KeepsEveryFrameAndEverySpikeAtAnyLength) {
    EXPECT_TRUE(rc::check([] {
        const int frame_count = *rc::gen::resize(100, rc::gen::inRange(1, 5000));
        const int spike_index = *rc::gen::resize(100, rc::gen::inRange(0, frame_count));
        measure::DownsampledSeries series;
        Time time;
        for (int index = 0; index < frame_count; ++index) {
            const measure::FrameRecord frame =
                measure::make_swap_only_record(time, index == spike_index ? 50ms : 7ms);
            series.add(frame);
            time = frame.swap_end_time;
        }
        measure::Sample total;
        for (const measure::Sample& bucket : series.get_buckets()) total.merge(bucket);
        RC_ASSERT(total.frame_count == frame_count);
        RC_ASSERT(total.intervals[0].max_ms == 50.0F);
        RC_ASSERT(series.get_longest_presented().front().start_offset == spike_index * 7ms);
    }));
}

}  // namespace
