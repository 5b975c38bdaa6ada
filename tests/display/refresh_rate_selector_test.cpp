#include "display/refresh_rate_selector.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace {

TEST(RefreshRateSelector, IgnoresOutOfRangeRates) {
    display::RefreshRateSelector rates;
    for (const int refresh_hz : {0, -1, 1'000'000})
        EXPECT_FALSE(rates.set_video_mode_rate(refresh_hz)) << refresh_hz;
    for (const double refresh_hz : {0.0, -60.0, 1e9, std::numeric_limits<double>::quiet_NaN()})
        EXPECT_FALSE(rates.set_reported_rate(refresh_hz)) << refresh_hz;
    EXPECT_FALSE(rates.get_refresh_hz());
    EXPECT_FALSE(rates.make_estimator());
}

TEST(RefreshRateSelector, UsesTheReportedRateOnlyIfItMatchesTheVideoMode) {
    display::RefreshRateSelector rates;
    EXPECT_TRUE(rates.set_reported_rate(59.94));
    for (const auto& [video_mode_hz, expected_hz] :
         {std::pair{59, 59.94}, {144, 144}, {60, 59.94}}) {
        EXPECT_TRUE(rates.set_video_mode_rate(video_mode_hz));
        EXPECT_EQ(rates.get_refresh_hz(), expected_hz);
    }
}

TEST(RefreshRateSelector, NoiseInTheReportedRateIsNotAChange) {
    display::RefreshRateSelector rates;
    rates.set_video_mode_rate(60);
    rates.set_reported_rate(59.94);
    EXPECT_FALSE(rates.set_video_mode_rate(60));
    EXPECT_FALSE(rates.set_reported_rate(59.941));
    EXPECT_EQ(rates.get_refresh_hz(), 59.94);
    EXPECT_TRUE(rates.set_reported_rate(60));
    EXPECT_EQ(rates.get_refresh_hz(), 60);
}

}  // namespace
