#include "display_lock.hpp"

#include <algorithm>
#include <utility>

#include "refresh_math.hpp"
#include "swap_interval.hpp"

namespace pacing {

using namespace tunables;

void DisplayLock::set_display(const Display& display) noexcept {
    const bool is_valid =
        display.refresh_hz >= min_refresh_hz && display.refresh_hz <= max_refresh_hz;
    const Display previous = std::exchange(display_, is_valid ? display : Display{});
    if (!display_.refresh) release();
    if (is_valid && (display.vsync != previous.vsync ||
                     !is_same_rate(previous.refresh_hz, display.refresh_hz, video_mode_tolerance)))
        reset();
}

void DisplayLock::reset() noexcept {
    margin_estimator_ =
        PresentMarginEstimator{display_.refresh_hz > 0 ? get_grid().period() : Duration{}};
    spare_buffer_count_ = 0;
    release();
}

int DisplayLock::get_swap_interval(double fps) const noexcept {
    if (display_.refresh_hz == 0) return 0;
    const double refreshes = fps == 0 ? 1 : std::max(display_.refresh_hz / fps, 1.0);
    return is_integer_swap_interval(refreshes) ? static_cast<int>(std::lround(refreshes)) : 0;
}

Duration DisplayLock::get_composition_delay() const noexcept {
    return display_.composition_refresh_count > 0
               ? display_.composition_refresh_count * get_grid().period()
               : Duration{};
}

// Under a compositor nothing tears, and a swap near a refresh could land on either side of it.
Duration DisplayLock::get_unsynchronized_margin() const noexcept {
    return display_.composition_refresh_count > 0 ? get_grid().period() / 2
                                                  : tearing_present_margin;
}

// Each frame gets the refresh one swap interval after its predecessor's, unless a typical frame
// cannot reach it. A start time in the past starts the frame at once, as plain vsync does.
DisplayLock::Plan DisplayLock::plan_frame(const Request& request) noexcept {
    const Grid grid = get_grid();
    const Duration margin =
        display_.vsync ? margin_estimator_.get_margin() : get_unsynchronized_margin();
    const Duration interval = request.swap_interval * grid.period();
    const bool is_first_frame = state_ == State::released;
    // The first frame continues plain vsync, and its outcome shows how full the queue is.
    const bool starts_at_once = is_first_frame && display_.vsync;
    const Time next_display_time =
        !is_first_frame  ? grid.nearest(get_newest_frame().display_time + interval)
        : starts_at_once ? grid.first_after(request.typical_ready_time + margin - grid.period())
                         : grid.first_after(request.now + request.upper_bound + margin);
    const Time display_time =
        std::max(next_display_time, grid.first_after(request.typical_ready_time));
    // The first plans guess the depth of the queue. Correcting that is not an animation step.
    if (is_first_frame ||
        (state_ == State::engaging && newest_frame_ - first_frame_ < max_pipeline_depth))
        animation_time_ = display_time - interval;
    // With vsync, a frame that is faster than typical may still reach the refresh that was skipped.
    const Time deadline = display_.vsync ? next_display_time : display_time;
    const bool fills_queue = display_.needs_blocking_swaps && request.swap_interval == 1;
    return {starts_at_once || fills_queue ? request.now : deadline - margin - request.upper_bound,
            display_time, advance_animation(display_time, request.swap_interval),
            request.swap_interval, display_time > next_display_time};
}

// A step is never shorter than the swap interval. If a frame was displayed earlier than planned,
// the animation stays ahead until the next repeated frame cancels the difference.
Duration DisplayLock::advance_animation(Time display_time, int swap_interval) noexcept {
    const Grid grid = get_grid();
    const double refresh_count = std::max<double>(
        std::round(grid.periods_in(display_time - animation_time_)), swap_interval);
    const Duration delta = from_seconds(refresh_count * grid.period_s);
    animation_time_ = grid.nearest(
        std::min(animation_time_ + delta, display_time + max_pipeline_depth * grid.period()));
    return delta;
}

Time DisplayLock::get_swap_time(const Plan& plan, Time min_ready_time,
                                Duration serial_time) const noexcept {
    if (!display_.vsync) return plan.display_time - get_unsynchronized_margin();
    // The driver holds an early frame, but only until the next free refresh.
    if (plan.swap_interval == 1) return Time::min();
    const Duration period = get_grid().period();
    const Duration margin = margin_estimator_.get_margin();
    // The margin may exceed what the display needs, so this keeps clear of the previous refresh.
    const Time earliest_ready_time = plan.display_time - margin - period +
                                     std::min(period / 2, margin / 2 + early_present_guard);
    // Holding the swap delays the next frame's CPU work, so the GPU holds the frame where it can.
    // A frame that the hold makes late is held again, so the stages would never overlap.
    const bool delays_next_frame = earliest_ready_time + serial_time + margin >
                                   plan.display_time + plan.swap_interval * period;
    return min_ready_time >= earliest_ready_time || delays_next_frame ? Time::min()
                                                                      : earliest_ready_time;
}

std::optional<Time> DisplayLock::get_back_buffer_release_time() const noexcept {
    const QueuedFrame* const queued = frames_.find(newest_frame_ - spare_buffer_count_);
    return queued != nullptr ? std::optional{queued->display_time} : std::nullopt;
}

Time DisplayLock::record_swap(std::uint64_t frame, const Plan& plan, Time swap_time,
                              bool expects_gpu_timing) noexcept {
    const Grid grid = get_grid();
    const bool missed_refresh = display_.vsync && swap_time > plan.display_time;
    const Time display_time = missed_refresh ? grid.first_after(swap_time) : plan.display_time;
    // A frame that skipped a refresh may still reach it. Assuming so until its GPU time or outcome
    // says otherwise never delays the next frame.
    const bool is_fifo = state_ == State::locked && display_.vsync && plan.swap_interval == 1;
    const Time earliest_time =
        is_fifo ? get_next_free_refresh(grid, swap_time, get_newest_frame().display_time)
                : display_time;
    if (state_ == State::released) {
        state_ = State::engaging;
        first_frame_ = frame;
    }
    newest_frame_ = frame;
    swap_interval_ = plan.swap_interval;
    frames_.insert(frame,
                   {swap_time, swap_time,
                    plan.skips_refresh ? std::min(earliest_time, display_time) : display_time,
                    !expects_gpu_timing});
    return display_time;
}

DisplayLock::QueuedFrame* DisplayLock::find_frame(std::uint64_t frame) noexcept {
    const bool is_tracked = state_ != State::released && display_.vsync && frame >= first_frame_;
    return is_tracked ? frames_.find(frame) : nullptr;
}

void DisplayLock::record_gpu_end(std::uint64_t frame, Time end_time) noexcept {
    QueuedFrame* const queued = find_frame(frame);
    if (queued == nullptr) return;
    queued->ready_time = std::max(queued->ready_time, end_time);
    queued->is_ready_time_final = true;
    if (queued->ready_time > queued->display_time)
        reschedule_queue(frame, get_grid().first_after(queued->ready_time));
}

void DisplayLock::record_outcome(const Outcome& outcome) noexcept {
    const Time previous_display_time = last_display_time_;
    last_display_time_ = outcome.shown.value_or(last_display_time_);
    const QueuedFrame* const queued = find_frame(outcome.frame);
    if (queued == nullptr) return;
    const Grid grid = get_grid();
    const double refresh_error =
        outcome.shown ? std::round(grid.periods_in(*outcome.shown - queued->display_time)) : 1;
    const bool waited_in_queue =
        outcome.shown && grid.periods_in(*outcome.shown - previous_display_time) < 1.5;
    if (refresh_error <= 0) {
        margin_estimator_.record_hit(*outcome.shown - queued->ready_time, queued->ready_time);
    } else if (state_ == State::locked && !waited_in_queue && queued->is_ready_time_final) {
        margin_estimator_.record_miss(queued->display_time - queued->ready_time,
                                      queued->ready_time);
    }
    if (!outcome.shown) return;
    // A frame that was swapped while n earlier ones waited for the display proves n spare buffers.
    while (const QueuedFrame* const later = find_frame(outcome.frame + spare_buffer_count_ + 1)) {
        if (later->swap_time + slack_tolerance > *outcome.shown) break;
        ++spare_buffer_count_;
    }
    // Moving the plan up after a frame that was not held would exceed the target rate.
    const bool keeps_plan = refresh_error < 0 && swap_interval_ > 1 && state_ == State::locked;
    if (refresh_error != 0 && !keeps_plan) reschedule_queue(outcome.frame, *outcome.shown);
    if (std::exchange(state_, State::locked) == State::engaging)
        animation_time_ = get_newest_frame().display_time;
}

// Moves `frame` to `display_time`, and the frames behind it in FIFO order. Planning the next frame
// after them drains the queue.
void DisplayLock::reschedule_queue(std::uint64_t frame, Time display_time) noexcept {
    const Grid grid = get_grid();
    const Time planned_time = std::exchange(find_frame(frame)->display_time, display_time);
    const Duration advance = std::max(planned_time - display_time, Duration{});
    while (QueuedFrame* const queued = find_frame(++frame)) {
        display_time = std::max(queued->display_time - advance,
                                get_next_free_refresh(grid, queued->ready_time, display_time));
        queued->display_time = display_time;
    }
}

}  // namespace pacing
