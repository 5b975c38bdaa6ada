#include "presenter_core.hpp"

#include <cstdlib>
#include <utility>

namespace display {

PresenterCore::PresenterCore(pacing::Clock& clock, const GlContext& context,
                             std::unique_ptr<Platform> platform)
    : clock_{clock}, gl_{context}, gpu_timer_{context, clock}, platform_{std::move(platform)} {
    poll_monitor();
}

void PresenterCore::poll_monitor() noexcept {
    monitor_poll_time_ = clock_.now();
    platform_->poll_monitor(tracker_);
}

void PresenterCore::poll_gpu() noexcept {
    while (const auto frame = gpu_timer_.poll_frame()) {
        tracker_.report_gpu_end(frame->timing.frame, frame->timing.end_time);
        gpu_frames_.push(*frame);
    }
}

// A frame's GPU time comes first, since its outcome depends on it.
void PresenterCore::poll_feedback() noexcept {
    poll_gpu();
    platform_->poll_feedback(tracker_);
    feedback_poll_time_ = clock_.now();
}

void PresenterCore::set_swap_interval(int interval) noexcept {
    platform_->set_swap_interval(interval);
    tracker_.set_vsync_requested(interval != 0, std::abs(interval));
}

Duration PresenterCore::sleep_before(DriverCall call) noexcept {
    const Time start_time = clock_.now();
    const auto wake_time = wait_planner_.get_wake_time(call);
    if (wake_time <= start_time) return {};
    sleeper_.sleep_until_margin(clock_, wake_time.value_or(start_time));
    return clock_.now() - start_time;
}

template <typename Function>
void PresenterCore::call_driver(DriverCall call, const Function& function) noexcept {
    const Time start_time = clock_.now();
    if (!wait_planner_.expects_wait(start_time)) return function();
    const auto cpu_time_before = clock_.cpu_time();
    function();
    auto cpu_time = clock_.cpu_time();
    if (cpu_time && cpu_time_before) *cpu_time -= *cpu_time_before;
    wait_planner_.record_call(call, start_time, clock_.now(), cpu_time);
}

void PresenterCore::touch_back_buffer() noexcept {
    sleep_before(DriverCall::draw);
    call_driver(DriverCall::draw, [this] { gl_.touch_back_buffer(); });
}

Duration PresenterCore::acquire_back_buffer() noexcept {
    const Time start_time = clock_.now();
    touch_back_buffer();
    const Time end_time = clock_.now();
    if (tracker_.get_source() != pacing::Source::measured) poll_gpu();
    tracker_.record_back_buffer_wait(start_time, end_time);
    has_acquired_back_buffer_ = true;
    return end_time - start_time;
}

void PresenterCore::end_drawing(std::uint64_t frame) noexcept {
    submission_ = gpu_timer_.mark_end(frame) ? Submission::timed : Submission::untimed;
    gl_.flush();
}

SwapWait PresenterCore::choose_swap_wait(bool needs_overlap) const noexcept {
    if (!platform_->can_wait_for_back_buffer()) return SwapWait::none;
    const SwapWait wait = tracker_.choose_swap_wait(needs_overlap, has_acquired_back_buffer_);
    // glFinish() adds nothing once the driver has been seen to block the CPU, and the GPU is timed.
    const bool blocks_cpu =
        wait_planner_.get_blocking_call().value_or(DriverCall::finish) != DriverCall::finish;
    return wait == SwapWait::finish && blocks_cpu && has_gpu_timing() ? SwapWait::back_buffer
                                                                      : wait;
}

void PresenterCore::finish_untimed_frame(bool needs_overlap) noexcept {
    if (submission_ == Submission::untimed && choose_swap_wait(needs_overlap) == SwapWait::finish)
        gl_.finish();
}

bool PresenterCore::swap_buffers(std::uint64_t frame, bool needs_overlap) noexcept {
    const SwapWait wait = choose_swap_wait(needs_overlap);
    // The estimator takes any wait in the swap for vsync, so the wait for the GPU comes before it.
    if (wait == SwapWait::finish) gl_.finish();
    if (wait == SwapWait::finish && !has_gpu_timing()) tracker_.report_gpu_end(frame, clock_.now());
    swap_and_wait(frame, wait);
    return wait != SwapWait::none;
}

void PresenterCore::swap_serially(std::uint64_t frame) noexcept {
    swap_and_wait(frame, platform_->can_wait_for_back_buffer() ? SwapWait::finish : SwapWait::none);
}

void PresenterCore::swap_and_wait(std::uint64_t frame, SwapWait wait) noexcept {
    // Otherwise a stall of the loop would be mistaken for a feedback timeout.
    if (clock_.now() - swap_end_time_ > tunables::loop_stall_threshold) poll_feedback();
    const bool awaits_gpu_end = std::exchange(submission_, Submission::none) == Submission::timed;
    if (const auto drain_end_time = tracker_.take_drain_end_time()) {
        pacing::sleep_until_retrying(clock_, *drain_end_time);
        if (platform_->can_wait_for_back_buffer()) wait = std::max(wait, SwapWait::back_buffer);
    }
    wait_planner_.set_prediction(tracker_.predict_release(clock_.now()));
    const Duration sleep_time = sleep_before(DriverCall::swap);
    const std::uint64_t swap_id =
        tracker_.begin_swap(frame, clock_.now(), awaits_gpu_end, sleep_time);
    const Time start_time = clock_.now();
    call_driver(DriverCall::swap, [&] { platform_->swap_buffers(swap_id); });
    if (sleep_time == Duration{}) wait_planner_.record_swap_duration(clock_.now() - start_time);
    if (wait != SwapWait::none) touch_back_buffer();
    if (wait == SwapWait::finish) {
        sleep_before(DriverCall::finish);
        call_driver(DriverCall::finish, [this] { gl_.finish(); });
    }
    swap_end_time_ = clock_.now();
    // Without feedback, the swap's duration is evidence of vsync, apart from any GPU time.
    if (tracker_.get_source() != pacing::Source::measured) poll_gpu();
    const bool acquires_later = std::exchange(has_acquired_back_buffer_, false);
    tracker_.end_swap(swap_end_time_,
                      wait != SwapWait::none || !platform_->can_wait_for_back_buffer()
                          ? BackBufferState::acquired
                      : acquires_later ? BackBufferState::acquired_later
                                       : BackBufferState::unknown);
    // take_outcome() polls the feedback, so that polling is not timed as part of the swap.
    feedback_poll_time_ = {};
}

bool PresenterCore::is_hidden() noexcept {
    if (!platform_->is_hidden()) return false;
    tracker_.discard_pending_swaps();
    return true;
}

std::optional<GpuFrame> PresenterCore::take_gpu_frame() noexcept {
    if (gpu_frames_.empty()) poll_gpu();
    return take_queued_gpu_frame();
}

std::optional<GpuFrame> PresenterCore::take_queued_gpu_frame() noexcept {
    if (gpu_frames_.empty()) return {};
    return gpu_frames_.pop_oldest();
}

std::optional<pacing::Outcome> PresenterCore::take_outcome() noexcept {
    if (const Time now = clock_.now();
        now - feedback_poll_time_ > tunables::feedback_poll_interval) {
        if (now - monitor_poll_time_ > tunables::monitor_poll_interval) poll_monitor();
        poll_feedback();
    }
    return tracker_.take_outcome();
}

}  // namespace display
