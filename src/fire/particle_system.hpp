#pragma once

#include <chrono>
#include <span>
#include <vector>

#include "fire/scene.hpp"

namespace fire {

struct ParticleSettings {
    Scene scene = &flame;
    int particle_count = 8000;
    std::uint32_t seed = 1;
    double speed = 1;
    double curl_rad_s = 0.1;

    bool operator==(const ParticleSettings&) const = default;
};

// The motion over a time interval: new position = position_matrix * position + velocity_matrix *
// launch velocity.
struct Motion {
    glm::mat2 position_matrix{1};
    glm::mat2 velocity_matrix{0};
};

class ThreadPool;

// A packed position is x and y as int16, in units of the scene's max_coordinate divided by this.
inline constexpr float packed_position_range = 32767;

struct StepOptions {
    // If not empty, receives each particle's new packed position. It is written in long ascending
    // runs and never read, so it can be write-combined memory.
    std::span<std::uint32_t> packed_positions;
    ThreadPool* thread_pool = nullptr;  // Used only for large counts.
};

struct IndexRange {
    int first = 0;
    int count = 0;
};

// Particles in structure-of-arrays layout. Each group respawns in index order at a constant rate,
// so the particles due in a step are contiguous, none stores an age, and a long step does not spawn
// them in visible rings.
class ParticleSystem {
public:
    // Longer steps are subdivided. Up to this duration, integrate_displacement() is exact to float
    // precision at the strongest flow.
    static constexpr std::chrono::nanoseconds max_substep = std::chrono::milliseconds{70};

    // Pre-simulates one maximum lifetime, so the system is in its steady state at time `start`.
    explicit ParticleSystem(const ParticleSettings& settings, std::chrono::nanoseconds start = {});

    // Whether configure(other) keeps the particles. A new scene, count or seed resets them.
    bool is_compatible_with(const ParticleSettings& other) const noexcept {
        return other.scene == settings_.scene && other.particle_count == settings_.particle_count &&
               other.seed == settings_.seed;
    }
    void configure(const ParticleSettings& settings);
    // The result is bit-identical for any `options`.
    void step(std::chrono::nanoseconds delta, const StepOptions& options = {}) noexcept;

    const ParticleSettings& get_settings() const noexcept { return settings_; }
    const SceneParameters& get_scene() const noexcept { return *settings_.scene; }
    // Simulation time, which advances at `speed`.
    double get_time_s() const noexcept { return std::chrono::duration<double>(time_).count(); }
    // Negative `seconds` gives the inverse motion.
    Motion compute_motion(double seconds) const noexcept;
    const glm::mat2& get_flow() const noexcept { return flow_; }
    int get_group_size() const noexcept {
        return (settings_.particle_count + group_count - 1) / group_count;
    }

    // All x, then all y, then all launch velocities as int16 pairs.
    std::span<const float> data() const noexcept { return data_; }
    std::span<const float> get_launch_velocities() const noexcept {
        return data().last(settings_.particle_count);
    }
    // Writes what the last step would have written to StepOptions::packed_positions.
    void pack_positions(std::span<std::uint32_t> packed_positions) const noexcept;
    // The particles of `group` whose launch velocity has changed since `since_s` <= get_time_s().
    std::array<IndexRange, 2> find_respawned_ranges(int group, double since_s) const noexcept;
    glm::vec2 get_position(int index) const noexcept {
        return {data_[index], data_[settings_.particle_count + index]};
    }

private:
    IndexRange get_group_range(int group) const noexcept;
    void advance(std::chrono::nanoseconds duration, const StepOptions& options) noexcept;
    void advance_group(int group, std::chrono::nanoseconds duration,
                       std::uint32_t* packed_positions) noexcept;

    ParticleSettings settings_;
    glm::mat2 flow_;
    std::chrono::nanoseconds time_{};
    std::vector<float> data_;
};

}  // namespace fire
