#include "pacing/frame_stats.hpp"

#include <gtest/gtest.h>

#include <deque>

namespace {

using namespace std::chrono_literals;

TEST(SlidingWindow, HoldsTheNewestValuesInOrder) {
    for (const std::size_t capacity : {0, 1, 2, 7}) {
        pacing::SlidingWindow window{capacity};
        EXPECT_FALSE(window.get_mean_ms() || window.get_max_ms());
        std::deque<float> expected_ms;
        for (int value_ms = 1; value_ms <= 30; ++value_ms) {
            window.add(value_ms * 1ms);
            expected_ms.push_back(static_cast<float>(value_ms));
            if (expected_ms.size() > window.capacity()) expected_ms.pop_front();
            ASSERT_TRUE(std::ranges::equal(window, expected_ms)) << capacity << ' ' << value_ms;
            EXPECT_EQ(window.get_mean_ms(), (expected_ms.front() + expected_ms.back()) / 2.0);
            EXPECT_EQ(window.get_max_ms(), value_ms);
        }
    }
}

TEST(FrameStats, ClearResetsTheTotalsAndKeepsTheWindows) {
    pacing::FrameStats stats{2};
    for (const auto delta : {10ms, 20ms, 30ms}) stats.add({.delta = delta});
    stats.add({.delta = 1s, .wait = {.cancelled = true}});
    stats.add_report({.gpu_time = 3ms, .latency = 8ms, .repeat_count = 2});
    stats.add_report({.is_dropped = true});
    EXPECT_EQ(stats.frames(), 3);
    EXPECT_EQ(stats.get_repeated_frame_count(), 1);
    stats.clear();
    EXPECT_EQ(stats.get_repeated_frame_count(), 0);
    EXPECT_EQ(stats.get_recent_frame_times().get_mean_ms(), 25);
    EXPECT_EQ(stats.get_recent_gpu_times().get_mean_ms(), 3);
    EXPECT_EQ(stats.get_recent_latencies().get_mean_ms(), 8);
}

}  // namespace
