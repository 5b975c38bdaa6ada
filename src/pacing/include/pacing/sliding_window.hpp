#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "pacing/clock.hpp"

namespace pacing {

/// The most recent durations as contiguous milliseconds, oldest first, which is what
/// ImGui::PlotLines() takes. Only construction allocates. add() invalidates data().
class SlidingWindow {
public:
    /// A `capacity` of 0 is taken as 1.
    explicit SlidingWindow(std::size_t capacity)
        : values_ms_(2 * std::max<std::size_t>(capacity, 1)) {}

    // Each value is stored twice, `capacity` apart, so the window never wraps.
    void add(Duration value) noexcept {
        values_ms_[next_index_] = values_ms_[next_index_ + capacity()] =
            static_cast<float>(to_ms(value));
        next_index_ = (next_index_ + 1) % capacity();
        size_ = std::min(size_ + 1, capacity());
    }

    std::size_t capacity() const noexcept { return values_ms_.size() / 2; }
    std::size_t size() const noexcept { return size_; }
    bool empty() const noexcept { return size_ == 0; }
    const float* data() const noexcept { return end() - size_; }
    const float* begin() const noexcept { return data(); }
    const float* end() const noexcept { return values_ms_.data() + capacity() + next_index_; }

    std::optional<double> get_mean_ms() const noexcept {
        if (empty()) return {};
        return std::accumulate(begin(), end(), 0.0) / static_cast<double>(size_);
    }

    std::optional<double> get_max_ms() const noexcept {
        if (empty()) return {};
        // NOLINTNEXTLINE(modernize-use-ranges): this header is C++17.
        return *std::max_element(begin(), end());
    }

private:
    std::vector<float> values_ms_;
    std::size_t next_index_ = 0;
    std::size_t size_ = 0;
};

}  // namespace pacing
