#include "late_frame_counter.hpp"

#include <utility>

#include "scale_duration.hpp"

namespace pacing {

using namespace tunables;

void LateFrameCounter::set_rule(Rule rule, Duration interval, Duration refresh_period) noexcept {
    // Frames that are in flight belong to the previous rate.
    const bool has_new_rate = std::chrono::abs(interval - interval_) > interval / 100;
    if (rule != rule_ || has_new_rate) last_estimate_.reset();
    if (has_new_rate) last_outcome_.reset();
    rule_ = rule;
    interval_ = interval;
    refresh_period_ = refresh_period;
}

bool LateFrameCounter::add_late_frame(bool is_late) noexcept {
    if (is_late) pending_late_count_ = std::min(pending_late_count_ + 1, max_pending_late_count);
    return is_late;
}

bool LateFrameCounter::take_late_frame() noexcept {
    return std::exchange(pending_late_count_, std::max(pending_late_count_ - 1, 0)) > 0;
}

bool LateFrameCounter::record_release(bool missed_deadline) noexcept {
    return add_late_frame(rule_ == Rule::deadline && missed_deadline);
}

bool LateFrameCounter::record_outcome(const Outcome& outcome) noexcept {
    if (rule_ == Rule::deadline) return false;
    return add_late_frame(!outcome.shown || is_late(last_outcome_, {outcome.frame, *outcome.shown},
                                                    rule_ != Rule::repeat));
}

bool LateFrameCounter::record_estimate(std::uint64_t frame, Time display_time) noexcept {
    const bool expects_outcome =
        last_outcome_ && frame - last_outcome_->frame < max_frames_in_flight;
    if (rule_ == Rule::deadline || expects_outcome) return false;
    return add_late_frame(is_late(last_estimate_, {frame, display_time}, rule_ == Rule::stutter));
}

bool LateFrameCounter::is_late(std::optional<DisplayedFrame>& previous, DisplayedFrame current,
                               bool counts_stutters) noexcept {
    const std::optional<DisplayedFrame> before = std::exchange(previous, current);
    if (!before || before->frame + 1 != current.frame) return false;
    const Duration display_interval = current.display_time - before->display_time;
    if (counts_stutters) {
        display_intervals_.add(display_interval);
        return display_interval >
               scale_duration(std::max(interval_, display_intervals_.get_median()),
                              late_interval_ratio);
    }
    // Swap times that stand in for display times are off the grid: a swap queue turns a delay that
    // accumulates over several frames into one repeat. The tolerance covers a rounded refresh rate.
    const Duration delay =
        display_interval - scale_duration(interval_, 1 + divisor_tolerance_above);
    accumulated_delay_ = std::max(accumulated_delay_ + delay, -refresh_period_ / 2);
    if (accumulated_delay_ < scale_duration(refresh_period_, repeat_delay_fraction)) return false;
    accumulated_delay_ = std::min(accumulated_delay_ - refresh_period_, 0ns);
    return true;
}

}  // namespace pacing
