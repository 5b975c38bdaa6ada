// One particle step of each scene against the classic scalar step, with repetitions interleaved.
//     particle_bench --benchmark_repetitions=9 --benchmark_enable_random_interleaving
//                 --benchmark_report_aggregates_only
#include <benchmark/benchmark.h>

#include "bench/classic_fire.hpp"
#include "fire/particle_system.hpp"

namespace {

constexpr std::chrono::nanoseconds frame_time{16'666'667};

template <typename Step>
void time_per_particle(benchmark::State& state, Step step) {
    while (state.KeepRunningBatch(state.range(0))) {
        step();
        benchmark::ClobberMemory();
    }
}

void classic_step(benchmark::State& state) {
    std::vector<classic::Particle> particles(state.range(0));
    time_per_particle(state, [&] {
        for (classic::Particle& particle : particles) particle.step(1.0 / 60);
    });
}

void particle_system_step(benchmark::State& state, fire::Scene scene) {
    fire::ParticleSystem system{
        {.scene = scene, .particle_count = static_cast<int>(state.range(0))}};
    time_per_particle(state, [&] { system.step(frame_time); });
}

constexpr auto add_particle_counts = [](auto* registration) {
    for (const int particles : {5000, 73'001, 1'000'000, 2'000'000}) registration->Arg(particles);
};

BENCHMARK(classic_step)->Apply(add_particle_counts);
BENCHMARK_CAPTURE(particle_system_step, burst, &fire::burst)->Apply(add_particle_counts);
BENCHMARK_CAPTURE(particle_system_step, flame, &fire::flame)->Apply(add_particle_counts);

}  // namespace

BENCHMARK_MAIN();
