#pragma once

#include "display_lock.hpp"
#include "frame_time_predictor.hpp"
#include "late_frame_counter.hpp"
#include "modes.hpp"
#include "overlap_policy.hpp"
#include "rate_selector.hpp"
#include "schedule.hpp"

namespace pacing {

// Makes the limiter's decisions: each plan_ function returns what to wait for, and the matching
// record_ function takes the wait that followed. It is handed times and never reads a clock.
class FramePlanner {
public:
    struct WaitPlan {
        Time end_time;
        // Otherwise the wait may end slightly early, which saves the spin.
        bool is_exact = true;
    };

    FramePlanner(double fps, const Options& options) noexcept;

    // Limiter::wait().
    WaitPlan plan_release(Time now) noexcept;
    Tick record_release(Wait wait) noexcept;
    // Limiter::begin_frame().
    WaitPlan plan_start(Time now) noexcept;
    Tick record_start(const Wait& wait) noexcept;
    // Limiter::end_frame().
    WaitPlan plan_swap(Time now) noexcept;
    Wait record_swap(Wait wait) noexcept;

    void set_display(const Display& display) noexcept;
    void record_outcome(const Outcome& outcome) noexcept;
    void record_gpu_timing(const GpuTiming& timing) noexcept;
    void record_back_buffer_wait(Duration duration) noexcept;

    // A frame that has begun keeps its deadline, since its delta was computed from that.
    void set_target(double fps) noexcept { target_fps_ = fps; }
    void set_options(const Options& options) noexcept;
    void clear_predictions() noexcept;
    void reset() noexcept;

    std::uint64_t get_frame() const noexcept { return frame_; }
    double get_target() const noexcept { return target_fps_; }
    const Options& get_options() const noexcept { return options_; }
    const ModeDescriptor& get_mode() const noexcept { return get_mode_descriptor(options_.mode); }
    Status get_status() const noexcept;

private:
    // What sets the pace of the current frame.
    enum class Pacing : std::uint8_t { timer, vsync, display_lock };

    bool is_capped() const noexcept;
    bool has_variable_refresh_cap() const noexcept;
    bool is_limited_by_vsync() const noexcept;
    Time get_deadline(Time now) const noexcept;
    LockStatus find_lock_status(int swap_interval) const noexcept;
    void update_target(Time now) noexcept;
    void update_late_rule(int swap_interval) noexcept;
    Time plan_gpu_queue_start(Time now) noexcept;
    DisplayLock::Plan plan_locked_frame(Time now, int swap_interval) noexcept;

    void open_frame(Time start_time) noexcept;
    void submit_frame(Time submit_time) noexcept;
    void bound_blocked_time(Submission& submission) const noexcept;
    Duration measure_overhead(Time now) const noexcept;
    void record_load(const std::optional<FrameLoad>& load) noexcept;
    void count_late_frame(bool is_late) noexcept;
    void record_timer_release(Wait& wait) noexcept;
    Tick make_tick(Time time, const Wait& wait) noexcept;

    Options options_;
    double target_fps_;
    int refresh_divisor_ = 0;  // In force.
    Schedule schedule_;
    FrameTimePredictor predictor_;
    DisplayLock lock_;
    RateSelector rate_selector_;
    LateFrameCounter late_frame_counter_;
    OverlapPolicy overlap_policy_;
    LockStatus lock_status_ = LockStatus::no_frame_pair;

    std::uint64_t frame_ = 0;
    bool has_reported_gpu_timing_ = false;
    std::optional<Time> last_tick_time_;
    std::optional<Time> last_swap_time_;

    // The current frame.
    Pacing pacing_ = Pacing::timer;
    Time deadline_;
    DisplayLock::Plan lock_plan_;
    Submission submission_;
    bool is_frame_open_ = false;  // From its tick to its submission.
    bool is_blocked_time_reported_ = false;
};

}  // namespace pacing
