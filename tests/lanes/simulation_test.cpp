#include <gtest/gtest.h>

#include "support/fake_window.hpp"

namespace {

using namespace support;

constexpr Duration run_duration = 7'001'234'567ns;

TEST(Simulation, FixedStepsAreBitIdenticalAtAnyFrameRate) {
    const auto simulate_particles = [](const char* spec,
                                       const std::function<Duration()>& get_delta) {
        const settings::Settings settings = parse_settings(spec);
        lanes::Simulation simulation{settings.particles};
        simulation.configure(settings, settings.pacing, 60);
        for (Duration remaining = run_duration, delta; remaining > 0ns; remaining -= delta) {
            simulation.advance_time(delta = std::min(get_delta(), remaining));
            simulation.move_particles();
        }
        const auto bytes = std::as_bytes(simulation.get_particles().data());
        return std::vector(bytes.begin(), bytes.end());
    };
    const auto expected = simulate_particles("timestep=fixed", make_uniform_sampler(16ms, 16ms));
    for (const auto& sampler : {make_uniform_sampler(66ms, 66ms), make_uniform_sampler(1ms, 1ms),
                                make_uniform_sampler(0ms, 90ms)}) {
        EXPECT_TRUE(simulate_particles("timestep=fixed", sampler) == expected);
        EXPECT_TRUE(simulate_particles("timestep=interpolated", sampler) == expected);
    }
}

TEST(Simulation, PassCountIsBoundedForMillionsOfParticles) {
    const settings::Settings settings =
        parse_settings("particles=4000000,timestep=fixed,tick-hz=1000,max-step-ms=10000,speed=2");
    lanes::Simulation simulation{settings.particles};
    simulation.configure(settings, settings.pacing, 60);
    const double before_s = simulation.get_particles().get_time_s();
    EXPECT_EQ(simulation.advance_time(10s), 10s);
    simulation.move_particles();
    EXPECT_NEAR(simulation.get_particles().get_time_s() - before_s,
                10 * pacing::to_seconds(fire::ParticleSystem::max_substep), 1e-6);
}

TEST(Simulation, ParticlesAreUpdatedBeforeDrawing) {
    FakeWindow window{"fps=50"};
    window.run_for(1s);
    const fire::ParticleSystem& particles =
        window.get_stream().get_scene().get_simulation().get_particles();
    const double before_s = particles.get_time_s();
    double at_draw_s = 0;
    window.get_draw_time = [&] {
        at_draw_s = particles.get_time_s();
        return 2ms;
    };
    window.run_frame();
    EXPECT_NEAR(at_draw_s - before_s, 0.02, 1e-9);
}

}  // namespace
