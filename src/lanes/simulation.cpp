#include "lanes/simulation.hpp"

#include <utility>

namespace lanes {
namespace {

using namespace std::chrono_literals;
using pacing::Stepping;

// About 30 ms of work. Without a limit, a slow frame would need more steps and slow the next one
// further: the spiral of death.
constexpr int max_particle_steps = 40'000'000;
// An uncapped per-frame timestep simulates minutes per second. Time beyond this limit is skipped.
constexpr Duration max_pending_time = 2s;

}  // namespace

void Simulation::configure(const settings::Settings& settings,
                           const settings::PacingSettings& pacing, double monitor_hz) {
    particles_.configure(settings.particles);
    colour_settings_ = settings.colour;
    clock_.configure(pacing, monitor_hz);
}

Duration Simulation::advance_time(Duration delta) noexcept {
    const Duration simulated_before = clock_.get_simulated_time();
    const Duration step = clock_.advance_time(delta);
    pending_time_ =
        std::min(pending_time_ + clock_.get_simulated_time() - simulated_before, max_pending_time);
    // An uncapped per-frame timestep would make the colours flash.
    const bool is_per_frame = clock_.get_options().stepping == Stepping::per_frame;
    colours_.advance(pacing::to_seconds(is_per_frame ? std::min(step, delta) : step),
                     colour_settings_);
    return step;
}

// Fixed ticks are merged only past the step limit, because rounding then depends on the frame rate.
void Simulation::move_particles() noexcept {
    const auto& options = clock_.get_options();
    const int max_pass_count = max_particle_steps / particles_.get_settings().particle_count;
    const double max_time_s = max_pass_count *
                              pacing::to_seconds(fire::ParticleSystem::max_substep) /
                              particles_.get_settings().speed;
    Duration remaining =
        std::min(std::exchange(pending_time_, 0ns), pacing::from_seconds(max_time_s));
    const bool has_fixed_ticks =
        options.stepping == Stepping::fixed || options.stepping == Stepping::interpolated;
    const Duration step =
        has_fixed_ticks && remaining / options.tick <= max_pass_count ? options.tick : remaining;
    if (remaining <= 0ns) return;
    const std::shared_ptr<fire::VertexSink> sink = sink_.lock();
    const fire::StepOptions step_options =
        sink ? sink->begin_steps(particles_) : fire::StepOptions{};
    for (; remaining > step; remaining -= step)
        particles_.step(step, {.thread_pool = step_options.thread_pool});
    particles_.step(remaining, step_options);
    if (sink) sink->end_steps(particles_);
}

}  // namespace lanes
