#pragma once

#include <stop_token>

#include "measure/metrics.hpp"
#include "tune/load_profile.hpp"

namespace tune {

// One way to pace a load, and its modelled result.
struct Candidate {
    settings::PacingSettings pacing;  // Without the load.
    measure::Statistics statistics;
    measure::MetricSet metrics;  // Frame times are between displayed frames.

    bool is_tearing() const noexcept { return pacing.model.tearing; }
    settings::Vsync get_vsync() const noexcept {
        return is_tearing() ? settings::Vsync::off : settings::Vsync::on;
    }
    // The cap. It has no meaning if the candidate is uncapped.
    double get_target_fps() const noexcept { return pacing.resolve_target_fps(pacing.model.hz); }
    double get_shown_fps() const noexcept {
        return metrics[measure::MetricId::shown_fps].value_or(0);
    }
    double get_latency_ms() const noexcept {
        return metrics[measure::MetricId::latency_ms].value_or(0);
    }
    // Of the displayed frames.
    double get_repeated_percent() const noexcept;

    // Such as "72 fps (refresh/2)" or "uncapped".
    std::string describe_cap() const;
};

// Runs the game loop on a virtual clock, with `load` as its load file. After a warm-up, each of the
// load's frames counts equally often. `pacing.model` must have its own rate. After a stop request,
// the result is incomplete.
Candidate simulate_candidate(const settings::PacingSettings& pacing, const SharedProfile& load,
                             const std::stop_token& stop = {});

}  // namespace tune
