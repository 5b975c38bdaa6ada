#include <gtest/gtest.h>

#include "support/fake_window.hpp"

namespace {

using namespace support;
using measure::MetricId;

measure::MetricSet compute_interval_metrics(const std::vector<Duration>& intervals) {
    measure::Statistics statistics;
    Time time;
    for (const Duration interval : intervals) {
        statistics.add(measure::make_swap_only_record(time, interval));
        time += interval;
    }
    return measure::MetricSet{{statistics}};
}

TEST(Statistics, AverageIsFrameCountOverDuration) {
    EXPECT_EQ(compute_interval_metrics({10ms, 30ms})[MetricId::avg_fps], 50);
}

TEST(Statistics, OnePercentLowIsTheMeanOfTheSlowestFrames) {
    std::vector<Duration> intervals(990, 10ms);
    for (Duration slow_interval = 20ms; slow_interval <= 110ms; slow_interval += 10ms)
        intervals.push_back(slow_interval);
    const measure::MetricSet metrics = compute_interval_metrics(intervals);
    EXPECT_NEAR(metrics[MetricId::avg_fps].value(), 94.787, 0.0005);
    EXPECT_NEAR(metrics[MetricId::low1_fps].value(), 15.385, 0.0005);
    EXPECT_EQ(metrics[MetricId::p50_ms], 10);
    EXPECT_EQ(metrics[MetricId::p99_ms], 10);
    EXPECT_EQ(metrics[MetricId::max_ms], 110);
}

TEST(Statistics, MetricIsEmptyWithTooFewFrames) {
    EXPECT_EQ(measure::format_metric(MetricId::avg_fps, compute_interval_metrics({})).view(),
              "n/a");
    EXPECT_FALSE(compute_interval_metrics(std::vector<Duration>(99, 10ms))[MetricId::low1_fps]);
    EXPECT_EQ(compute_interval_metrics(std::vector<Duration>(100, 10ms))[MetricId::low1_fps], 100);
}

TEST(Statistics, EqualClockReadingsGiveNoInfinity) {
    EXPECT_FALSE(compute_interval_metrics({0ns, 0ns})[MetricId::avg_fps]);
}

TEST(Statistics, SettingChangeResetsTheMetrics) {
    FakeWindow window{"fps=10"};
    window.run_for(2s);
    window.change_settings("fps=100");
    const measure::MetricSet metrics = window.run_for(1s);
    EXPECT_EQ(metrics[MetricId::min_ms], 10);
    EXPECT_EQ(metrics[MetricId::max_ms], 10);
    EXPECT_EQ(window.get_measurements().history.get_markers().back().label.view(), "fps 100");
}

TEST(History, DownsamplingKeepsASpikeAtAnyIndex) {
    for (int spike_index = 0; spike_index < 10'000; spike_index += 337) {
        for (const Duration mean_interval : {200us, 10'000us}) {
            measure::History history;
            Time now{1h};
            for (int index = 0; index < 10'000; ++index) {
                const measure::FrameRecord frame = measure::make_swap_only_record(
                    now, index == spike_index ? 50ms
                                              : mean_interval + (index % 2 == 0 ? 100us : -100us));
                now = frame.swap_end_time;
                history.add(frame, {});
            }
            std::array<measure::Sample, 400> columns;
            history.downsample(now, (now - Time{1h}) * 101 / 100, columns);
            int frame_count = 0;
            int spike_count = 0;
            for (const measure::Sample& column : columns) {
                frame_count += column.frame_count;
                const measure::Range range = column.get_interval(settings::IntervalType::swaps);
                if (range.max_ms == 50) {
                    ++spike_count;
                } else if (column.frame_count > 1) {
                    ASSERT_NEAR(range.max_ms - range.min_ms, 0.2, 1e-4);
                }
            }
            ASSERT_EQ(frame_count, 10'000);
            ASSERT_EQ(spike_count, 1);
        }
    }
}

}  // namespace
