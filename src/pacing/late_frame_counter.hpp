#pragma once

#include "pacing/display.hpp"
#include "sample_window.hpp"
#include "tunables.hpp"

namespace pacing {

// Counts late frames for Tick::late. It is handed times and never reads a clock.
class LateFrameCounter {
public:
    // What makes a frame late.
    enum class Rule : std::uint8_t {
        deadline,  // The limiter released it after its deadline.
        repeat,    // The display repeated the frame before it, or dropped it.
        stutter,   // With variable refresh: its display interval was well above the median.
        // With vsync and no refresh grid. Outcomes that form no grid suggest variable refresh, so
        // they are classified by `stutter`, and estimates by `repeat`.
        no_grid,
    };

    // `interval` is the target frame time. `refresh_period` matters only to Rule::repeat.
    void set_rule(Rule rule, Duration interval, Duration refresh_period) noexcept;

    // Each of these returns whether it found a late frame.
    bool record_release(bool missed_deadline) noexcept;
    bool record_outcome(const Outcome& outcome) noexcept;
    // The limiter's own estimate, which counts only while no outcomes arrive.
    bool record_estimate(std::uint64_t frame, Time display_time) noexcept;

    // Returns true once for each late frame.
    bool take_late_frame() noexcept;

private:
    struct DisplayedFrame {
        std::uint64_t frame = 0;
        Time display_time;
    };

    bool is_late(std::optional<DisplayedFrame>& previous, DisplayedFrame current,
                 bool counts_stutters) noexcept;
    bool add_late_frame(bool is_late) noexcept;

    Rule rule_ = Rule::deadline;
    Duration interval_{};
    Duration refresh_period_{};
    std::optional<DisplayedFrame> last_outcome_;
    std::optional<DisplayedFrame> last_estimate_;
    SampleWindow<tunables::stage_window_size> display_intervals_;
    Duration accumulated_delay_{};
    int pending_late_count_ = 0;
};

}  // namespace pacing
