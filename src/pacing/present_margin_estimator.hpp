#pragma once

#include "backoff.hpp"
#include "tunables.hpp"

namespace pacing {

// Learns how long before a refresh a frame must be complete to be displayed at it. The margin
// descends from what plain vsync allows, since starting too low would repeat a frame for each step.
class PresentMarginEstimator {
public:
    explicit PresentMarginEstimator(Duration refresh_period = {}) noexcept;

    Duration get_margin() const noexcept { return margin_; }
    // The value that the margin descends to.
    Duration get_min_margin() const noexcept { return min_margin_; }
    bool is_descending() const noexcept {
        return margin_ > min_margin_ + tunables::slack_tolerance;
    }

    // `slack` is how long before the refresh the frame was complete.
    void record_hit(Duration slack, Time now) noexcept;
    void record_miss(Duration slack, Time now) noexcept;

private:
    struct Miss {
        Time time;
        Duration slack;
    };

    enum class ProbeState : std::uint8_t { waiting, probing };

    Duration max_margin_;
    Duration margin_;
    Duration min_margin_ = tunables::min_present_margin;
    Duration min_hit_slack_ = Duration::max();  // Since the last miss that raised the margin.
    std::optional<Miss> last_miss_;
    ProbeState probe_state_ = ProbeState::waiting;
    Time next_probe_time_;
    Backoff<Duration> probe_backoff_{tunables::initial_probe_backoff, tunables::max_probe_backoff,
                                     tunables::probe_backoff_factor};
};

}  // namespace pacing
