// Scene parameters. Lengths are in world units, with the origin at the emitter.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <glm/mat2x2.hpp>

#include "fire/palette.hpp"

namespace fire {

// Particles are split evenly into groups, each with its own lifetime.
inline constexpr int group_count = 8;

struct SpawnBatch;

struct GlowStyle {
    float trail_half_life_s;
    float blur_variance_per_s;  // In world units squared.
    float sprite_radius;        // At reference_particle_count. More particles get less.
    float reference_particle_count;
    float exposure;
    int max_spark_count;
    int first_spark_group;
    float spark_radius_px;  // At a viewport height of 720 pixels.
    // The remaining fields apply only at full detail.
    float shutter_s;           // Exposure time of a spark's motion blur.
    int streak_segment_count;  // Enough to follow a spark's path over shutter_s, without curl.
    bool has_flame_detail;
};

struct SceneParameters {
    // Every particle obeys d(position)/dt = flow * position + launch velocity. The equation is
    // linear, so any step has a closed-form solution and the path is independent of the frame rate.
    glm::mat2 (*make_flow)(float curl_rad_s);
    std::array<float, group_count> lifetimes_s;  // In ascending order.
    void (*spawn)(const SpawnBatch&);
    const std::string_view* glsl;  // Defines evaluate_particle() for particle.vert.
    float (*get_pixels_per_unit)(glm::vec2 size_px);
    float (*get_half_width)(float curl_rad_s);  // Horizontal bound of the trail.
    float max_coordinate;  // Bounds |x| and |y| at any curl. It is the range of a packed position.
    float emitter_height;  // In clip space, from -1 to 1.
    Palette palette;
    GlowStyle glow;
};

using Scene = const SceneParameters*;

struct SceneDescriptor {
    Scene value;
    const char* name;
};

// Each scene is defined in scenes/NAME.cpp and shaded by shaders/NAME.glsl.
extern const SceneParameters flame, burst;
inline constexpr std::array scenes{SceneDescriptor{&flame, "flame"},
                                   SceneDescriptor{&burst, "burst"}};

}  // namespace fire
