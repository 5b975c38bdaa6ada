// Order statistics of a log's rows in bounded time and memory.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace capture {

// Returns up to 4,096 indices below `count`. They are a golden-ratio sequence, which does not alias
// with a periodic load.
inline std::vector<std::size_t> make_sample_indices(std::size_t count) {
    constexpr std::size_t max_sample_size = 4096;
    std::vector<std::size_t> indices(std::min(count, max_sample_size));
    for (std::size_t step = 0; step < indices.size(); ++step) {
        const double fraction = std::fmod(static_cast<double>(step) * std::numbers::phi, 1.0);
        indices[step] = count <= max_sample_size
                            ? step
                            : static_cast<std::size_t>(fraction * static_cast<double>(count));
    }
    return indices;
}

// Returns the finite values of `get_value(index)` at those indices, sorted.
std::vector<double> take_sorted_sample(std::size_t count, const auto& get_value) {
    std::vector<double> sample;
    for (const std::size_t index : make_sample_indices(count)) {
        if (const double value = get_value(index); std::isfinite(value)) sample.push_back(value);
    }
    std::ranges::sort(sample);
    return sample;
}

// `sorted` must not be empty, and `fraction` must be in [0, 1).
inline double get_quantile(const std::vector<double>& sorted, double fraction) {
    return sorted[static_cast<std::size_t>(fraction * static_cast<double>(sorted.size()))];
}

}  // namespace capture
