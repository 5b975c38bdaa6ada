// The classic scene: particles move outwards from the centre and curl, in cycling colours.
#include <algorithm>

#include "embedded_scenes.hpp"
#include "fire/spawn.hpp"

namespace fire {
namespace {

// Returns (cos, sin) of pi * `half_turns`, for `half_turns` in [-1, 1]. The polynomial vectorises.
inline glm::vec2 compute_direction(float half_turns) {
    const float angle = half_turns * 1.5707964F;
    const float square = angle * angle;
    const float sine =
        angle * (1 + square * (-0.16666F + square * (0.00831F - square * 0.000184F)));
    const float cosine = 1 + square * (-0.49994F + square * (0.04151F - square * 0.001276F));
    return {1 - 2 * sine * sine, 2 * sine * cosine};
}

inline InitialState spawn_burst_particle(RandomSample sample, float lifetime_s) {
    // Long-lived groups are slower, so that a particle respawns by the time it leaves the viewport.
    const float max_speed = std::min(0.4F, 1.1F / lifetime_s);
    return {{0, 0},
            compute_direction(sample.random.x) * (max_speed * (0.5F + 0.5F * sample.random.y))};
}

}  // namespace

constinit const SceneParameters burst{
    .make_flow = [](float curl_rad_s) { return glm::mat2{0, curl_rad_s, -curl_rad_s, 0}; },
    .lifetimes_s = {1.3F, 1.8F, 2.3F, 2.8F, 3.2F, 3.7F, 4.2F, 4.7F},
    .spawn = spawn_batch<spawn_burst_particle>,
    .glsl = &embedded::burst_glsl,
    // The range [-1, 1] spans the viewport's longer side.
    .get_pixels_per_unit = [](glm::vec2 size_px) { return std::max(size_px.x, size_px.y) / 2; },
    .get_half_width = [](float) { return 1.0F; },
    .max_coordinate = 1.125F,
    .emitter_height = 0,
    .palette = Palette::cycle,
    .glow = {.trail_half_life_s = 0.24F,
             .blur_variance_per_s = 0.00008F,
             .sprite_radius = 0.006F,
             .reference_particle_count = 8000,
             .exposure = 1,
             .max_spark_count = 1300,
             .first_spark_group = 0,
             .spark_radius_px = 2,
             .shutter_s = 0.12F,
             .streak_segment_count = 1,
             .has_flame_detail = false},
};

}  // namespace fire
