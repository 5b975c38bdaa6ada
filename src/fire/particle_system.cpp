#include "fire/particle_system.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "fire/spawn.hpp"
#include "fire/thread_pool.hpp"

namespace fire {
namespace {

using namespace std::chrono_literals;
using std::chrono::nanoseconds;

// Initial simulation time. It exceeds every scene's maximum lifetime, so warm-up starts after 0.
constexpr nanoseconds warm_up_offset = 5s;

// About 0.1 ms of work, which is a few times the cost of waking a thread.
constexpr int min_particles_per_thread = 150'000;

double to_seconds(nanoseconds time) { return std::chrono::duration<double>(time).count(); }

// Adding 1.5 * 2^23 rounds to the nearest integer, and leaves it in the mantissa's low bits.
inline std::uint32_t pack_position(float x, float y, float scale) {
    constexpr float rounding_bias = 0x1.8p23F;
    return (std::bit_cast<std::uint32_t>(x * scale + rounding_bias) & 0xffffU) |
           std::bit_cast<std::uint32_t>(y * scale + rounding_bias) << 16;
}

float get_packing_scale(const SceneParameters& scene) {
    return packed_position_range / scene.max_coordinate;
}

// Adds a delta instead of multiplying by (I + delta), which would round small steps to zero.
template <bool should_pack>
void integrate_positions(float* __restrict x, float* __restrict y,
                         const float* __restrict launch_velocity, std::uint32_t* __restrict packed,
                         IndexRange range, const Motion delta, float packing_scale) {
    for (int i = range.first; i < range.first + range.count; ++i) {
        const glm::vec2 change =
            delta.position_matrix * glm::vec2{x[i], y[i]} +
            delta.velocity_matrix *
                unpack_int16x2(std::bit_cast<std::uint32_t>(launch_velocity[i]));
        x[i] += change.x;
        y[i] += change.y;
        if constexpr (should_pack) packed[i] = pack_position(x[i], y[i], packing_scale);
    }
}

void pack_range(const float* __restrict x, const float* __restrict y,
                std::uint32_t* __restrict packed, IndexRange range, float packing_scale) {
    for (int i = range.first; i < range.first + range.count; ++i)
        packed[i] = pack_position(x[i], y[i], packing_scale);
}

// Spawn n of a group occurs at time n / rate, and reuses particle n modulo the group size.
struct SpawnSchedule {
    SpawnSchedule(IndexRange group_range, float lifetime_s)
        : group{group_range}, rate{group.count / static_cast<double>(lifetime_s)} {}

    std::int64_t get_next_spawn_index(double time_s) const {
        return static_cast<std::int64_t>(time_s * rate) + 1;
    }

    // The particles that spawn in (from_s, to_s], in spawn order. The second range has wrapped.
    std::array<IndexRange, 2> find_ranges(double from_s, double to_s) const {
        if (group.count == 0) return {};
        const std::int64_t first_index = get_next_spawn_index(from_s);
        const auto count = static_cast<int>(
            std::min<std::int64_t>(get_next_spawn_index(to_s) - first_index, group.count));
        const auto slot = static_cast<int>(first_index % group.count);
        const int tail_count = std::min(count, group.count - slot);
        return {{{group.first + slot, tail_count}, {group.first, count - tail_count}}};
    }

