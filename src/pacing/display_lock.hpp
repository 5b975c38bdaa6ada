#pragma once

#include "frame_table.hpp"
#include "pacing/display.hpp"
#include "present_margin_estimator.hpp"

namespace pacing {

// Assigns each frame a refresh and a start time. It is handed times and never reads a clock.
class DisplayLock {
public:
    enum class State : std::uint8_t {
        released,
        engaging,  // Frames are planned, but no outcome has shown how full the swap queue is.
        locked,
    };

    struct Request {
        Time now;
        int swap_interval = 1;
        Time typical_ready_time;  // When a typical frame would be complete if it started now.
        Duration upper_bound{};   // FrameTimePredictor::get_upper_bound().
    };

    struct Plan {
        Time start_time;
        Time display_time;
        Duration delta{};  // The animation step: a whole number of refreshes.
        int swap_interval = 1;
        bool skips_refresh = false;
    };

    void set_display(const Display& display) noexcept;
    const Display& get_display() const noexcept { return display_; }
    Grid get_grid() const noexcept {
        return {display_.refresh.value_or(Time{}), 1 / display_.refresh_hz};
    }
    // The refreshes for each frame at `fps`, or 0 if that is not an integer.
    int get_swap_interval(double fps) const noexcept;
    // From a planned display time, which is when a compositor takes the frame, to the screen.
    Duration get_composition_delay() const noexcept;
    State get_state() const noexcept { return state_; }
    const PresentMarginEstimator& get_margin_estimator() const noexcept {
        return margin_estimator_;
    }

    // These four need a display with a refresh phase.
    Plan plan_frame(const Request& request) noexcept;
    // The earliest swap that cannot display the frame before its refresh, if the GPU needs at least
    // until `min_ready_time`. The swap is not held if a frame of `serial_time` would then be late.
    Time get_swap_time(const Plan& plan, Time min_ready_time = {},
                       Duration serial_time = {}) const noexcept;
    // The latest time at which the current frame's back buffer can have been released.
    std::optional<Time> get_back_buffer_release_time() const noexcept;
    // Returns the frame's expected display time.
    Time record_swap(std::uint64_t frame, const Plan& plan, Time swap_time,
                     bool expects_gpu_timing) noexcept;

    void record_gpu_end(std::uint64_t frame, Time end_time) noexcept;
    void record_outcome(const Outcome& outcome) noexcept;
    void release() noexcept { state_ = State::released; }
    // Releases, and forgets the present margin.
    void reset() noexcept;

private:
    struct QueuedFrame {
        Time swap_time;
        Time ready_time;  // The later of the swap and the GPU's completion.
        Time display_time;
        bool is_ready_time_final = false;
    };

    Duration get_unsynchronized_margin() const noexcept;
    QueuedFrame* find_frame(std::uint64_t frame) noexcept;
    const QueuedFrame& get_newest_frame() const noexcept { return *frames_.find(newest_frame_); }
    Duration advance_animation(Time display_time, int swap_interval) noexcept;
    void reschedule_queue(std::uint64_t frame, Time display_time) noexcept;

    Display display_;
    State state_ = State::released;
    PresentMarginEstimator margin_estimator_;
    FrameTable<QueuedFrame> frames_;
    int swap_interval_ = 1;          // Of the newest frame.
    std::uint64_t first_frame_ = 0;  // Of this engagement.
    std::uint64_t newest_frame_ = 0;
    std::uint64_t spare_buffer_count_ = 0;  // Beyond the front and the back buffer.
    Time last_display_time_;
    Time animation_time_;  // The display time that the deltas have added up to.
};

}  // namespace pacing
