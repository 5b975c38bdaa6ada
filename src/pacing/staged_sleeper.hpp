#pragma once

#include <array>
#include <optional>

#include "backoff.hpp"
#include "oversleep_estimator.hpp"

namespace pacing {

// Repeats Clock::sleep_until(), which may return early. Returns false if the wait was cancelled.
inline bool sleep_until_retrying(Clock& clock, Time until) noexcept {
    while (clock.now() < until) {
        if (!clock.sleep_until(until)) return false;
    }
    return true;
}

// The sleeping part of Mode::precise. Oversleep depends on a sleep's duration (idle states, timer
// ticks, coalescing), so it is estimated for each bucket of durations. Each stage is the longest
// sleep that is expected to end before the deadline.
class StagedSleeper {
public:
    // Returns shortly before `deadline`, or false if the clock cancelled the wait.
    bool sleep_until_margin(Clock& clock, Time deadline) noexcept;
    // One sleep that ends at about `deadline`. On a coarse timer, this is sleep_until_margin().
    bool sleep_once(Clock& clock, Time deadline) noexcept;

private:
    struct Stage {
        std::size_t bucket_index = 0;
        Duration duration{};
        bool is_truncated = false;  // The duration is the bucket's upper limit.
    };

    struct Sample {
        std::size_t bucket_index = 0;
        Duration oversleep{};
    };

    bool can_skip_final_sleep(const OversleepEstimator& bucket) const noexcept;
    Duration get_wake_margin(std::size_t bucket_index) const noexcept;
    std::optional<Stage> plan_stage(Duration remaining) const noexcept;
    void record_stage(const Stage& stage, Duration oversleep) noexcept;
    void flush_pending_sample(Time now) noexcept;
    bool probe_unused_buckets(Clock& clock, Time now) noexcept;

    // Added before the next sleep, because updating an estimate at a deadline can delay the frame.
    std::optional<Sample> pending_sample_;
    int remaining_final_sleep_retries_ = 0;
    Time last_probe_time_;
    Backoff<Duration> probe_interval_{tunables::initial_timer_probe_interval,
                                      tunables::max_timer_probe_interval, 2};
    std::array<OversleepEstimator, tunables::sleep_bucket_count> buckets_;
};

}  // namespace pacing
