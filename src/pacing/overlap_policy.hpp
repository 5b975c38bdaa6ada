#pragma once

#include "backoff.hpp"
#include "tunables.hpp"

namespace pacing {

// Decides Status::needs_overlap. Serial frames are preferred while they fit: their CPU time cannot
// include a wait for the back buffer, and their waits reveal the refresh phase.
class OverlapPolicy {
public:
    bool needs_overlap() const noexcept { return needs_overlap_; }

    // `can_measure_overlap` is whether `fits_serially` is also right for overlapped frames. If not,
    // overlap ends after a backoff, and a serial frame tests it again.
    void record_frame(bool fits_serially, bool can_measure_overlap, Time now) noexcept {
        if (!fits_serially && !can_measure_overlap && now >= overlap_end_time_) {
            if (now > overlap_end_time_ + tunables::max_overlap_backoff) backoff_.reset();
            overlap_end_time_ = now + backoff_.get_value();
            backoff_.increase();
        }
        needs_overlap_ = can_measure_overlap ? !fits_serially : now < overlap_end_time_;
    }

private:
    bool needs_overlap_ = false;
    Time overlap_end_time_;
    Backoff<Duration> backoff_{tunables::initial_overlap_backoff, tunables::max_overlap_backoff,
                               tunables::overlap_backoff_factor};
};

}  // namespace pacing
