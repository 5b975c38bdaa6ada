#pragma once

#include "pacing/clock.hpp"

namespace lanes {

// A player who walks into a wall. As in many games, collision is tested only at the end of each
// step, so a long step tunnels through. Positions are fractions of the track.
class Wall {
public:
    static constexpr double start_position = 0.25;
    static constexpr double near_side = 0.46;
    static constexpr double far_side = 0.5;
    // Just too slow to tunnel in the default maximum step of 100 ms.
    static constexpr double speed_per_s = 0.39;

    void add_step(pacing::Duration step) noexcept {
        const bool was_past_wall = is_past_wall();
        position_ += speed_per_s * pacing::to_seconds(step);
        if (position_ > near_side && position_ < far_side) position_ = near_side;
        if (is_past_wall() && !was_past_wall) ++pass_count_;
        if (was_past_wall && position_ > 1) position_ = start_position;
    }
    void reset_position() noexcept { position_ = start_position; }

    double get_position() const noexcept { return position_; }
    bool is_past_wall() const noexcept { return position_ >= far_side; }
    int get_pass_count() const noexcept { return pass_count_; }

private:
    double position_ = start_position;
    int pass_count_ = 0;
};

}  // namespace lanes
