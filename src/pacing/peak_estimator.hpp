#pragma once

#include <array>

#include "tunables.hpp"

namespace pacing {

// Estimates the duration that only a given fraction of future samples will exceed.
//
// The history keeps the two highest samples of each short bucket. The highest bucket is ignored, so
// one isolated event has no effect and the second makes the first count. A run of slow buckets that
// has ended is merged into one event. Until then the recent buckets alone cover it.
class PeakEstimator {
public:
    // An event above `max_useful_sample` cannot be covered, and stays out of the history.
    void add_sample(Duration sample, Duration max_useful_sample, Time now) noexcept;
    void set_miss_rate(double miss_rate) noexcept;
    void clear() noexcept;

    Duration get_peak() const noexcept;
    // get_peak(), plus an allowance of at most `interval` while there are few samples.
    Duration get_upper_bound(Duration interval) const noexcept;

private:
    struct TopTwo {
        Duration highest{};
        Duration second{};

        void add_sample(Duration sample) noexcept;
        void merge(const TopTwo& other) noexcept;
    };

    struct Bucket {
        TopTwo top;
        Duration sum{};
        int sample_count = 0;

        Duration get_mean() const noexcept { return sum / std::max(sample_count, 1); }
    };

    // Age 0 is the newest closed bucket.
    Bucket& get_bucket(std::size_t age) noexcept;
    void close_bucket() noexcept;
    void merge_ended_slow_run() noexcept;
    void update_history_peak() noexcept;

    double miss_rate_ = tunables::max_miss_rate;
    Duration max_useful_sample_{};
    Bucket open_bucket_;
    Time open_bucket_start_time_;
    std::array<Bucket, tunables::history_bucket_count> buckets_{};
    std::size_t closed_bucket_count_ = 0;
    TopTwo recent_top_;
    Duration history_peak_{};
    int comparable_sample_count_ = 0;  // In the buckets that reach the current load.
};

}  // namespace pacing
