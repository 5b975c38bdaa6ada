// Files exactly as earlier releases wrote them. Every later release must read all of their data.
#include <gtest/gtest.h>

#include "capture/loaded_capture.hpp"
#include "lessons/lesson_file.hpp"
#include "settings/preset.hpp"
#include "support/test_window.hpp"

namespace {

using namespace support;
using measure::MetricId;
using ExpectedMetrics = std::initializer_list<std::pair<MetricId, double>>;

std::filesystem::path get_released_path(std::string_view version, std::string_view name) {
    return fmt::format("{}/session/released-{}/{}", PACEFIRE_TESTS, version, name);
}

// The tolerance is the precision of the capture's columns.
void expect_metrics(const capture::LoadedCapture& capture, ExpectedMetrics expected_metrics) {
    EXPECT_EQ(capture.frames->invalid_cell_count, 0);
    const measure::MetricSet metrics = capture.compute_metrics();
    for (const auto& [id, expected] : expected_metrics) {
        const measure::MetricDescriptor& metric = measure::get_metric(id);
        EXPECT_NEAR(metrics[id].value_or(-1), expected,
                    std::string_view{metric.unit} == "µs" ? 0.1 : 1e-4)
            << metric.key;
    }
}

TEST(ReleasedFiles, ReadsLanesCaptureFrom010) {
    const auto load_metrics = [](int stream) {
        return capture::load_capture(get_released_path("0.1.0", "lanes.csv"), {stream})
            .compute_metrics();
    };
    EXPECT_EQ(load_metrics(1)[MetricId::frames], 20);
    EXPECT_NEAR(load_metrics(1)[MetricId::avg_fps].value(), 50, 1e-4);
    EXPECT_EQ(load_metrics(1)[MetricId::target_fps], 50);
    EXPECT_EQ(load_metrics(2)[MetricId::frames], 12);
    EXPECT_NEAR(load_metrics(2)[MetricId::avg_fps].value(), 30.1767, 1e-4);
}

TEST(ReleasedFiles, ReadsPresetFrom010) {
    EXPECT_EQ(
        settings::load_preset(get_released_path("0.1.0", "preset.toml")),
        parse_settings(
            "fps=59.94,limiter=hybrid,vsync=on,wait-at=present,margin-ms=1.5,timestep=smoothed,"
            "tick-hz=30,load-ms=2,coarse-timer=15.6,scene=burst,particles=1234,palette=gas,marker="
            "off,graph=refreshes,measure=starts,model-hz=144,model-tearing=on,lane-run=alone,lane-"
            "view=race,fault=uneven-cap,size=640x480,theme=contrast-light",
            {"fps=refresh/2,timestep=fixed",
             "limiter=sleep,deadlines=catch-up,stream=2,capture=/logs/game.csv"}));
}

// The expected metrics of the 0.2.0 captures are from the summary of the run that recorded them.
TEST(ReleasedFiles, ReadsDisplayCaptureFrom020) {
    const auto capture = capture::load_capture(get_released_path("0.2.0", "display.csv"));
    EXPECT_EQ(capture.streams.size(), 1);
    EXPECT_EQ(capture.get_stream().settings,
              "refresh, precise, wait at start, 30 ms hitches, vsync on, particles 100, size "
              "320x240, panel off");
    EXPECT_EQ(capture.compute_metrics().get_display_source(), measure::DisplaySource::capture);
    expect_metrics(capture, {{MetricId::frames, 44},
                             {MetricId::target_fps, 60},
                             {MetricId::avg_fps, 56.17658},
                             {MetricId::min_ms, 13.52846},
                             {MetricId::max_ms, 50.06684},
                             {MetricId::stutters, 1},
                             {MetricId::start_error_p95_us, 3199.74},
                             {MetricId::missed, 14},
                             {MetricId::wait_cpu_us, 75.65393},
                             {MetricId::work_ms, 4.35441},
                             {MetricId::input_age_ms, 16.66319},
                             {MetricId::longest_step_ms, 46.86058},
                             {MetricId::shown_fps, 56.17016},
                             {MetricId::shown_max_ms, 50},
                             {MetricId::dropped, 0},
                             {MetricId::held, 2},
                             {MetricId::latency_ms, 16.27968},
                             {MetricId::animation_error_ms, 2.36921}});
}

TEST(ReleasedFiles, ReadsLanesCaptureFrom020) {
    const auto first_lane = capture::load_capture(get_released_path("0.2.0", "lanes.csv"), {1});
    EXPECT_EQ(first_lane.streams.size(), 2);
    EXPECT_EQ(first_lane.get_stream().lane, 1);
    EXPECT_EQ(first_lane.compute_metrics().get_display_source(), measure::DisplaySource::modelled);
    expect_metrics(first_lane, {{MetricId::frames, 31},
                                {MetricId::target_fps, 50},
                                {MetricId::avg_fps, 49.99994},
                                {MetricId::min_ms, 19.99488},
                                {MetricId::max_ms, 20.00513},
                                {MetricId::stutters, 0},
                                {MetricId::start_error_p95_us, 379.418},
                                {MetricId::missed, 0},
                                {MetricId::wait_cpu_us, 116.81545},
                                {MetricId::work_ms, 0.05006},
                                {MetricId::input_age_ms, 0.50296},
                                {MetricId::longest_step_ms, 20.00063},
                                {MetricId::shown_fps, 50.27027},
                                {MetricId::shown_max_ms, 33.33333},
                                {MetricId::dropped, 0},
                                {MetricId::latency_ms, 8.31384},
                                {MetricId::animation_error_ms, 5.26884}});
    // No column of a 50 fps lane determines the refresh rate.
    EXPECT_FALSE(first_lane.compute_metrics()[MetricId::held]);

    const auto second_lane = capture::load_capture(get_released_path("0.2.0", "lanes.csv"), {2});
    EXPECT_EQ(second_lane.get_stream().lane, 2);
    EXPECT_EQ(second_lane.get_stream().settings,
              "refresh/2, sleep, vsync, two buffers, particles 100, size 320x240, panel off");
    expect_metrics(second_lane, {{MetricId::frames, 16},
                                 {MetricId::target_fps, 30},
                                 {MetricId::avg_fps, 30.00007},
                                 {MetricId::min_ms, 33.32025},
                                 {MetricId::max_ms, 33.34352},
                                 {MetricId::stutters, 0},
                                 {MetricId::start_error_p95_us, 177.118},
                                 {MetricId::missed, 0},
                                 {MetricId::wait_cpu_us, 46.83331},
                                 {MetricId::work_ms, 0.05006},
                                 {MetricId::input_age_ms, 5.31444},
                                 {MetricId::longest_step_ms, 33.33333},
                                 {MetricId::shown_fps, 30},
                                 {MetricId::shown_max_ms, 33.33333},
                                 {MetricId::dropped, 0},
                                 {MetricId::held, 0},
                                 {MetricId::latency_ms, 5.24001},
                                 {MetricId::animation_error_ms, 0}});
}

// Every key in the file has a non-default value.
TEST(ReleasedFiles, ReadsPresetFrom020) {
    EXPECT_EQ(
        settings::load_preset(get_released_path("0.2.0", "preset.toml")),
        parse_settings(
            "fps=vrr,limiter=hybrid,vsync=adaptive,wait-at=present,deadlines=relative,"
            "margin-ms=1.5,sweep-fps=90,timestep=interpolated,tick-hz=30,max-step-ms=250,"
            "load-ms=2,jitter-ms=1,hitch-ms=40,hitch-every-s=3,input-lag-ms=25,coarse-timer=1,"
            "lane-view=motion,motion-speed=0.8,scene=burst,particles=1234,speed=2,curl=-1,"
            "trail=3,blur=2,palette=copper,red-speed=1,green-speed=1.1,blue-speed=1.2,seed=7,"
            "marker=off,graph=ticks,measure=shown,graph-seconds=10,graph-zoom=4,lane-run=alone,"
            "slow-motion=5,fault=input-lag,fault-percent=30,size=640x480,fullscreen=on,monitor=1,"
            "presenter=on,theme=contrast-dark,detail=low,text-scale=1.5,panel=off,model-hz=144,"
            "model-tearing=on,model-queue=2,model-vrr=48",
            {"fps=refresh/2,limiter=precise,model-vrr=0,name=Half, queued",
             "stream=2,capture=/logs/game.csv"}));
}

TEST(ReleasedFiles, ReadsLessonFrom020) {
    const lessons::SharedLesson lesson =
        lessons::load_lesson(get_released_path("0.2.0", "lesson.toml"));
    EXPECT_EQ(lesson->title, "Three computers");
    ASSERT_EQ(lesson->recap.size(), 2);
    EXPECT_EQ(lesson->recap[1], "Moving by delta time keeps the speed the same on every computer.");
    ASSERT_EQ(lesson->steps.size(), 3);

    const lessons::Step& step = lesson->steps[0];
    EXPECT_TRUE(step.question.ends_with("Who finishes first?"));
    EXPECT_EQ(step.watch, "Watch the stopwatch at each finish line.");
    EXPECT_TRUE(step.answer.starts_with("The same 60 frames took {A.race_s}, {B.race_s} and"));
    EXPECT_EQ(step.code, "// 600 units in 60 frames\nenemy.x += 10;");
    EXPECT_EQ(step.featured_metrics, (std::vector{MetricId::avg_fps, MetricId::speed_percent}));
    EXPECT_EQ(step.hidden_metrics, std::vector{MetricId::speed_percent});

    std::vector<std::string> ranges;
    for (const lessons::Step& lesson_step : lesson->steps) {
        for (const auto& [metric, min, max] : lesson_step.expectations) {
            EXPECT_EQ(metric.id, MetricId::race_s);
            ranges.push_back(
                fmt::format("{} {} {}", settings::get_lane_letter(metric.lane_index), min, max));
        }
    }
    EXPECT_EQ(ranges,
              (std::vector<std::string>{"A 1.95 2.05", "B 0.95 1.05", "C 0.47 0.53", "A 0.95 1.05",
                                        "B 0.95 1.05", "C 0.95 1.05", "A 1.3 2", "B 0.95 1.06"}));

    const std::initializer_list<std::string_view> rate_lanes{
        "fps=30,name=30 fps", "fps=60,name=60 fps", "fps=120,name=120 fps"};
    EXPECT_EQ(step.settings,
              parse_settings("vsync=on,lane-view=race,timestep=per-frame", rate_lanes));
    EXPECT_EQ(lesson->steps[1].settings, parse_settings("vsync=on,lane-view=race", rate_lanes));
    EXPECT_EQ(lesson->steps[2].settings,
              parse_settings("vsync=on,lane-view=race,wait-at=start,load-ms=25,jitter-ms=7",
                             {"timestep=per-frame,name=Moves by frame",
                              "timestep=variable,name=Moves by delta time"}));
}

}  // namespace