    IndexRange group;
    double rate;
};

}  // namespace

ParticleSystem::ParticleSystem(const ParticleSettings& settings, nanoseconds start)
    : settings_{settings},
      flow_{settings.scene->make_flow(static_cast<float>(settings.curl_rad_s))},
      data_(3 * static_cast<std::size_t>(settings.particle_count)) {
    const auto max_lifetime = std::chrono::ceil<std::chrono::milliseconds>(
        std::chrono::duration<float>{settings.scene->lifetimes_s.back()});
    time_ = start + warm_up_offset - max_lifetime;
    advance(max_lifetime, {});
}

void ParticleSystem::configure(const ParticleSettings& settings) {
    if (!is_compatible_with(settings)) *this = ParticleSystem{settings, time_ - warm_up_offset};
    settings_ = settings;
    flow_ = settings.scene->make_flow(static_cast<float>(settings.curl_rad_s));
}

void ParticleSystem::step(nanoseconds delta, const StepOptions& options) noexcept {
    advance(std::chrono::round<nanoseconds>(delta * settings_.speed), options);
}

Motion ParticleSystem::compute_motion(double seconds) const noexcept {
    const double substep_s = std::chrono::duration<double>(max_substep).count();
    const int substep_count = 1 + static_cast<int>(std::abs(seconds) / substep_s);
    const glm::mat2 velocity_matrix =
        integrate_displacement(flow_, glm::mat2{1}, static_cast<float>(seconds / substep_count));
    const glm::mat2 position_matrix = glm::mat2{1} + velocity_matrix * flow_;
    Motion motion;
    for (int substep = 0; substep < substep_count; ++substep) {
        motion = {position_matrix * motion.position_matrix,
                  position_matrix * motion.velocity_matrix + velocity_matrix};
    }
    return motion;
}

void ParticleSystem::pack_positions(std::span<std::uint32_t> packed_positions) const noexcept {
    pack_range(data_.data(), data_.data() + settings_.particle_count, packed_positions.data(),
               {0, settings_.particle_count}, get_packing_scale(get_scene()));
}

std::array<IndexRange, 2> ParticleSystem::find_respawned_ranges(int group,
                                                                double since_s) const noexcept {
    return SpawnSchedule{get_group_range(group), get_scene().lifetimes_s[group]}.find_ranges(
        since_s, get_time_s());
}

IndexRange ParticleSystem::get_group_range(int group) const noexcept {
    const int first = std::min(group * get_group_size(), settings_.particle_count);
    return {first, std::min(get_group_size(), settings_.particle_count - first)};
}

// The groups are independent, so each is one task.
void ParticleSystem::advance(nanoseconds duration, const StepOptions& options) noexcept {
    duration = std::max(duration, 0ns);
    const auto run_task = [&](int group) {
        advance_group(group, duration,
                      options.packed_positions.empty() ? nullptr : options.packed_positions.data());
    };
    if (options.thread_pool != nullptr) {
        options.thread_pool->run_tasks(
            group_count, settings_.particle_count / min_particles_per_thread, run_task);
    } else {
        for (int group = 0; group < group_count; ++group) run_task(group);
    }
    time_ += duration;
}

// A substep is shorter than any lifetime, so no particle spawns twice in it.
void ParticleSystem::advance_group(int group, nanoseconds duration,
                                   std::uint32_t* packed_positions) noexcept {
    const SceneParameters& scene = get_scene();
    const SpawnSchedule schedule{get_group_range(group), scene.lifetimes_s[group]};
    const std::uint32_t group_seed = hash_u32(hash_u32(settings_.seed) + group);
    const float packing_scale = get_packing_scale(scene);
    float* const x = data_.data();
    float* const y = x + settings_.particle_count;
    float* const launch_velocity = y + settings_.particle_count;
    const nanoseconds end_time = time_ + duration;
    nanoseconds time = time_;
    do {
        const nanoseconds substep = std::min(end_time - time, max_substep);
        const double from_s = to_seconds(time);
        time += substep;
        const bool should_pack = packed_positions != nullptr && time == end_time;
        const glm::mat2 velocity_matrix = integrate_displacement(
            flow_, glm::mat2{1}, std::chrono::duration<float>(substep).count());
        (should_pack ? integrate_positions<true>
                     : integrate_positions<false>)(x, y, launch_velocity, packed_positions,
                                                   schedule.group,
                                                   {velocity_matrix * flow_,
                                                    velocity_matrix * velocity_scale},
                                                   packing_scale);

        std::int64_t spawn_index = schedule.get_next_spawn_index(from_s);
        for (const IndexRange range : schedule.find_ranges(from_s, to_seconds(time))) {
            if (range.count == 0) continue;
            const double first_age_s =
                to_seconds(time) - static_cast<double>(spawn_index) / schedule.rate;
            scene.spawn({x + range.first, y + range.first, launch_velocity + range.first, flow_,
                         range.count, static_cast<std::uint32_t>(spawn_index), group_seed,
                         static_cast<float>(first_age_s), static_cast<float>(1 / schedule.rate),
                         scene.lifetimes_s[group]});
            if (should_pack) pack_range(x, y, packed_positions, range, packing_scale);
            spawn_index += range.count;
        }
    } while (time < end_time);
}

}  // namespace fire
