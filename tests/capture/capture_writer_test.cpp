#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <future>
#include <locale>

#include "support/fake_window.hpp"
#include "support/temp_directory.hpp"

namespace {

using namespace support;
using measure::MetricId;

TEST(CaptureWriter, CaptureReproducesTheMetricsOfASegment) {
    const TempDirectory directory;
    FakeWindow window{"fps=30"};
    window.start_recording(directory.get_path("run.csv"));
    window.run_for(1s);
    window.change_settings("fps=59.94");
    window.get_draw_time = make_uniform_sampler(1ms, 30ms);
    const measure::MetricSet live = window.run_for(10s);
    window.finish_recording();

    const capture::LoadedCapture capture = capture::load_capture(directory.get_path("run.csv"));
    const measure::MetricSet stored = capture.compute_metrics();
    EXPECT_EQ(capture.streams.size(), 3);
    EXPECT_EQ(stored[MetricId::frames], live[MetricId::frames]);
    EXPECT_EQ(stored[MetricId::avg_fps], live[MetricId::avg_fps]);
    EXPECT_EQ(stored[MetricId::p99_ms], live[MetricId::p99_ms]);
    EXPECT_EQ(stored[MetricId::low1_fps], live[MetricId::low1_fps]);
    EXPECT_NEAR(stored[MetricId::target_ms].value(), 16.68335, 1e-5);
    EXPECT_TRUE(directory.read("run.csv").contains(",59.94,16.68335,59.94,precise,"));
    EXPECT_EQ(directory.get_file_count(), 1);
}

TEST(CaptureWriter, OutputIsIndependentOfTheLocale) {
    struct GermanPunctuation : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
    const std::locale previous_locale = std::locale::global({std::locale{}, new GermanPunctuation});
    const TempDirectory directory;
    FakeWindow window{"fps=59.94"};
    window.start_recording(directory.get_path("run.csv"));
    window.run_for(1s);
    window.finish_recording();
    window.execute_command({session::Command::save_preset, directory.get_path("p.toml")});
    std::locale::global(previous_locale);
    EXPECT_TRUE(directory.read("run.csv").contains(",16.683350,"));
    EXPECT_TRUE(directory.read("p.toml").contains("fps = 59.94\n"));
}

TEST(CaptureWriter, FrameLoopNeverBlocksOnTheFile) {
    const TempDirectory directory;
    const std::string pipe = directory.make_pipe("unread");
    FakeWindow window{"fps=1000"};
    window.start_recording(pipe);
    const double frame_count = window.run_for(5s)[MetricId::frames].value();
    // The reader starts after the recorded rows have far exceeded the capacity of the pipe.
    auto load_future = std::async(std::launch::async, [&] { return capture::load_capture(pipe); });
    window.finish_recording();
    EXPECT_GT(frame_count, 2000);
    EXPECT_EQ(load_future.get().statistics.get_frame_count(), frame_count);
}

TEST(CaptureWriter, WriteTimeoutExpiresOnAPipeWithoutAReader) {
    const TempDirectory directory;
    FakeWindow window;
    window.start_recording(directory.make_pipe("unread"));
    window.run_for(1s);
    const auto recorder = window.session.release_recorder();
    recorder->enable_write_timeout();
    EXPECT_TRUE(
        throws_input_error([&] { recorder->finish(); }, {"unread", "waiting for a reader"}));
}

TEST(CaptureWriter, FullDiskIsReportedAndKeepsBothFiles) {
    const TempDirectory directory;
    FakeWindow window;
    window.start_recording(directory.write("run.csv", "original"));
    rlimit original_limit{};
    getrlimit(RLIMIT_FSIZE, &original_limit);
    const rlimit reduced_limit{5000, original_limit.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &reduced_limit);
    window.run_for(5s);
    const auto error_result = throws_input_error([&] { window.finish_recording(); },
                                                 {"run.csv: cannot write", "run.csv-1.part"});
    setrlimit(RLIMIT_FSIZE, &original_limit);
    EXPECT_TRUE(error_result);
    EXPECT_EQ(directory.read("run.csv"), "original");
    EXPECT_GT(
        capture::load_capture(directory.get_path("run.csv-1.part")).statistics.get_frame_count(),
        10);
}

TEST(CaptureWriter, RecordingWithoutFramesKeepsTheExistingFile) {
    const TempDirectory directory;
    FakeWindow{}.start_recording(directory.write("run.csv", "original"));
    EXPECT_EQ(directory.read("run.csv"), "original");
    EXPECT_EQ(directory.get_file_count(), 1);
}

TEST(CaptureWriter, WaitAtColumnHasTheEffectiveWaitPoint) {
    for (const auto& [spec, expected_cells] :
         {std::pair{"limiter=hybrid", ",hybrid,off,present,"},
          {"limiter=delay", ",delay,off,start,"},
          {"limiter=hybrid,wait-at=start", ",hybrid,off,start,"},
          {"limiter=precise", ",precise,off,just-in-time,"}}) {
        const TempDirectory directory;
        FakeWindow window{spec};
        window.start_recording(directory.get_path("run.csv"));
        window.run_for(200ms);
        window.finish_recording();
        const std::string text = directory.read("run.csv");
        EXPECT_TRUE(text.contains(",limiter,vsync,wait-at,"));
        EXPECT_TRUE(text.contains(expected_cells)) << spec;
    }
}

}  // namespace
