#pragma once

#include "../pacing/staged_sleeper.hpp"
#include "gpu_timer.hpp"
#include "platform.hpp"

namespace display {

// The steps of a frame's presentation, for any window library. Presenter documents those that it
// exposes under the same name.
class PresenterCore {
public:
    // `clock` must outlive this object.
    PresenterCore(pacing::Clock& clock, const GlContext& context,
                  std::unique_ptr<Platform> platform);

    void set_swap_interval(int interval) noexcept;
    void assume_variable_refresh(bool is_assumed) noexcept {
        tracker_.assume_variable_refresh(is_assumed);
    }
    Duration acquire_back_buffer() noexcept;
    void begin_drawing() noexcept { gpu_timer_.mark_start(); }
    void end_drawing(std::uint64_t frame) noexcept;
    // Whether end_drawing() has been called since the last swap.
    bool has_ended_drawing() const noexcept { return submission_ != Submission::none; }
    // Without timestamp queries, waits for the GPU now if the swap would, so that the caller can
    // time that wait.
    void finish_untimed_frame(bool needs_overlap) noexcept;
    bool swap_buffers(std::uint64_t frame, bool needs_overlap) noexcept;
    void swap_serially(std::uint64_t frame) noexcept;
    bool is_hidden() noexcept;

    // Polls the GPU if no timing is queued.
    std::optional<GpuFrame> take_gpu_frame() noexcept;
    // Does not poll, so it returns only the timings that take_outcome() has seen.
    std::optional<GpuFrame> take_queued_gpu_frame() noexcept;
    std::optional<pacing::Outcome> take_outcome() noexcept;
    bool has_gpu_timing() const noexcept { return gpu_timer_.is_available(); }
    const PresentTracker& get_tracker() const noexcept { return tracker_; }
    const Platform& get_platform() const noexcept { return *platform_; }

private:
    // Whether end_drawing() has been called since the last swap, and whether it issued a query.
    enum class Submission : std::uint8_t { none, untimed, timed };

    void poll_monitor() noexcept;
    void poll_gpu() noexcept;
    void poll_feedback() noexcept;
    SwapWait choose_swap_wait(bool needs_overlap) const noexcept;
    // Returns the time slept.
    Duration sleep_before(DriverCall call) noexcept;
    template <typename Function>
    void call_driver(DriverCall call, const Function& function) noexcept;
    void touch_back_buffer() noexcept;
    void swap_and_wait(std::uint64_t frame, SwapWait wait) noexcept;

    pacing::Clock& clock_;
    GlCalls gl_;
    GpuTimer gpu_timer_;
    std::unique_ptr<Platform> platform_;
    PresentTracker tracker_{platform_->get_feedback_source()};
    DriverWaitPlanner wait_planner_;
    pacing::StagedSleeper sleeper_;
    pacing::Ring<GpuFrame> gpu_frames_{tunables::max_untaken_gpu_frame_count};
    Time monitor_poll_time_;
    Time feedback_poll_time_;
    Time swap_end_time_;
    Submission submission_ = Submission::none;
    bool has_acquired_back_buffer_ = false;  // By acquire_back_buffer(), since the last swap.
};

}  // namespace display
