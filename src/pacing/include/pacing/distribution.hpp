#pragma once

#include <utility>
#include <vector>

#include "pacing/clock.hpp"

namespace pacing {

// A log-linear histogram of durations, with constant memory and query cost. A query returns the
// mean of a bin, which is exact if the bin's values are equal and otherwise within the bin's width.
class Distribution {
public:
    // A bin is at most 2^-precision_bits of its value wide, and at least 2^finest_bits ns.
    Distribution(int precision_bits, int finest_bits);

    void add(Duration value) noexcept;
    void clear() noexcept;

    std::int64_t count() const noexcept { return total_.count; }
    Duration sum() const noexcept { return total_.sum; }
    Duration shortest() const noexcept { return min_; }
    Duration longest() const noexcept { return max_; }

    // count() / sum(), in Hz. This is not the mean of the per-value rates.
    std::optional<double> rate() const noexcept;
    // The rate of the longest ceil(count() / one_in) values; 100 gives the 1% low. Empty if there
    // are fewer than `one_in` values.
    std::optional<double> rate_of_longest(std::int64_t one_in) const noexcept;
    // The nearest-rank percentile. Requires count() > 0.
    Duration percentile(int percent) const noexcept;
    std::int64_t count_up_to(Duration value) const noexcept;

private:
    struct Bin {
        std::int64_t count = 0;
        Duration sum{};

        void add(const Bin& other) noexcept {
            count += other.count;
            sum += other.sum;
        }
        Duration get_mean() const noexcept { return sum / count; }
    };

    static constexpr std::size_t block_size = 256;

    std::size_t get_bin_index(Duration value) const noexcept;
    // Returns the bin that holds the 1-based `rank`, and the total of the bins below it.
    std::pair<const Bin&, Bin> find_rank(std::int64_t rank) const noexcept;

    int precision_bits_;
    int finest_bits_;
    std::vector<Bin> bins_;
    std::vector<Bin> blocks_;
    Bin total_;
    Duration min_ = Duration::max();
    Duration max_{};
};

}  // namespace pacing
