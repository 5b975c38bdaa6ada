// Two measurements of the refresh rate that do not start from the reported one, and so can correct
// it.
#pragma once

#include <array>

#include "swap_record.hpp"

namespace display {

// Divides the refreshes that the platform has counted by their duration.
class CountedRateMeter {
public:
    void add_refresh(Time refresh_time, std::int64_t refresh_count) noexcept;
    // Empty until two consecutive windows have had the same rate.
    std::optional<double> get_refresh_hz() const noexcept;
    // Since when the refreshes have had that rate.
    Time get_start_time() const noexcept { return first_.time; }

private:
    struct Sample {
        Time time;
        std::int64_t count = 0;
    };

    static double compute_rate(const Sample& first, const Sample& last) noexcept;
    bool continues_run(const Sample& sample) const noexcept;

    // A run of samples that fit one rate, and its last window.
    Sample first_;
    Sample window_start_;
    std::optional<Sample> last_;
    int window_sample_count_ = 0;
    bool is_confirmed_ = false;
};

// Finds the longest period on whose multiples a driver releases blocked swaps.
class BlockedSwapRateMeter {
public:
    // Returns a rate at the end of a batch of swaps that contradicts `current_hz`.
    std::optional<double> add_blocked_swap(Time end_time, Duration wait,
                                           double current_hz) noexcept;

private:
    static constexpr std::size_t batch_size = tunables::fit_batch_size;

    std::optional<double> fit_rate(Duration period) const noexcept;

    std::array<Time, batch_size> end_times_{};
    std::array<Duration, batch_size> waits_{};
    std::size_t sample_count_ = 0;
};

}  // namespace display
