#include "base/stop_wait.hpp"

#include <gtest/gtest.h>

#include <latch>
#include <thread>

namespace {

using namespace std::chrono_literals;

TEST(WaitForStop, ReturnsFalseOnTimeout) {
    EXPECT_FALSE(base::wait_for_stop(std::stop_source{}.get_token(), 1ms));
}

TEST(WaitForStop, ReturnsTrueIfStopWasAlreadyRequested) {
    std::stop_source source;
    source.request_stop();
    EXPECT_TRUE(base::wait_for_stop(source.get_token(), 24h));
}

TEST(WaitForStop, StopRequestInterruptsWait) {
    bool is_stopped = false;
    std::latch started{1};
    {
        const std::jthread thread{[&](const std::stop_token& stop) {
            started.count_down();
            is_stopped = base::wait_for_stop(stop, 24h);
        }};
        started.wait();
    }
    EXPECT_TRUE(is_stopped);
}

}  // namespace
