#include "pacing/distribution.hpp"

#include <algorithm>

namespace pacing {
namespace {

// About 17 s. Larger values go in the last_bin bin, and are not clamped in sum() or longest().
constexpr Duration max_binned_value{(std::int64_t{1} << 34) - 1};

// std::bit_width is C++20.
int bit_width(std::uint64_t value) noexcept {
    int width = 0;
    for (int step = 32; step > 0; step /= 2) width += (value >> width >> step) != 0 ? step : 0;
    return width + 1;
}

}  // namespace

Distribution::Distribution(int precision_bits, int finest_bits)
    : precision_bits_{precision_bits},
      finest_bits_{finest_bits},
      bins_(get_bin_index(max_binned_value) + 1),
      blocks_(bins_.size() / block_size + 1) {}

std::size_t Distribution::get_bin_index(Duration value) const noexcept {
    const auto units =
        static_cast<std::uint64_t>(std::clamp(value, {}, max_binned_value).count()) >> finest_bits_;
    const int dropped_bits = std::max(bit_width(units) - 1 - precision_bits_, 0);
    return (static_cast<std::size_t>(dropped_bits) << precision_bits_) +
           static_cast<std::size_t>(units >> dropped_bits);
}

void Distribution::add(Duration value) noexcept {
    const std::size_t bin = get_bin_index(value);
    for (Bin* entry : {&bins_[bin], &blocks_[bin / block_size], &total_}) entry->add({1, value});
    min_ = std::min(min_, value);
    max_ = std::max(max_, value);
}

void Distribution::clear() noexcept {
    for (std::size_t bin = 0; bin < bins_.size(); bin += block_size) {
        if (blocks_[bin / block_size].count == 0) continue;
        blocks_[bin / block_size] = {};
        std::fill_n(&bins_[bin], std::min(block_size, bins_.size() - bin), Bin{});
    }
    total_ = {};
    min_ = Duration::max();
    max_ = {};
}

std::pair<const Distribution::Bin&, Distribution::Bin> Distribution::find_rank(
    std::int64_t rank) const noexcept {
    Bin below;
    std::size_t block = 0;
    for (; below.count + blocks_[block].count < rank; ++block) below.add(blocks_[block]);
    std::size_t bin = block * block_size;
    for (; below.count + bins_[bin].count < rank; ++bin) below.add(bins_[bin]);
    return {bins_[bin], below};
}

Duration Distribution::percentile(int percent) const noexcept {
    const std::int64_t rank = std::max<std::int64_t>((count() * percent + 99) / 100, 1);
    return rank == count() ? max_ : find_rank(rank).first.get_mean();
}

std::optional<double> Distribution::rate() const noexcept {
    if (sum() <= Duration{}) return {};
    return static_cast<double>(count()) / to_seconds(sum());
}

std::optional<double> Distribution::rate_of_longest(std::int64_t one_in) const noexcept {
    if (count() < one_in || sum() <= Duration{}) return {};
    const std::int64_t tail_count = (count() + one_in - 1) / one_in;
    const std::int64_t other_count = count() - tail_count;
    const auto [bin, below] = find_rank(other_count + 1);
    return static_cast<double>(tail_count) /
           to_seconds(sum() - below.sum - bin.get_mean() * (other_count - below.count));
}

std::int64_t Distribution::count_up_to(Duration value) const noexcept {
    const std::size_t last_bin = get_bin_index(value);
    std::int64_t count = 0;
    for (std::size_t block = 0; block < last_bin / block_size; ++block)
        count += blocks_[block].count;
    for (std::size_t bin = last_bin / block_size * block_size; bin < last_bin; ++bin)
        count += bins_[bin].count;
    return count + (bins_[last_bin].count > 0 && bins_[last_bin].get_mean() <= value
                        ? bins_[last_bin].count
                        : 0);
}

}  // namespace pacing
