#include "staged_sleeper.hpp"

#include <algorithm>

#include "scale_duration.hpp"

namespace pacing {

using namespace tunables;

namespace {

Duration get_bucket_start(std::size_t bucket_index) noexcept {
    return bucket_index == 0 ? min_sleep_duration : first_bucket_end * (1 << (bucket_index - 1));
}

}  // namespace

// Whether spinning after a sleep in `bucket` costs less than a final sleep and the spin after that.
bool StagedSleeper::can_skip_final_sleep(const OversleepEstimator& bucket) const noexcept {
    const OversleepEstimator& final_bucket = buckets_.front();
    if (remaining_final_sleep_retries_ > 0 || bucket.is_coarse()) return false;
    return bucket.is_calibrated() && final_bucket.is_calibrated() &&
           bucket.get_spread() <=
               final_bucket.get_spread() +
                   scale_duration(final_bucket.get_median(), final_sleep_cost_ratio);
}

// How long before the deadline a sleep in this bucket must request its wake-up.
Duration StagedSleeper::get_wake_margin(std::size_t bucket_index) const noexcept {
    const OversleepEstimator& bucket = buckets_[bucket_index];
    if (bucket_index == 0 || can_skip_final_sleep(bucket)) return bucket.get_margin();
    // A coarse timer's margin already covers its whole tick.
    const int margin_factor = bucket.is_coarse() ? 1 : intermediate_margin_factor;
    return std::max(final_sleep_duration, margin_factor * bucket.get_margin()) +
           buckets_.front().get_margin();
}

std::optional<StagedSleeper::Stage> StagedSleeper::plan_stage(Duration remaining) const noexcept {
    Duration bucket_end = Duration::max();
    for (std::size_t index = buckets_.size(); index-- > 0;) {
        const Duration duration = std::min(bucket_end, remaining - get_wake_margin(index));
        if (duration >= get_bucket_start(index))
            return Stage{index, duration, duration == bucket_end};
        bucket_end = get_bucket_start(index);
    }
    return {};
}

void StagedSleeper::record_stage(const Stage& stage, Duration oversleep) noexcept {
    if (oversleep < Duration{}) return;  // The sleep was interrupted.
    // A truncated sleep is also the next bucket's shortest. It calibrates that bucket, whose
    // default margin may fit no wait.
    std::size_t index = stage.bucket_index;
    if (stage.is_truncated && buckets_[index].is_calibrated() &&
        !buckets_[index + 1].is_calibrated())
        ++index;
    pending_sample_ = Sample{index, oversleep};
}

void StagedSleeper::flush_pending_sample(Time now) noexcept {
    if (!pending_sample_) return;
    buckets_[pending_sample_->bucket_index].add_sample(pending_sample_->oversleep, now);
    pending_sample_.reset();
}

// A bucket whose margin fits no wait gets no samples, so it cannot detect that the timer has
// recovered. A few short sleeps test for that. Returns false if the clock cancelled the wait.
bool StagedSleeper::probe_unused_buckets(Clock& clock, Time now) noexcept {
    if (now - last_probe_time_ < probe_interval_.get_value()) return true;
    const auto is_unused = [since = last_probe_time_](const OversleepEstimator& bucket) {
        return bucket.has_wide_margin() && bucket.get_last_sample_time() < since;
    };
    last_probe_time_ = now;

    bool has_wide_margin = false;
    Duration max_unused_margin{};
    for (const OversleepEstimator& bucket : buckets_) {
        has_wide_margin = has_wide_margin || bucket.has_wide_margin();
        if (is_unused(bucket)) max_unused_margin = std::max(max_unused_margin, bucket.get_margin());
    }
    if (has_wide_margin) {
        probe_interval_.increase();
    } else {
        probe_interval_.reset();
    }

    Duration max_oversleep{};
    const auto disproves = [&](Duration margin) {
        return timer_recovery_divisor * max_oversleep < margin;
    };
    for (int count = 0; count < timer_probe_sleep_count && disproves(max_unused_margin); ++count) {
        const Time wake_time = clock.now() + timer_probe_sleep_duration;
        if (!clock.sleep_until(wake_time)) return false;
        max_oversleep = std::max(max_oversleep, clock.now() - wake_time);
    }
    for (OversleepEstimator& bucket : buckets_) {
        if (is_unused(bucket) && disproves(bucket.get_margin())) bucket = {};
    }
    return true;
}

bool StagedSleeper::sleep_until_margin(Clock& clock, Time deadline) noexcept {
    Time now = clock.now();
    if (deadline - now < min_sleep_duration) return true;
    flush_pending_sample(now);
    if (!probe_unused_buckets(clock, now)) return false;
    if (now - buckets_.front().get_last_sample_time() >= final_sleep_retry_interval) {
        remaining_final_sleep_retries_ = final_sleep_retry_count;
    } else if (remaining_final_sleep_retries_ > 0) {
        --remaining_final_sleep_retries_;
    }

    now = clock.now();
    while (const std::optional<Stage> stage = plan_stage(deadline - now)) {
        flush_pending_sample(now);
        const Time wake_time = now + stage->duration;
        // Also when a final sleep follows, or the bucket could never show that it needs none.
        if (stage->duration >= first_bucket_end) clock.rouse_core_at(wake_time - prewake_lead_time);
        if (!clock.sleep_until(wake_time)) return false;
        now = clock.now();
        record_stage(*stage, now - wake_time);
    }
    return true;
}

bool StagedSleeper::sleep_once(Clock& clock, Time deadline) noexcept {
    const Time now = clock.now();
    flush_pending_sample(now);
    for (const OversleepEstimator& bucket : buckets_) {
        if (bucket.is_coarse()) return sleep_until_margin(clock, deadline);
    }
    std::size_t index = buckets_.size() - 1;
    while (index > 0 && deadline - now < get_bucket_start(index)) --index;
    const Time wake_time = deadline - buckets_[index].get_median();
    if (wake_time - now < min_sleep_duration) return true;
    if (!sleep_until_retrying(clock, wake_time)) return false;
    pending_sample_ = Sample{index, clock.now() - wake_time};
    return true;
}

}  // namespace pacing
