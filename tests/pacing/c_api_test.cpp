#include <gtest/gtest.h>

#include <cmath>

#include "pacing/pacing.h"

namespace {

TEST(CApi, RejectsInvalidValuesWithoutThrowing) {
    pacing_limiter* limiter = pacing_limiter_create(0);
    for (const double fps : {-1.0, 1e99, std::nan("")}) {
        EXPECT_EQ(pacing_limiter_create(fps), nullptr);
        EXPECT_FALSE(pacing_limiter_set_target(limiter, fps));
    }
    pacing_limiter_destroy(limiter);
    pacing_limiter_destroy(nullptr);

    pacing_timestep_options options = pacing_default_timestep_options();
    pacing_timestep* timestep = pacing_timestep_create(&options);
    EXPECT_EQ(pacing_timestep_advance(timestep, std::nan("")).each_s, 0);
    EXPECT_EQ(pacing_timestep_advance(timestep, 1e99).each_s, 0.1);
    EXPECT_EQ(pacing_timestep_advance_capped(timestep, 0.2, std::nan("")).each_s, 0.1);
    EXPECT_EQ(pacing_timestep_advance_capped(timestep, 0.2, 5).each_s, 0.2);
    pacing_timestep_destroy(timestep);
    options.tick_s = 0;
    EXPECT_EQ(pacing_timestep_create(&options), nullptr);
}

TEST(CApi, LocksToTheReportedDisplay) {
    pacing_limiter_options options = pacing_default_limiter_options();
    options.refresh_divisor = 2;
    pacing_limiter* limiter = pacing_limiter_create_with(60, &options);
    const std::int64_t refresh_ns = pacing_now_ns();
    pacing_limiter_set_display(limiter, 100, refresh_ns, true);
    EXPECT_DOUBLE_EQ(pacing_limiter_begin_frame(limiter), 0.02);
    pacing_limiter_end_frame(limiter);
    const pacing_tick first = pacing_limiter_last_tick(limiter);
    EXPECT_EQ((first.show_at_ns - refresh_ns) % 10'000'000, 0);
    EXPECT_GT(first.show_at_ns, refresh_ns);

    pacing_limiter_report(limiter, first.frame, 0);
    pacing_limiter_begin_frame(limiter);
    EXPECT_TRUE(pacing_limiter_last_tick(limiter).late);
    pacing_limiter_destroy(limiter);
}

TEST(CApi, ReportsGpuTimeAndTheLockStatus) {
    pacing_limiter* limiter = pacing_limiter_create(0);
    pacing_limiter_begin_frame(limiter);
    pacing_limiter_report_back_buffer_wait(limiter, 1000);
    pacing_limiter_end_frame(limiter);
    const std::int64_t submit_ns = pacing_now_ns();
    pacing_limiter_report_gpu_timing(limiter, pacing_limiter_last_tick(limiter).frame, submit_ns,
                                     submit_ns + 7'000'000);
    const pacing_status status = pacing_limiter_get_status(limiter);
    EXPECT_DOUBLE_EQ(status.gpu_time_s, 0.007);
    EXPECT_EQ(status.cpu_time_s, 0);
    EXPECT_EQ(status.lock, PACING_NO_REFRESH_RATE);
    EXPECT_STREQ(pacing_get_lock_description(status.lock), "the refresh rate is unknown");
    pacing_limiter_destroy(limiter);
}

TEST(CApi, TheOptionsStructLeavesTheLaterOptionsUnchanged) {
    pacing_limiter* limiter = pacing_limiter_create(60);
    EXPECT_TRUE(pacing_limiter_set_target_miss_rate(limiter, 0.01));
    for (const double miss_rate : {0.0, 1.0, std::nan("")})
        EXPECT_FALSE(pacing_limiter_set_target_miss_rate(limiter, miss_rate));
    pacing_limiter_set_automatic_rate(limiter, true);
    const pacing_limiter_options options = pacing_default_limiter_options();
    pacing_limiter_set_options(limiter, &options);
    pacing_limiter_set_display(limiter, 144, 0, true);
    pacing_limiter_begin_frame(limiter);
    EXPECT_EQ(pacing_limiter_get_status(limiter).refresh_divisor, 3);
    pacing_limiter_destroy(limiter);
}

TEST(CApi, DoesNotLockToAVariableRefreshDisplay) {
    pacing_limiter* limiter = pacing_limiter_create(1000);
    const pacing_display display{1000, 0, true, true};
    pacing_limiter_set_display_timing(limiter, &display);
    pacing_limiter_begin_frame(limiter);
    EXPECT_EQ(pacing_limiter_get_status(limiter).lock, PACING_VARIABLE_REFRESH);
    EXPECT_NE(pacing_get_lock_description(PACING_VARIABLE_REFRESH), nullptr);
    pacing_limiter_destroy(limiter);
}

TEST(CApi, AddsReportsToTheStatistics) {
    pacing_stats* stats = pacing_stats_create();
    pacing_frame_report report{1, 0.02, 0.001, -1, 0.005, 1, false, PACING_SOURCE_MEASURED};
    pacing_stats_add_report(stats, &report);
    report.latency_s = std::nan("");
    pacing_stats_add_report(stats, &report);
    EXPECT_EQ(pacing_stats_get_repeated_frame_count(stats), 2);
    EXPECT_EQ(pacing_stats_get_recent_gpu_times(stats).count, 0);
    EXPECT_EQ(pacing_stats_get_recent_frame_times(stats).count, 0);
    const pacing_series latencies = pacing_stats_get_recent_latencies(stats);
    EXPECT_EQ(latencies.count, 1);
    EXPECT_EQ(latencies.values_ms[0], 5);
    pacing_stats_destroy(stats);
}

}  // namespace
