#include "frame_planner.hpp"

#include <utility>

#include "refresh_math.hpp"
#include "scale_duration.hpp"

namespace pacing {

using namespace tunables;

FramePlanner::FramePlanner(double fps, const Options& options) noexcept
    : options_{options}, target_fps_{fps}, schedule_{fps} {
    predictor_.set_miss_rate(options_.target_miss_rate);
}

void FramePlanner::set_options(const Options& options) noexcept {
    if (!options.automatic_rate || options.deadlines != options_.deadlines) rate_selector_ = {};
    options_ = options;
    predictor_.set_miss_rate(options_.target_miss_rate);
    schedule_.set_fps(schedule_.get_fps());
}

void FramePlanner::set_display(const Display& display) noexcept {
    if (display.variable_refresh != lock_.get_display().variable_refresh) rate_selector_ = {};
    lock_.set_display(display);
}

void FramePlanner::clear_predictions() noexcept {
    is_frame_open_ = false;
    predictor_ = {};
    predictor_.set_miss_rate(options_.target_miss_rate);
    rate_selector_ = {};
    overlap_policy_ = {};
}

void FramePlanner::reset() noexcept {
    schedule_.reset();
    last_tick_time_.reset();
    last_swap_time_.reset();
    lock_.reset();
    late_frame_counter_ = {};
    pacing_ = Pacing::timer;
    clear_predictions();
}

bool FramePlanner::is_capped() const noexcept {
    return schedule_.get_fps() > 0 && get_mode().deadline != DeadlineRule::none;
}

bool FramePlanner::has_variable_refresh_cap() const noexcept {
    return options_.deadlines == Deadlines::variable_refresh ||
           (options_.automatic_rate && lock_.get_display().variable_refresh);
}

bool FramePlanner::is_limited_by_vsync() const noexcept {
    return lock_.get_display().vsync &&
           (!is_capped() || lock_.get_swap_interval(schedule_.get_fps()) == 1);
}

Time FramePlanner::get_deadline(Time now) const noexcept {
    using std::chrono::floor;
    using std::chrono::milliseconds;
    if (!schedule_.has_started() || !is_capped()) return now;
    if (get_mode().deadline != DeadlineRule::whole_milliseconds)
        return schedule_.get_next_deadline();
    // Both truncations are the classic fault: 1000 / 60 is 16, not 16.67.
    const milliseconds period{static_cast<milliseconds::rep>(1000 / schedule_.get_fps())};
    return now + period -
           (floor<milliseconds>(now) - floor<milliseconds>(schedule_.get_last_release_time()));
}

LockStatus FramePlanner::find_lock_status(int swap_interval) const noexcept {
    const Display& display = lock_.get_display();
    if (!get_mode().locks_to_display) return LockStatus::unsupported_mode;
    if (options_.deadlines != Deadlines::absolute) return LockStatus::unsupported_deadlines;
    if (display.refresh_hz == 0) return LockStatus::no_refresh_rate;
    // At its maximum rate, a variable-refresh display has a grid like any other.
    if (display.variable_refresh && (swap_interval != 1 || !display.refresh || !display.vsync))
        return LockStatus::variable_refresh;
    if (!display.vsync && refresh_divisor_ == 0) return LockStatus::vsync_off;
    if (swap_interval == 0) return LockStatus::not_a_refresh_divisor;
    if (!display.refresh) return LockStatus::no_refresh_phase;
    const double max_load = display.vsync                        ? 1
                            : lock_status_ == LockStatus::locked ? max_load_while_holding_phase
                                                                 : max_load_to_hold_phase;
    const Duration load = predictor_.get_typical_load().get_bottleneck_time();
    return lock_.get_grid().periods_in(load) > max_load * swap_interval ? LockStatus::overloaded
                                                                        : LockStatus::locked;
}

void FramePlanner::update_target(Time now) noexcept {
    const double refresh_hz = lock_.get_display().refresh_hz;
    const bool is_variable = has_variable_refresh_cap();
    int divisor = refresh_hz > 0 ? std::max(options_.refresh_divisor, 0) : 0;
    if (options_.automatic_rate && !is_variable && refresh_hz > 0 && divisor == 0) {
        divisor = lock_.get_swap_interval(target_fps_);
        if (divisor == 0) divisor = static_cast<int>(std::ceil(refresh_hz / target_fps_));
    }
    double fps = divisor > 0 ? refresh_hz / divisor : target_fps_;
    if (options_.automatic_rate && is_variable &&
        (fps == 0 || lock_.get_display().variable_refresh)) {
        const double max_fps_in_range = std::max(variable_refresh_cap(refresh_hz), 0.0);
        fps = fps > 0 ? std::min(fps, max_fps_in_range) : max_fps_in_range;
        divisor = 0;
    }

    if (options_.automatic_rate && (is_variable ? fps > 0 : divisor > 0)) {
        const RateSelector::Steps steps{from_seconds(1 / fps),
                                        is_variable ? 0ns : from_seconds(1 / refresh_hz)};
        if (rate_selector_.update_step(steps, now)) predictor_.clear_peaks();
        if (const int step = rate_selector_.get_step(); step > 0) {
            divisor = is_variable ? 0 : divisor + step;
            fps = is_variable ? 1 / to_seconds(RateSelector::get_interval(steps, step))
                              : refresh_hz / divisor;
        }
    }
    refresh_divisor_ = divisor;
    // A refresh rate that has only been measured again does not restart the grid.
    if (!is_same_rate(fps, schedule_.get_fps(), divisor > 0 ? rate_measurement_tolerance : 0))
        schedule_.set_fps(fps);
}

// `swap_interval` is 0 unless vsync sets the pace.
void FramePlanner::update_late_rule(int swap_interval) noexcept {
    using Rule = LateFrameCounter::Rule;
    const Display& display = lock_.get_display();
    const Duration period = display.vsync ? lock_.get_grid().period() : 0ns;
    const bool is_variable =
        display.variable_refresh || (display.vsync && has_variable_refresh_cap());
    const Rule rule = is_variable          ? Rule::stutter
                      : swap_interval == 0 ? Rule::deadline
                      : display.refresh    ? Rule::repeat
                                           : Rule::no_grid;
    late_frame_counter_.set_rule(
        rule, swap_interval > 0 ? swap_interval * period : schedule_.get_period(), period);
}

// Returns `now` unless the next frame's commands would wait in the GPU's queue.
Time FramePlanner::plan_gpu_queue_start(Time now) noexcept {
    // Behind vsync the queue is what absorbs slow frames, and the GPU may be waiting for a buffer.
    if (get_mode().deadline != DeadlineRule::from_options || is_limited_by_vsync()) return now;
    const auto start_time = predictor_.predict_gpu_bound_start_time();
    submission_.predicted_gpu_bound_start_time = start_time;
    if (!start_time) return now;
    const Duration max_wait = max_pipeline_depth * predictor_.get_typical_load().gpu_time;
    return std::clamp(*start_time - predictor_.get_gpu_queue_margin(), now, now + max_wait);
}

FramePlanner::WaitPlan FramePlanner::plan_release(Time now) noexcept {
    // A plain cap has no use for the samples.
    if (options_.automatic_rate || has_reported_gpu_timing_) submit_frame(now);
    submission_ = {};
    update_target(now);
    lock_.release();
    lock_status_ = LockStatus::no_frame_pair;
    pacing_ = Pacing::timer;
    predictor_.set_interval({}, false);
    update_late_rule(is_limited_by_vsync() ? 1 : 0);
    deadline_ = get_deadline(now);
    const Time start_time = plan_gpu_queue_start(now);
    return start_time > std::max(deadline_, now) ? WaitPlan{start_time, false}
                                                 : WaitPlan{deadline_};
}

Tick FramePlanner::record_release(Wait wait) noexcept {
    record_timer_release(wait);
    open_frame(wait.ended);
    return make_tick(wait.ended, wait);
}

void FramePlanner::record_timer_release(Wait& wait) noexcept {
    if (is_capped()) {
        wait.missed = std::max(wait.began, wait.deadline) > deadline_;
        wait.deadline = deadline_;
        count_late_frame(late_frame_counter_.record_release(
            wait.ended - deadline_ > scale_duration(schedule_.get_period(), late_period_fraction)));
    }
    count_late_frame(late_frame_counter_.record_estimate(frame_, wait.ended));
    const bool has_grid = is_capped() && get_mode().deadline == DeadlineRule::from_options;
    schedule_.record_release(wait, !has_grid                    ? Deadlines::relative
                                   : has_variable_refresh_cap() ? Deadlines::variable_refresh
                                                                : options_.deadlines);
}

FramePlanner::WaitPlan FramePlanner::plan_start(Time now) noexcept {
    submission_ = {};
    submission_.overhead = measure_overhead(now);
    update_target(now);
    const bool has_vsync = lock_.get_display().vsync;
    const int swap_interval = lock_.get_swap_interval(schedule_.get_fps());
    lock_status_ = find_lock_status(swap_interval);
    // With vsync an overloaded loop stays on the lock's plan, which then starts frames at once.
    if (lock_status_ == LockStatus::locked ||
        (lock_status_ == LockStatus::overloaded && has_vsync)) {
        pacing_ = Pacing::display_lock;
        update_late_rule(has_vsync ? swap_interval : 0);
        lock_plan_ = plan_locked_frame(now, swap_interval);
        return {lock_plan_.start_time, false};
    }
    lock_.release();
    update_late_rule(is_limited_by_vsync() ? 1 : 0);
    const bool has_no_grid = lock_status_ == LockStatus::no_refresh_phase ||
                             lock_status_ == LockStatus::variable_refresh;
    pacing_ = has_no_grid && is_limited_by_vsync() ? Pacing::vsync : Pacing::timer;
    if (pacing_ == Pacing::vsync) {
        predictor_.set_interval(lock_.get_grid().period(), true);
        return {now, false};
    }
    predictor_.set_interval(schedule_.get_period(), false);
    const bool waits_at_start = get_mode().wait_point != WaitPoint::before_swap;
    deadline_ = waits_at_start ? get_deadline(now) : now;
    return {std::max(deadline_ - predictor_.get_upper_bound(), plan_gpu_queue_start(now)), false};
}

DisplayLock::Plan FramePlanner::plan_locked_frame(Time now, int swap_interval) noexcept {
    const bool has_vsync = lock_.get_display().vsync;
    predictor_.set_interval(swap_interval * lock_.get_grid().period(), has_vsync);
    const FrameLoad& load = predictor_.get_typical_load();
    Time ready_time = now + load.cpu_time;
    if (has_vsync) {
        ready_time =
            std::max(ready_time, predictor_.predict_gpu_idle_time().value_or(now)) + load.gpu_time;
    }
    return lock_.plan_frame({now, swap_interval, ready_time, predictor_.get_upper_bound()});
}

Tick FramePlanner::record_start(const Wait& wait) noexcept {
    if (wait.cancelled) {
        is_frame_open_ = false;
        pacing_ = Pacing::timer;
        schedule_.reset();
        lock_.release();
        return make_tick(wait.ended, wait);
    }
    // Oversleep counts as CPU time, so that the prediction allows for it.
    open_frame(std::clamp(wait.deadline, wait.began, wait.ended));
    if (pacing_ != Pacing::display_lock)
        return make_tick(pacing_ == Pacing::timer ? std::max(deadline_, wait.ended) : wait.ended,
                         wait);
    // If the lock is released, the next delta runs from when this frame started.
    last_tick_time_ = lock_plan_.swap_interval == 1 && lock_.get_display().vsync
                          ? wait.ended
                          : lock_plan_.display_time;
    return {lock_plan_.delta, wait, late_frame_counter_.take_late_frame(), ++frame_,
            lock_plan_.display_time + lock_.get_composition_delay()};
}

FramePlanner::WaitPlan FramePlanner::plan_swap(Time now) noexcept {
    submit_frame(now);
    // set_display() may have taken the refresh grid away since the frame began.
    if (pacing_ == Pacing::display_lock && !lock_.get_display().refresh) pacing_ = Pacing::vsync;
    if (pacing_ == Pacing::display_lock)
        return {
            std::max(now, lock_.get_swap_time(lock_plan_, now + predictor_.get_min_gpu_time(),
                                              predictor_.get_typical_load().get_serial_time()))};
    if (pacing_ == Pacing::vsync) return {now};
    // The first frame had no deadline, so the next delta runs from its end.
    if (!schedule_.has_started()) last_tick_time_ = now;
    deadline_ = get_deadline(now);
    return {deadline_};
}

Wait FramePlanner::record_swap(Wait wait) noexcept {
    last_swap_time_ = wait.ended;
    const Pacing pacing = std::exchange(pacing_, Pacing::timer);
    if (pacing == Pacing::timer) {
        record_timer_release(wait);
        // This frame's delta ran up to its deadline, which it has not waited for.
        if (wait.cancelled) last_tick_time_ = wait.ended;
        return wait;
    }
    Time display_time = wait.ended;
    if (pacing == Pacing::display_lock) {
        wait.deadline =
            lock_.get_display().vsync ? lock_plan_.display_time : lock_.get_swap_time(lock_plan_);
        wait.missed = wait.began > wait.deadline;
        display_time =
            lock_.record_swap(frame_, lock_plan_, wait.ended, predictor_.expects_gpu_timing());
        count_late_frame(late_frame_counter_.record_release(wait.ended > lock_plan_.display_time));
    }
    count_late_frame(late_frame_counter_.record_estimate(frame_, display_time));
    // The timer can take over from here.
    schedule_.record_release(wait, Deadlines::relative);
    return wait;
}

Tick FramePlanner::make_tick(Time time, const Wait& wait) noexcept {
    const Duration delta =
        last_tick_time_ ? std::max(time - *last_tick_time_, 0ns) : schedule_.get_period();
    last_tick_time_ = std::max(time, last_tick_time_.value_or(time));
    return {delta, wait, late_frame_counter_.take_late_frame(), ++frame_, {}};
}

void FramePlanner::open_frame(Time start_time) noexcept {
    submission_.start_time = start_time;
    is_frame_open_ = true;
}

void FramePlanner::submit_frame(Time submit_time) noexcept {
    const bool is_blocked_time_reported = std::exchange(is_blocked_time_reported_, false);
    if (!std::exchange(is_frame_open_, false)) return;
    submission_.submit_time = std::max(submit_time, submission_.start_time);
    if (!is_blocked_time_reported && lock_.get_display().vsync) bound_blocked_time(submission_);
    record_load(predictor_.record_submission(frame_, submission_));
}

// Some drivers block the frame's first draw until a refresh releases the back buffer. Such a wait
// is likely if the frame started earlier than it needed to, or if it ended directly after one.
void FramePlanner::bound_blocked_time(Submission& submission) const noexcept {
    if (pacing_ == Pacing::timer && !is_limited_by_vsync()) return;
    const bool is_locked =
        pacing_ == Pacing::display_lock && lock_.get_state() == DisplayLock::State::locked;
    submission.started_just_in_time = is_locked && !lock_.get_margin_estimator().is_descending() &&
                                      !lock_.get_display().needs_blocking_swaps;
    if (!is_locked) {
        // Only a program that reports GPU timings lets its frames overlap.
        if (predictor_.expects_gpu_timing())
            submission.max_unreported_blocked_time = submission.submit_time - submission.start_time;
        return;
    }
    submission.deadline = lock_plan_.display_time;
    const Grid grid = lock_.get_grid();
    const Time last_refresh_time =
        grid.first_after(submission.submit_time + slack_tolerance / 4) - grid.period();
    const Time release_time = lock_.get_back_buffer_release_time().value_or(Time{});
    if (submission.submit_time - last_refresh_time < buffer_release_wake_time ||
        (!submission.started_just_in_time && release_time > submission.start_time))
        submission.max_unreported_blocked_time = last_refresh_time - submission.start_time;
}

// The time since the last end_frame(), or 0 if it may include a wait for vsync.
Duration FramePlanner::measure_overhead(Time now) const noexcept {
    const Display& display = lock_.get_display();
    if (!last_swap_time_) return {};
    const bool may_have_blocked =
        display.vsync && (!display.refresh || lock_.get_grid().first_after(*last_swap_time_) <
                                                  now + buffer_release_wake_time);
    return may_have_blocked ? 0ns : now - *last_swap_time_;
}

void FramePlanner::record_load(const std::optional<FrameLoad>& load) noexcept {
    if (!load) return;
    if (options_.automatic_rate) rate_selector_.record_load(*load);
    if (!lock_.get_display().vsync) return;
    // A serial frame starts at a refresh, so it has only the whole refreshes of its interval.
    const Grid grid = lock_.get_grid();
    const double refresh_count = std::max(
        std::floor(grid.periods_in(schedule_.get_period()) * (1 + divisor_tolerance_above)), 1.0);
    const bool is_locked = lock_.get_state() != DisplayLock::State::released;
    const Duration serial_time = (is_locked ? predictor_.get_peak() : load->get_serial_time()) +
                                 lock_.get_margin_estimator().get_min_margin();
    overlap_policy_.record_frame(grid.periods_in(serial_time) <= refresh_count,
                                 is_locked && predictor_.expects_gpu_timing(),
                                 submission_.start_time);
}

void FramePlanner::count_late_frame(bool is_late) noexcept {
    if (is_late && options_.automatic_rate) rate_selector_.record_late_frame();
}

void FramePlanner::record_outcome(const Outcome& outcome) noexcept {
    Outcome at_compositor = outcome;
    if (at_compositor.shown) *at_compositor.shown -= lock_.get_composition_delay();
    lock_.record_outcome(at_compositor);
    count_late_frame(late_frame_counter_.record_outcome(outcome));
}

void FramePlanner::record_gpu_timing(const GpuTiming& timing) noexcept {
    // A loop that calls wait() has no end_frame() to mark the submission.
    if (timing.frame == frame_) submit_frame(timing.submit_time);
    has_reported_gpu_timing_ = true;
    lock_.record_gpu_end(timing.frame, timing.end_time);
    record_load(predictor_.record_gpu_timing(timing));
}

void FramePlanner::record_back_buffer_wait(Duration duration) noexcept {
    is_blocked_time_reported_ = true;
    if (is_frame_open_) submission_.blocked_time += std::max(duration, 0ns);
}

Status FramePlanner::get_status() const noexcept {
    const FrameLoad& load = predictor_.get_typical_load();
    return {lock_status_,  is_capped() ? schedule_.get_fps() : 0, refresh_divisor_, load.cpu_time,
            load.gpu_time, overlap_policy_.needs_overlap()};
}

}  // namespace pacing
