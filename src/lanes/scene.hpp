#pragma once

#include "lanes/scanout.hpp"
#include "lanes/simulation.hpp"

namespace lanes {

// What a frame stream draws: the fire's simulation, and the scanout of the test patterns.
class Scene {
public:
    Scene(Simulation simulation, std::size_t log_capacity)
        : simulation_{std::move(simulation)}, log_{log_capacity} {}

    // Advances to the scanout at `playback_time`, and simulates the logged frames up to it.
    // Returns how many of its frames were not in the previous scanout.
    std::int64_t advance_to(Duration playback_time) noexcept;
    // For slow motion. The fire cannot be rewound, so it continues from its current state.
    void rewind_to(Duration playback_time) noexcept;
    // For the window's own frame, which is drawn before it is displayed. Simulates and logs
    // `frame`, and shows it, or else the scanout at `playback_time`. Returns the simulation step.
    Duration advance_with(const measure::FrameRecord& frame, Time epoch,
                          std::optional<Duration> playback_time) noexcept;

    Simulation& get_simulation() noexcept { return simulation_; }
    const Simulation& get_simulation() const noexcept { return simulation_; }
    SceneLog& get_log() noexcept { return log_; }
    const SceneLog& get_log() const noexcept { return log_; }
    const Scanout& get_scanout() const noexcept { return scanout_; }

private:
    // The number of entries that the log has overwritten.
    std::int64_t get_log_offset() const noexcept {
        return log_.get_total_count() - static_cast<std::int64_t>(log_.get_entries().size());
    }

    Simulation simulation_;
    SceneLog log_;
    Scanout scanout_;
    std::int64_t simulated_count_ = 0;  // Comparable with SceneLog::get_total_count().
};

}  // namespace lanes
