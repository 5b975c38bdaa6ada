#include "peak_estimator.hpp"

#include <algorithm>
#include <functional>

#include "scale_duration.hpp"

namespace pacing {

using namespace tunables;

void PeakEstimator::TopTwo::add_sample(Duration sample) noexcept {
    second = std::max(second, std::min(highest, sample));
    highest = std::max(highest, sample);
}

void PeakEstimator::TopTwo::merge(const TopTwo& other) noexcept {
    add_sample(other.highest);
    add_sample(other.second);
}

void PeakEstimator::set_miss_rate(double miss_rate) noexcept {
    miss_rate_ = miss_rate > min_miss_rate ? std::min(miss_rate, max_miss_rate) : min_miss_rate;
}

void PeakEstimator::clear() noexcept {
    open_bucket_ = {};
    recent_top_ = {};
    history_peak_ = {};
    closed_bucket_count_ = 0;
    comparable_sample_count_ = 0;
}

void PeakEstimator::add_sample(Duration sample, Duration max_useful_sample, Time now) noexcept {
    max_useful_sample_ = max_useful_sample;
    if (open_bucket_.sample_count == 0 && closed_bucket_count_ == 0) open_bucket_start_time_ = now;
    open_bucket_.top.add_sample(sample);
    open_bucket_.sum += sample;
    ++open_bucket_.sample_count;
    recent_top_.add_sample(sample);
    if (open_bucket_.sample_count < min_bucket_sample_count ||
        now - open_bucket_start_time_ < min_bucket_duration)
        return;
    open_bucket_start_time_ = now;
    close_bucket();
}

PeakEstimator::Bucket& PeakEstimator::get_bucket(std::size_t age) noexcept {
    return buckets_[(closed_bucket_count_ - 1 - age) % buckets_.size()];
}

void PeakEstimator::close_bucket() noexcept {
    ++closed_bucket_count_;
    get_bucket(0) = open_bucket_;
    open_bucket_ = {};
    recent_top_ = {};
    for (std::size_t age = 0; age < std::min(closed_bucket_count_, recent_bucket_count); ++age)
        recent_top_.merge(get_bucket(age).top);
    merge_ended_slow_run();
    update_history_peak();
}

// A bucket is slow if its mean exceeds every recent sample. A run also takes in the bucket at each
// end, which may hold only part of it.
void PeakEstimator::merge_ended_slow_run() noexcept {
    const std::size_t bucket_count = std::min(closed_bucket_count_, buckets_.size());
    const auto is_slow = [&](std::size_t age) {
        return age < bucket_count && get_bucket(age).get_mean() > recent_top_.highest;
    };
    const auto has_slow_sample = [&](std::size_t age) {
        return age < bucket_count && get_bucket(age).top.highest > recent_top_.highest;
    };
    if (!has_slow_sample(recent_bucket_count)) return;
    std::size_t end_age = recent_bucket_count + 1;
    while (is_slow(end_age)) ++end_age;
    const bool has_run = end_age > recent_bucket_count + 1 || is_slow(recent_bucket_count);
    if (!has_run) return;
    if (has_slow_sample(end_age)) ++end_age;

    Bucket& event = get_bucket(recent_bucket_count);
    for (std::size_t age = recent_bucket_count + 1; age < end_age; ++age) {
        event.top.merge(get_bucket(age).top);
        get_bucket(age) = {};
    }
}

void PeakEstimator::update_history_peak() noexcept {
    const std::size_t bucket_count = std::min(closed_bucket_count_, buckets_.size());
    Duration current_load = Duration::max();
    for (std::size_t age = 0; age < std::min(bucket_count, recent_bucket_count); ++age)
        current_load = std::min(current_load, get_bucket(age).get_mean());

    std::array<Duration, 2 * history_bucket_count> peaks;
    auto peaks_end = peaks.begin();
    TopTwo highest_event;
    comparable_sample_count_ = 0;
    for (std::size_t index = 0; index < bucket_count; ++index) {
        TopTwo top = buckets_[index].top;
        if (top.highest < current_load) continue;
        comparable_sample_count_ += buckets_[index].sample_count;
        if (top.highest > max_useful_sample_) continue;
        if (top.highest > highest_event.highest) std::swap(top, highest_event);
        *peaks_end++ = top.highest;
        *peaks_end++ = top.second;
    }
    history_peak_ = {};
    if (peaks_end == peaks.begin()) return;

    // The k-th highest of n samples is exceeded with probability k / (n + 1). The ignored event
    // has rank 1, so peaks[0] has rank 2.
    const double rank = miss_rate_ * (comparable_sample_count_ + 1);
    const auto peak =
        peaks.begin() + std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(rank) - 2, 0,
                                                   peaks_end - peaks.begin() - 1);
    const auto tail_start = std::min(tail_peak_count, peaks_end - peak) - 1 + peak;
    // Only the first few of up to 800 are needed, so this is several times faster than nth_element.
    std::partial_sort(peaks.begin(), (rank >= 2 ? peak : tail_start) + 1, peaks_end,
                      std::greater<>{});
    history_peak_ = *peak;
    if (rank >= 2) return;
    const Duration tail_width = std::min(
        history_peak_ - *tail_start,
        scale_duration(std::max(history_peak_ - current_load, 0ns), max_tail_width_fraction));
    history_peak_ += scale_duration(tail_width, tail_extrapolation_factor * std::log(2 / rank));
}

Duration PeakEstimator::get_peak() const noexcept {
    const bool has_second_sample = closed_bucket_count_ > 0 || open_bucket_.sample_count > 1;
    return std::max(history_peak_, has_second_sample ? recent_top_.second : recent_top_.highest) +
           prediction_headroom;
}

Duration PeakEstimator::get_upper_bound(Duration interval) const noexcept {
    const int sample_count = comparable_sample_count_ + open_bucket_.sample_count;
    if (sample_count == 0) return interval;
    const Duration peak = get_peak();
    return peak + std::min(interval, startup_extrapolation_factor * (peak + scheduler_noise)) /
                      (sample_count + 1);
}

}  // namespace pacing
