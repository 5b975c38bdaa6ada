#include "fire/particle_system.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

#include "fire/spawn.hpp"
#include "support/fake_clock.hpp"
#include "support/scenes.hpp"

namespace {

using namespace support;
using fire::ParticleSystem;
using fire::Scene;

// Not a multiple of any lifetime, so that no particle is at its respawn boundary.
constexpr Duration total_duration = 7'001'234'567ns;

ParticleSystem simulate(const fire::ParticleSettings& settings,
                        const std::function<Duration()>& step, Duration start = {}) {
    ParticleSystem particles{settings, start};
    for (Duration remaining = total_duration, next; remaining > 0ns; remaining -= next)
        particles.step(next = std::min(step(), remaining));
    return particles;
}

float get_max_distance(const ParticleSystem& lhs, const ParticleSystem& rhs) {
    float max_distance = 0;
    for (int index = 0; index < lhs.get_settings().particle_count; ++index) {
        max_distance =
            std::max(max_distance, glm::distance(lhs.get_position(index), rhs.get_position(index)));
    }
    return max_distance;
}

TEST(ParticleSystem, PositionsAreIndependentOfFrameRateAndUptime) {
    for (const Scene scene : get_all_scenes()) {
        for (const Duration start : {0h, 240h}) {
            const fire::ParticleSettings settings{
                .scene = scene, .particle_count = 1003, .curl_rad_s = 2};
            const ParticleSystem reference = simulate(settings, [] { return 16'666'667ns; }, start);
            for (const auto& step :
                 {make_uniform_sampler(66ms, 66ms), make_uniform_sampler(4ms, 4ms),
                  make_uniform_sampler(1ms, 1ms), make_uniform_sampler(1s, 1s),
                  make_uniform_sampler(0ms, 90ms)}) {
                // A tenth of a pixel at 1280x720.
                EXPECT_LT(get_max_distance(reference, simulate(settings, step, start)), 2e-4F);
            }
        }
    }
}

TEST(ParticleSystem, BurstRotatesAtCurlRateWithConstantSpeed) {
    ParticleSystem particles{{.scene = &fire::burst, .particle_count = 800, .curl_rad_s = 0.5}};
    const auto measure_velocity = [&] {
        const glm::vec2 before = particles.get_position(760);
        particles.step(100ms);
        return (particles.get_position(760) - before) / 0.1F;
    };
    const glm::vec2 first = measure_velocity();
    const glm::vec2 second = measure_velocity();
    EXPECT_NEAR(glm::length(second), glm::length(first), 1e-4);
    EXPECT_NEAR(std::atan2(first.x * second.y - first.y * second.x, glm::dot(first, second)), 0.05,
                1e-3);
    EXPECT_LE(glm::length(first), 0.4F);
}

TEST(ParticleSystem, LongStepsKeepRadialAndAngularDistributionSmooth) {
    const ParticleSystem particles =
        simulate({.scene = &fire::burst, .particle_count = 200'000}, [] { return 500ms; });
    std::array<int, 30> radius_histogram{};
    std::array<int, 16> angle_histogram{};
    for (int index = 0; index < 200'000; ++index) {
        const glm::vec2 position = particles.get_position(index);
        ASSERT_LT(glm::length(position), 1.11F);
        if (const auto ring = static_cast<std::size_t>(glm::length(position) * 50);
            ring < radius_histogram.size())
            ++radius_histogram[ring];
        const float angle = std::atan2(position.y, position.x) + std::numbers::pi_v<float>;
        ++angle_histogram[static_cast<std::size_t>(angle / 6.2833F * 16)];
    }
    for (std::size_t ring = 1; ring < radius_histogram.size(); ++ring)
        EXPECT_LT(radius_histogram[ring], radius_histogram[ring - 1] * 1.05);
    for (const int count : angle_histogram) EXPECT_NEAR(count, 12'500, 500);
}

TEST(ParticleSystem, SeedDeterminesPositions) {
    EXPECT_EQ(get_max_distance(ParticleSystem{{.seed = 7}}, ParticleSystem{{.seed = 7}}), 0);
    EXPECT_GT(get_max_distance(ParticleSystem{{.seed = 7}}, ParticleSystem{{.seed = 8}}), 0.1F);
}

TEST(ParticleSystem, PositionsAreBoundedAtSmallCounts) {
    for (int particle_count = 1; particle_count < 70; ++particle_count) {
        const ParticleSystem particles = simulate(
            {.particle_count = particle_count, .speed = 3, .curl_rad_s = -3}, [] { return 1s; });
        for (int index = 0; index < particle_count; ++index)
            ASSERT_LT(glm::length(particles.get_position(index)), 10);
    }
}

TEST(ParticleSystem, PackedPositionsAreWithinATenthOfAPixelAt4k) {
    for (const Scene scene : get_all_scenes()) {
        for (const double curl_rad_s : {-3.0, 0.0, 3.0}) {
            ParticleSystem particles{{scene, 40'001, 1, 1, curl_rad_s}};
            std::vector<std::uint32_t> packed(40'001);
            particles.step(150ms, {packed});
            float max_error = 0;
            for (int index = 0; index < 40'001; ++index) {
                const glm::vec2 error = fire::unpack_int16x2(packed[index]) *
                                            (scene->max_coordinate / fire::packed_position_range) -
                                        particles.get_position(index);
                max_error = std::max({max_error, std::abs(error.x), std::abs(error.y)});
            }
            EXPECT_LT(max_error * scene->get_pixels_per_unit({3840, 2160}), 0.1F);
        }
    }
}

TEST(ColourCycle, IsContinuousAfterTenDays) {
    fire::ColourCycle cycle;
    cycle.advance(10 * 86400, {});
    for (int frame = 0; frame < 100; ++frame) {
        const glm::vec3 before = cycle.get_tints({}, fire::Palette::cycle).hot;
        cycle.advance(0.001, {});
        const float change = glm::distance(before, cycle.get_tints({}, fire::Palette::cycle).hot);
        ASSERT_GT(change, 0);
        ASSERT_LT(change, 0.01F);
    }
}

}  // namespace
