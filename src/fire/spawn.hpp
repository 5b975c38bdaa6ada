// The spawn loop, instantiated with each scene's emitter so that the whole loop vectorises.
#pragma once

#include <bit>

#include "fire/scene.hpp"

namespace fire {

// Launch velocities are stored as signed normalised 16-bit values, in world units per second.
inline constexpr float velocity_scale = 1.0F / 32767;

// The displacement over `seconds` from the initial `velocity`, as a fourth-order Taylor series.
template <typename VectorOrMatrix>
inline VectorOrMatrix integrate_displacement(const glm::mat2& flow, VectorOrMatrix velocity,
                                             float seconds) {
    VectorOrMatrix sum = velocity + flow * velocity * (seconds * 0.25F);
    sum = velocity + flow * sum * (seconds * (1.0F / 3));
    return (velocity + flow * sum * (seconds * 0.5F)) * seconds;
}

inline std::uint32_t hash_u32(std::uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
    return bits ^ (bits >> 16);
}

// The low half is scaled instead of shifted back, which is exact. A shift would make GCC vectorise
// in 16-bit lanes, with more instructions.
inline glm::vec2 unpack_int16x2(std::uint32_t bits) {
    return {static_cast<float>(static_cast<std::int32_t>(bits << 16)) * 0x1p-16F,
            static_cast<float>(static_cast<std::int32_t>(bits) >> 16)};
}

inline std::uint32_t pack_velocity(glm::vec2 velocity) {
    const auto quantize = [](float speed) {
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(speed * (1 / velocity_scale)));
    };
    return (quantize(velocity.x) & 0xffffU) | quantize(velocity.y) << 16;
}

// Consecutive particles spawned `interval_s` apart, oldest first.
struct SpawnBatch {
    float* x;
    float* y;
    float* launch_velocity;
    glm::mat2 flow;
    int count;
    std::uint32_t first_spawn_index;
    std::uint32_t group_seed;
    float first_age_s;
    float interval_s;
    float lifetime_s;
};

// All components are uniform in [-1, 1).
struct RandomSample {
    float low_discrepancy;  // Golden-ratio sequence, which avoids the clumping of random samples.
    glm::vec2 random;
};

struct InitialState {
    glm::vec2 position;
    glm::vec2 velocity;
};

template <InitialState (*emit)(RandomSample sample, float lifetime_s)>
void spawn_particles(float* __restrict x, float* __restrict y, float* __restrict launch_velocity,
                     const SpawnBatch batch) {
    for (int i = 0; i < batch.count; ++i) {
        const std::uint32_t weyl_value =
            (batch.first_spawn_index + i) * 0x9e3779b9U + batch.group_seed;
        const InitialState start = emit({unpack_int16x2(weyl_value).y * 0x1p-15F,
                                         unpack_int16x2(hash_u32(weyl_value)) * 0x1p-15F},
                                        batch.lifetime_s);
        const std::uint32_t packed = pack_velocity(start.velocity);
        const glm::vec2 velocity =
            batch.flow * start.position + unpack_int16x2(packed) * velocity_scale;
        const float age_s = batch.first_age_s - static_cast<float>(i) * batch.interval_s;
        const glm::vec2 position =
            start.position + integrate_displacement(batch.flow, velocity, age_s);
        x[i] = position.x;
        y[i] = position.y;
        launch_velocity[i] = std::bit_cast<float>(packed);
    }
}

template <auto emit>
void spawn_batch(const SpawnBatch& batch) {
    spawn_particles<emit>(batch.x, batch.y, batch.launch_velocity, batch);
}

}  // namespace fire
