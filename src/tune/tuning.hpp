// Chooses a cap and a vsync mode for a load.
#pragma once

#include "tune/candidate.hpp"

namespace tune {

// A candidate holds its rate if it repeats fewer frames than this.
inline constexpr double max_repeated_percent = 1;

struct Tuning {
    std::vector<Candidate> candidates;  // By descending cap. The uncapped one is last.
    std::size_t recommended_index = 0;
    // The highest rate of a refresh divisor that the median frame holds.
    double median_frame_fps = 0;
    // The recommended cap on a shorter swap chain. Empty if the display's queue was given.
    std::optional<Candidate> with_two_buffers;
    std::string reason;  // One sentence.

    const Candidate& get_recommended() const noexcept { return candidates[recommended_index]; }
    // The monitor that was tuned for.
    const settings::ModelSettings& get_display() const noexcept {
        return candidates.back().pacing.model;
    }
    // Whether `candidate` is below the monitor's variable range, and modelled at its fixed rate.
    bool needs_fixed_refresh(const Candidate& candidate) const noexcept {
        return get_display().is_variable() && !candidate.pacing.model.is_variable();
    }
    // If false, no candidate without tearing holds its rate, and the recommendation is the highest
    // rate that is within max_repeated_percent of the fewest repeated frames.
    bool is_rate_held() const noexcept {
        return get_recommended().get_repeated_percent() < max_repeated_percent;
    }
};

enum class Threading : std::uint8_t { single, parallel };

// Recommends the highest rate that `load` holds without tearing, at the least latency. `display`
// must have its own rate. With a `queue_depth` of 0, the swap chain has three buffers. The
// result does not depend on `threading`. After a stop request, it is meaningless.
Tuning tune_load(const SharedProfile& load, const settings::ModelSettings& display,
                 Threading threading = Threading::single, const std::stop_token& stop = {});

// The recommendation for a sample of the log's frames outside its slow run. Empty if it has none.
std::optional<Candidate> tune_without_slow_run(const capture::FrameCosts& costs,
                                               const settings::ModelSettings& display);

}  // namespace tune
