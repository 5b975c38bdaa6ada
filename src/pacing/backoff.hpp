#pragma once

#include <algorithm>

namespace pacing {

// Exponential backoff of a count or a duration.
template <typename Value>
class Backoff {
public:
    constexpr Backoff(Value initial, Value max, int factor) noexcept
        : initial_{initial}, max_{max}, factor_{factor}, value_{initial} {}

    constexpr Value get_value() const noexcept { return value_; }
    constexpr void increase() noexcept { value_ = std::min<Value>(value_ * factor_, max_); }
    constexpr void reset() noexcept { value_ = initial_; }

private:
    Value initial_;
    Value max_;
    int factor_;
    Value value_;
};

}  // namespace pacing
