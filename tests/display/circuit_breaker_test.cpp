#include "display/circuit_breaker.hpp"

#include <gtest/gtest.h>

namespace {

int confirm_until_enabled(display::CircuitBreaker& breaker) {
    int confirmation_count = 0;
    for (; !breaker.is_enabled(); ++confirmation_count) breaker.record_confirmation();
    return confirmation_count;
}

TEST(CircuitBreaker, BacksOffOncePerOutage) {
    display::CircuitBreaker breaker;
    EXPECT_TRUE(breaker.is_enabled());
    for (const int expected_count : {32, 128, 512}) {
        breaker.trip();
        breaker.trip();
        EXPECT_EQ(confirm_until_enabled(breaker), expected_count);
    }
}

TEST(CircuitBreaker, CountsOnlyConsecutiveConfirmations) {
    display::CircuitBreaker breaker;
    breaker.trip();
    for (int index = 0; index < 31; ++index) breaker.record_confirmation();
    breaker.reset_confirmations();
    EXPECT_EQ(confirm_until_enabled(breaker), 32);
}

}  // namespace
