#pragma once

#include <memory>

#include "fire/vertex_sink.hpp"
#include "lanes/scene_clock.hpp"

namespace lanes {

// A fire that is advanced by a timestep. Time advances once a frame, which is cheap. The particles
// catch up once for each image that the window draws, however many frames that covers.
class Simulation {
public:
    explicit Simulation(const fire::ParticleSettings& settings) : particles_{settings} {}

    void configure(const settings::Settings& settings, const settings::PacingSettings& pacing,
                   double monitor_hz);
    void set_particles(const fire::ParticleSystem& particles) { particles_ = particles; }
    // Returns the increase of the rendered time.
    Duration advance_time(Duration delta) noexcept;
    void move_particles() noexcept;
    // move_particles() writes to `sink` while that exists. It is an observer, and does not affect
    // the simulation's state.
    void attach_sink(std::weak_ptr<fire::VertexSink> sink) const noexcept {
        sink_ = std::move(sink);
    }

    const fire::ParticleSystem& get_particles() const noexcept { return particles_; }
    const SceneClock& get_clock() const noexcept { return clock_; }
    // How far the rendered time is behind the particles.
    Duration get_interpolation_lag() const noexcept {
        return std::max(clock_.get_simulated_time() - clock_.get_rendered_time(), {});
    }
    fire::Tints get_tints() const noexcept {
        return colours_.get_tints(colour_settings_, particles_.get_scene().palette);
    }

private:
    fire::ParticleSystem particles_;
    fire::ColourCycle colours_;
    fire::ColourSettings colour_settings_;
    SceneClock clock_;
    mutable std::weak_ptr<fire::VertexSink> sink_;
    Duration pending_time_{};  // Simulated, but not yet applied to the particles.
};

}  // namespace lanes
