#pragma once

#include <optional>

#include "pacing/clock.hpp"

namespace lanes {

using pacing::Duration;
using pacing::Time;

// An enemy that crosses 600 units in one simulated second, timed in wall time. A new round starts
// every four seconds.
class Race {
public:
    static constexpr double track_length = 600;

    // `time` is from the start that all lanes share.
    void add_frame(Duration time, Duration interval, Duration step) noexcept {
        if (const std::int64_t round_index = time / std::chrono::seconds{4};
            round_index != round_index_) {
            round_index_ = round_index;
            position_ = 0;
            elapsed_time_ = {};
        } else if (!is_finished()) {
            position_ += track_length * pacing::to_seconds(step);
            elapsed_time_ += interval;
            if (is_finished()) result_s_ = get_elapsed_s();
        }
    }
    void reset_position() noexcept { round_index_ = -1; }

    // Positions are drawn in whole units, so the finish is reached within half of one.
    bool is_finished() const noexcept { return position_ >= track_length - 0.5; }
    double get_position() const noexcept { return is_finished() ? track_length : position_; }
    double get_elapsed_s() const noexcept { return pacing::to_seconds(elapsed_time_); }
    std::optional<double> get_result_s() const noexcept { return result_s_; }

private:
    std::int64_t round_index_ = -1;
    Duration elapsed_time_{};
    double position_ = 0;
    std::optional<double> result_s_;
};

}  // namespace lanes
