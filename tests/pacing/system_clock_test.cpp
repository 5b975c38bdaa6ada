#include <gtest/gtest.h>

#include <future>

#include "pacing/limiter.hpp"
#include "pacing/timestep.hpp"

namespace {

using namespace std::chrono_literals;

TEST(SystemClock, AgreesWithTheStandardClockAndNeverReleasesEarly) {
    for (const auto mode : {pacing::Mode::sleep, pacing::Mode::hybrid, pacing::Mode::precise}) {
        pacing::Limiter limiter{200, {mode}};
        const auto start = std::chrono::steady_clock::now();
        for (int frame = 0; frame <= 20; ++frame) {
            const pacing::Wait wait = limiter.wait().wait;
            EXPECT_GE(wait.ended, wait.deadline);
        }
        EXPECT_GE(std::chrono::steady_clock::now() - start, 99ms);
    }
}

TEST(SystemClock, WakeEndsAWaitFromAnotherThread) {
    for (const auto mode : {pacing::Mode::sleep, pacing::Mode::spin, pacing::Mode::precise}) {
        pacing::Limiter limiter{0.05, {mode}};
        limiter.wait();
        auto tick = std::async(std::launch::async, [&] { return limiter.wait(); });
        EXPECT_EQ(tick.wait_for(20ms), std::future_status::timeout);
        limiter.wake();
        const pacing::Wait wait = tick.get().wait;
        EXPECT_TRUE(wait.cancelled);
        EXPECT_LT(wait.ended, wait.deadline - 10s);
    }
}

// This holds however late the frames are, so it does not depend on the machine's load.
TEST(SystemClock, FixedTicksAccountForTheTimeBetweenReleases) {
    pacing::Limiter limiter{200};
    pacing::Timestep timestep{{pacing::Stepping::fixed, 5ms, 30min}};
    const pacing::Time start = limiter.wait().wait.ended;
    pacing::Duration simulated{};
    for (int frame = 0; frame < 20; ++frame) {
        const pacing::Tick tick = limiter.wait();
        simulated += timestep.advance(tick.delta).count * 5ms;
        EXPECT_LT(std::chrono::abs(tick.wait.ended - start - simulated), 5ms);
    }
    EXPECT_GE(simulated, 95ms);
}

}  // namespace
