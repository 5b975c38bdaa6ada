#include "display/frame_reporter.hpp"

#include <gtest/gtest.h>

#include "support/fake_clock.hpp"

namespace {

using namespace support;

// Frame N starts at N * 10 ms, and is swapped 3 ms later.
struct ScriptedReports {
    static Time get_start_time(std::uint64_t frame) { return Time{1h} + frame * 10ms; }

    void swap_frame(std::uint64_t frame) {
        now = get_start_time(frame) + 3ms;
        const pacing::Tick tick{.wait = {.ended = get_start_time(frame)}, .frame = frame};
        reporter.add_swap({tick, 2ms, now, target_fps, swap_interval, has_gpu_timing, true});
    }

    void display_frame(std::uint64_t frame, std::optional<Duration> latency) {
        const auto shown =
            latency.transform([&](auto delay) { return get_start_time(frame) + delay; });
        reporter.record_outcome({frame, shown}, display, pacing::Source::measured);
    }

    pacing::FrameReport take_report() { return reporter.take_report(now).value(); }

    display::FrameReporter reporter;
    pacing::Display display{.refresh_hz = 100};
    Time now;
    double target_fps = 100;
    int swap_interval = 1;
    bool has_gpu_timing = false;
};

TEST(FrameReporter, WaitsForTheGpuTimingAndTheOutcome) {
    ScriptedReports script{.has_gpu_timing = true};
    script.swap_frame(1);
    script.swap_frame(2);
    script.display_frame(1, 9ms);
    EXPECT_FALSE(script.reporter.take_report(script.now));
    script.reporter.record_gpu_frame({{1, script.now - 4ms, script.now}, script.now - 4ms});
    const pacing::FrameReport report = script.take_report();
    EXPECT_EQ(report.cpu_time, 2ms);
    EXPECT_EQ(report.gpu_time, 4ms);
    EXPECT_EQ(report.latency, 9ms);
    EXPECT_FALSE(script.reporter.take_report(script.now));
}

TEST(FrameReporter, CountsRepeatsBeyondTheTarget) {
    const auto count_repeats = [](double target_fps, bool is_variable_refresh,
                                  int swap_interval = 1) {
        ScriptedReports script{.target_fps = target_fps, .swap_interval = swap_interval};
        script.display.variable_refresh = is_variable_refresh;
        for (const std::uint64_t frame : {1, 2, 3}) script.swap_frame(frame);
        script.display_frame(1, 10ms);
        script.display_frame(2, std::nullopt);
        script.display_frame(3, 20ms);
        EXPECT_EQ(script.take_report().repeat_count, 0);
        EXPECT_TRUE(script.take_report().is_dropped);
        return script.take_report().repeat_count;
    };
    EXPECT_EQ(count_repeats(100, false), 2);
    EXPECT_EQ(count_repeats(0, false), 2);
    EXPECT_EQ(count_repeats(50.05, false), 1);
    EXPECT_EQ(count_repeats(0, false, 3), 0);
    EXPECT_EQ(count_repeats(100, true), 0);
}

TEST(FrameReporter, AFrameWithNoOutcomeIsReportedAndIsNotARepeat) {
    ScriptedReports script;
    for (const std::uint64_t frame : {1, 2, 3, 4, 5, 6}) script.swap_frame(frame);
    script.display_frame(1, 10ms);
    script.display_frame(3, 10ms);
    EXPECT_EQ(script.take_report().frame, 1);
    EXPECT_EQ(script.take_report().display_source, pacing::Source::unknown);
    EXPECT_EQ(script.take_report().repeat_count, 0);
    EXPECT_FALSE(script.reporter.take_report(script.now));
    script.now += 1s;
    EXPECT_EQ(script.take_report().frame_time, 10ms);
}

TEST(FrameReporter, KeepsTheNewestReportsAndFollowsANewLimiter) {
    ScriptedReports script;
    for (std::uint64_t frame = 1; frame <= 2000; ++frame) script.swap_frame(frame);
    EXPECT_EQ(script.take_report().frame, 2000 - 1023);
    script.swap_frame(1);
    script.display_frame(1, 5ms);
    EXPECT_EQ(script.take_report().latency, 5ms);
}

}  // namespace
