#pragma once

#include "tunables.hpp"

namespace display {

// Decides from present feedback whether frames tear, with hysteresis in both directions.
class TearingDetector {
public:
    bool is_tearing() const noexcept { return state_ == State::tearing; }

    void record_frame(bool is_torn, bool is_vsync_requested) noexcept {
        // With swap interval 0, a swap can coincide with a refresh by chance or by scheduling.
        const bool is_mismatch = is_tearing() ? !is_torn && is_vsync_requested : is_torn;
        mismatch_count_ = is_mismatch ? mismatch_count_ + 1 : 0;
        const int required_count =
            is_tearing() ? tunables::initial_confirmation_count : tunables::tearing_frame_count;
        if (mismatch_count_ < required_count) return;
        state_ = is_torn ? State::tearing : State::tear_free;
        mismatch_count_ = 0;
    }

private:
    enum class State : std::uint8_t { tear_free, tearing };

    State state_ = State::tear_free;
    int mismatch_count_ = 0;  // Consecutive frames that contradict state_.
};

}  // namespace display
