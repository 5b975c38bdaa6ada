#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "pacing/clock.hpp"

namespace pacing {

// The last few durations, kept sorted so that any quantile is one read.
template <std::size_t Capacity>
class SampleWindow {
public:
    void add(Duration sample) noexcept {
        constexpr Duration::rep max_ns = 2'000'000'000;
        const auto ns = static_cast<Nanos>(std::clamp(sample.count(), {}, max_ns));
        auto end = sorted_.begin() + size_;
        if (size_ == Capacity) {
            const auto oldest = std::lower_bound(sorted_.begin(), end, arrivals_[next_index_]);
            end = std::copy(oldest + 1, end, oldest);
        } else {
            ++size_;
        }
        const auto position = std::upper_bound(sorted_.begin(), end, ns);
        std::copy_backward(position, end, end + 1);
        *position = ns;
        arrivals_[next_index_] = ns;
        next_index_ = (next_index_ + 1) % Capacity;
    }

    std::size_t size() const noexcept { return size_; }

    // Rank 0 is the shortest sample.
    Duration operator[](std::size_t rank) const noexcept { return Duration{sorted_[rank]}; }

    // The sample that at most `tail_fraction` of the others exceed, or zero if there are none.
    Duration get_upper_quantile(double tail_fraction) const noexcept {
        if (size_ == 0) return {};
        const auto above_count =
            static_cast<std::size_t>(tail_fraction * static_cast<double>(size_));
        return (*this)[size_ - 1 - std::min(above_count, size_ - 1)];
    }

    Duration get_median() const noexcept { return get_upper_quantile(0.5); }

private:
    // 32 bits halve the cache lines that are read cold after every sleep.
    using Nanos = std::int32_t;

    std::size_t size_ = 0;
    std::size_t next_index_ = 0;
    std::array<Nanos, Capacity> sorted_{};
    std::array<Nanos, Capacity> arrivals_{};
};

}  // namespace pacing
