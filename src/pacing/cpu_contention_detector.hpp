#pragma once

#include "tunables.hpp"

namespace pacing {

// Detects that a woken thread waits on the run queue. A short scheduler slice lets it preempt, but
// requesting one costs about as much CPU time as the sleep, so an isolated delay is ignored.
class CpuContentionDetector {
public:
    void add_sample(Duration oversleep) noexcept {
        if (remaining_sleep_count_ > 0) --remaining_sleep_count_;
        if (oversleep <= tunables::run_queue_delay_threshold || is_contended()) return;
        remaining_sleep_count_ =
            tunables::contention_window_sleep_count +
            (remaining_sleep_count_ > 0 ? tunables::short_slice_sleep_count : 0);
    }

    bool is_contended() const noexcept {
        return remaining_sleep_count_ > tunables::contention_window_sleep_count;
    }

private:
    // Counts down through the sleeps with a short slice, and then through the detection window.
    int remaining_sleep_count_ = 0;
};

}  // namespace pacing
