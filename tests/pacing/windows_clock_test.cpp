#include <gtest/gtest.h>

#include "clock_windows.hpp"
#include "pacing/limiter.hpp"

namespace {

using namespace std::chrono_literals;

int active_period_count = 0;

pacing::WindowsTimerCalls make_low_resolution_calls() {
    return {[]() -> void* { return nullptr; }, [] { return ++active_period_count > 0; },
            [] { --active_period_count; }};
}

// Returns the fraction of ten frames' wait time that was spent asleep.
double measure_sleep_fraction(pacing::Limiter& limiter) {
    pacing::Duration sleep_time{};
    pacing::Duration wait_time{};
    for (int frame = 0; frame < 10; ++frame) {
        const pacing::Wait wait = limiter.wait().wait;
        EXPECT_GE(wait.ended, wait.deadline);
        sleep_time += wait.sleep_ended - wait.began;
        wait_time += wait.ended - wait.began;
    }
    return pacing::to_seconds(sleep_time) / pacing::to_seconds(wait_time);
}

TEST(WindowsClock, CounterTicksDoNotOverflowAfterAYear) {
    constexpr std::int64_t year_of_ticks = 365LL * 24 * 3600 * 10'000'000;
    EXPECT_EQ(pacing::counter_to_duration(year_of_ticks + 1, 10'000'000), 365 * 24h + 100ns);
}

TEST(WindowsClock, TheHighResolutionTimerNeedsNoProcessWidePeriod) {
    auto calls = make_low_resolution_calls();
    calls.create_high_resolution_timer =
        pacing::get_windows_timer_calls().create_high_resolution_timer;
    const auto clock = pacing::make_windows_clock(calls);
    pacing::Limiter limiter{30, {}, *clock};
    EXPECT_GT(measure_sleep_fraction(limiter), 0.5);
    EXPECT_EQ(active_period_count, 0);
}

TEST(WindowsClock, FallbackPairsTimeBeginPeriodWithTimeEndPeriod) {
    const auto clock = pacing::make_windows_clock(make_low_resolution_calls());
    {
        pacing::Limiter limiter{30, {}, *clock};
        EXPECT_GT(measure_sleep_fraction(limiter), 0.5);
        EXPECT_EQ(active_period_count, 1);
    }
    EXPECT_EQ(active_period_count, 0);
}

TEST(WindowsClock, SpinsIfTimeBeginPeriodFails) {
    auto calls = make_low_resolution_calls();
    calls.begin_millisecond_period = [] { return false; };
    const auto clock = pacing::make_windows_clock(calls);
    pacing::Limiter limiter{30, {}, *clock};
    EXPECT_LT(measure_sleep_fraction(limiter), 0.5);
    EXPECT_EQ(active_period_count, 0);
}

}  // namespace
