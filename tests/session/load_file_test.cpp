// A log as the load of the single view or a lane, and Recommend.
#include <gtest/gtest.h>

#include "measure/cap_advice.hpp"
#include "support/fake_window.hpp"
#include "support/temp_directory.hpp"

namespace {

using namespace support;
using measure::MetricId;
using session::Command;

// A GPU that runs the fire for `own_gpu_time` and then the shader load, and reports at once.
struct WindowWithGpu : FakeWindow {
    using FakeWindow::FakeWindow;

    bool has_gpu() const override { return true; }
    bool submit(std::uint64_t frame_id, double gpu_load_ms) override {
        report = {frame_id, clock.time, clock.time,
                  clock.time + own_gpu_time + pacing::from_ms(gpu_load_ms)};
        return true;
    }
    std::optional<measure::GpuReport> pop_gpu_report() override {
        return std::exchange(report, {});
    }

    Duration own_gpu_time{};
    std::optional<measure::GpuReport> report;
};

std::string write_cost_log(const TempDirectory& directory, const char* name, double cpu_ms,
                           double gpu_ms) {
    return directory.write(name, fmt::format("frame_ms,cpu_ms,gpu_ms\n{},{},{}\n",
                                             std::max(cpu_ms, gpu_ms), cpu_ms, gpu_ms));
}

void choose_load_file(FakeWindow& window, const std::string& file, int stream_index = 0) {
    window.execute_command({Command::choose_load_file, {}, stream_index});
    window.execute_command({Command::open_file, file});
    window.run_until([&] {
        return !session::get_stream_pacing(window.session.get_settings(), stream_index)
                    .load_file.is_unread();
    });
}

void run_recommendation(FakeWindow& window, int stream_index = 0) {
    window.execute_command({Command::recommend, {}, stream_index});
    window.run_until([&] { return !window.session.is_recommending(stream_index); });
}

TEST(LoadFile, LoggedCostsIncludeTheViewsOwn) {
    const TempDirectory directory;
    WindowWithGpu window{"particles=8"};
    window.own_gpu_time = 1ms;
    choose_load_file(window, write_cost_log(directory, "game.csv", 7, 5));
    const measure::MetricSet metrics = window.run_for(10s);
    EXPECT_NEAR(metrics[MetricId::cpu_ms].value(), 7, 0.05);
    EXPECT_NEAR(metrics[MetricId::gpu_ms].value(), 5, 0.05);
    const settings::FrameCost excess =
        window.session.get_frame_loop().get_logged_load().get_excess();
    EXPECT_LT(std::max(excess.cpu_time, excess.gpu_time), 10us);
    EXPECT_TRUE(window.get_measurements().title.view().contains("costs of game.csv"));

    window.change_settings("load-ms=2,gpu-load-ms=3");
    EXPECT_NEAR(window.run_for(1s)[MetricId::cpu_ms].value(), 9, 0.05);
    EXPECT_NEAR(window.get_metrics()[MetricId::gpu_ms].value(), 8, 0.05);
}

TEST(LoadFile, ExcessOverTheLogIsMeasured) {
    const TempDirectory directory;
    WindowWithGpu window{"particles=8"};
    window.own_gpu_time = 4ms;
    choose_load_file(window, write_cost_log(directory, "game.csv", 0.5, 1));
    window.run_for(10s);
    const settings::FrameCost excess =
        window.session.get_frame_loop().get_logged_load().get_excess();
    EXPECT_NEAR(pacing::to_ms(excess.cpu_time), 1.5, 0.01);
    EXPECT_NEAR(pacing::to_ms(excess.gpu_time), 3, 0.01);
}

TEST(LoadFile, InvalidLogIsReportedAndCleared) {
    const TempDirectory directory;
    FakeWindow window{"particles=8"};
    choose_load_file(window, directory.write("bad.csv", "frame_ms\nx\n"));
    EXPECT_TRUE(window.session.get_settings().pacing.load_file.empty());
    EXPECT_TRUE(window.session.get_notification().is_error);
    EXPECT_TRUE(window.session.get_notification().text.view().contains("bad.csv"));
    EXPECT_GT(window.run_for(1s)[MetricId::frames], 50);
}

TEST(LoadFile, InvalidLogRestoresThePreviousOne) {
    const TempDirectory directory;
    FakeWindow window{"particles=8"};
    choose_load_file(window, write_cost_log(directory, "game.csv", 7, 0));
    window.run_for(100ms);
    choose_load_file(window, directory.write("bad.csv", "frame_ms\nx\n"));
    EXPECT_EQ(window.session.get_settings().pacing.load_file.get_name(), "game.csv");
    EXPECT_TRUE(window.session.get_notification().text.view().contains("bad.csv"));
    EXPECT_NEAR(window.run_for(1s)[MetricId::cpu_ms].value(), 7, 0.05);
}

TEST(LoadFile, ClosingTheFileListEndsTheChoiceAndTheLogIsNotOverwritten) {
    const TempDirectory directory;
    const std::string file = write_cost_log(directory, "game.csv", 3, 1);
    FakeWindow window{"particles=8"};
    window.execute_command({Command::choose_load_file});
    window.press_key("Esc");
    window.press_key("F3");
    EXPECT_FALSE(window.session.is_choosing_load_file());

    choose_load_file(window, file);
    EXPECT_TRUE(throws_input_error([&] { window.start_recording(file); }, {"load-file"}));
}

TEST(Recommend, AppliesADivisorAndVsyncFromTheRecentFrames) {
    FakeWindow window{"particles=8,limiter=delay,load-ms=18,jitter-ms=2"};
    run_recommendation(window);
    EXPECT_EQ(window.session.get_settings(),
              parse_settings("particles=8,fps=refresh/2,vsync=on,load-ms=18,jitter-ms=2"));
    EXPECT_TRUE(window.session.get_notification().text.view().contains("Since 60 fps repeats"));

    window.change_settings("load-ms=3");
    run_recommendation(window);
    EXPECT_EQ(window.session.get_settings().pacing.target.refresh_divisor, 1);
}

TEST(Recommend, UsesALanesLogAndDisplayAndLeavesTheOtherLane) {
    const TempDirectory directory;
    const settings::Settings initial = parse_settings("particles=8", {"fps=50", "model-hz=240"});
    FakeWindow window{initial};
    choose_load_file(window, write_cost_log(directory, "game.csv", 6, 14), 1);
    run_recommendation(window, 1);
    const auto& lanes = window.session.get_settings().lanes;
    EXPECT_EQ(lanes[0], initial.lanes[0]);
    EXPECT_EQ(lanes[1].pacing.target.refresh_divisor, 4);
    window.run_for(2s);
    const measure::MetricSet& metrics = window.get_view().get_metrics()[1];
    EXPECT_NEAR(metrics[MetricId::shown_fps].value(), 60, 0.5);
    EXPECT_EQ(metrics[MetricId::gpu_ms], 14);
}

TEST(Recommend, AddsTheSimulatedLoadToALog) {
    const TempDirectory directory;
    FakeWindow window{parse_settings("particles=8", {"model-hz=144,load-ms=15"})};
    choose_load_file(window, write_cost_log(directory, "game.csv", 2, 1.5));
    run_recommendation(window);
    EXPECT_EQ(window.session.get_settings().lanes[0].pacing.target.refresh_divisor, 3);
    EXPECT_TRUE(window.session.get_notification().text.view().contains("plus the simulated load"));
}

TEST(Recommend, AddsTheViewsExcessToALog) {
    const TempDirectory directory;
    WindowWithGpu window{"particles=8"};
    window.own_gpu_time = 20ms;
    choose_load_file(window, write_cost_log(directory, "game.csv", 3, 1));
    run_recommendation(window);
    EXPECT_EQ(window.session.get_settings().pacing.target.refresh_divisor, 2);
    EXPECT_TRUE(window.session.get_notification().text.view().contains("this view's excess"));
}

TEST(Recommend, StopsIfASettingOrTheViewChanges) {
    for (const char* key : {"m", "l"}) {
        FakeWindow window{"particles=8"};
        window.execute_command({Command::recommend});
        EXPECT_TRUE(window.session.is_recommending(0));
        window.press_key(key);
        EXPECT_FALSE(window.session.is_recommending(0)) << key;
    }
}

TEST(CapAdvice, BetterCapLeavesTimeForTheLoad) {
    EXPECT_EQ(measure::advise_on_cap(60, {144}, 9ms).better_divisor, 2);
    EXPECT_EQ(measure::advise_on_cap(60, {144}, 14ms).better_divisor, 3);
    const measure::DisplayModel variable{.refresh_hz = 144, .min_refresh_hz = 48};
    EXPECT_EQ(measure::advise_on_cap(200, variable, 10ms).better_fps, 93);
    EXPECT_FALSE(measure::advise_on_cap(30, variable, 25ms).better_fps);
    EXPECT_EQ(measure::advise_on_cap(
                  50, {.refresh_hz = 144, .min_refresh_hz = 48, .is_min_rate_assumed = true})
                  .text.view(),
              "50 fps is even on 48 (assumed) to 144 Hz");
}

}  // namespace
