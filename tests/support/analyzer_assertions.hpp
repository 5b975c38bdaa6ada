// tidy_batches.py includes this ahead of test sources. It is never compiled into a test.
//
// With GoogleTest's own assertions, the static analyser spends its node budget on formatting
// failure messages and on every combination of failures. With these, a failure ends its path, so
// the budget goes to the code under test.
#pragma once
#pragma clang system_header

#include <gtest/gtest.h>

#include <cmath>
#include <functional>

void end_analyzer_path() __attribute__((analyzer_noreturn));

#define PACEFIRE_ASSUME(condition) \
    switch (0)                     \
    case 0:                        \
    default:                       \
        if (condition) {           \
        } else                     \
            end_analyzer_path(), ::testing::Message()

#undef EXPECT_TRUE
#undef EXPECT_FALSE
#undef EXPECT_EQ
#undef EXPECT_NE
#undef EXPECT_LT
#undef EXPECT_LE
#undef EXPECT_GT
#undef EXPECT_GE
#undef EXPECT_NEAR

#define EXPECT_TRUE(value) PACEFIRE_ASSUME(value)
#define EXPECT_FALSE(value) PACEFIRE_ASSUME(std::logical_not<>{}(value))
#define EXPECT_EQ(left, right) PACEFIRE_ASSUME(std::equal_to<>{}(left, right))
#define EXPECT_NE(left, right) PACEFIRE_ASSUME(std::not_equal_to<>{}(left, right))
#define EXPECT_LT(left, right) PACEFIRE_ASSUME(std::less<>{}(left, right))
#define EXPECT_LE(left, right) PACEFIRE_ASSUME(std::less_equal<>{}(left, right))
#define EXPECT_GT(left, right) PACEFIRE_ASSUME(std::greater<>{}(left, right))
#define EXPECT_GE(left, right) PACEFIRE_ASSUME(std::greater_equal<>{}(left, right))
#define EXPECT_NEAR(left, right, tolerance) \
    PACEFIRE_ASSUME(std::abs(std::minus<double>{}(left, right)) <= (tolerance))
