#pragma once

#include "../pacing/present_margin_estimator.hpp"
#include "swap_record.hpp"

namespace display {

// The calls in which a driver may wait for a free back buffer.
enum class DriverCall : std::uint8_t { swap, draw, finish };

// When the next back buffer is free at the earliest.
struct ReleasePrediction {
    Time time;
    Duration refresh_period{};
    bool needs_this_frame = false;  // With two buffers, this frame's display releases the buffer.
};

// Learns in which call the driver waits for vsync, and whether it busy-waits there. If it does, the
// caller sleeps for most of that wait instead. It is handed times and never reads a clock.
class DriverWaitPlanner {
public:
    // Once for each swap, before it.
    void set_prediction(const std::optional<ReleasePrediction>& prediction) noexcept;
    // Whether `call` may block, so that record_call() should follow it.
    bool expects_wait(Time now) const noexcept { return prediction_ && now < prediction_->time; }
    // The time to sleep until before `call`, if any.
    std::optional<Time> get_wake_time(DriverCall call) const noexcept;
    // `cpu_time` is the thread's during the call, or empty if that clock is too coarse.
    void record_call(DriverCall call, Time start_time, Time end_time,
                     std::optional<Duration> cpu_time) noexcept;
    // For every swap without a sleep. The shortest is the call's own work, which must fit before
    // the refresh.
    void record_swap_duration(Duration duration) noexcept {
        min_swap_duration_ = std::min(min_swap_duration_, duration);
    }

    // Empty until a wait has been observed.
    std::optional<DriverCall> get_blocking_call() const noexcept { return blocking_call_; }

private:
    enum class WaitMethod : std::uint8_t { sleeps, busy_waits, unknown };

    bool is_verifying() const noexcept {
        return swap_count_ % tunables::driver_wait_verification_interval == 0;
    }

    std::optional<ReleasePrediction> prediction_;
    pacing::PresentMarginEstimator margin_estimator_;
    Duration margin_refresh_period_{};
    Duration min_swap_duration_ = Duration::max();
    std::uint64_t swap_count_ = 0;
    std::optional<DriverCall> blocking_call_;
    WaitMethod wait_method_ = WaitMethod::sleeps;
};

}  // namespace display
