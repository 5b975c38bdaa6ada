// A flame: gas rises from a line emitter. The last group is the embers.
#include <algorithm>

#include "embedded_scenes.hpp"
#include "fire/spawn.hpp"

namespace fire {
namespace {

// Lateral inflow, buoyancy, and curl as a horizontal shear proportional to height.
glm::mat2 make_flow_matrix(float curl_rad_s) {
    constexpr float inflow = -1.1F;
    constexpr float buoyancy = 1.0F;
    return {inflow, 0, -0.4F * curl_rad_s, buoyancy};
}

// The emitter is a shallow parabola. Density and vertical speed peak at its centre.
inline InitialState spawn_flame_particle(RandomSample sample, float) {
    const float lateral_offset =
        sample.low_discrepancy * (0.62F + 0.38F * sample.low_discrepancy * sample.low_discrepancy);
    const float offset_squared = lateral_offset * lateral_offset;
    return {{0.6F * lateral_offset, 0.03F * sample.random.x + 0.14F * offset_squared},
            {0.3F * lateral_offset + 0.03F * sample.random.x,
             0.66F + 0.07F * sample.random.y - 0.25F * offset_squared}};
}

}  // namespace

constinit const SceneParameters flame{
    .make_flow = make_flow_matrix,
    .lifetimes_s = {0.55F, 0.74F, 0.92F, 1.06F, 1.18F, 1.28F, 1.38F, 1.7F},
    .spawn = spawn_batch<spawn_flame_particle>,
    .glsl = &embedded::flame_glsl,
    // Fits the flame's 1.5 by 2 unit bounds into the viewport.
    .get_pixels_per_unit =
        [](glm::vec2 size_px) { return std::min(size_px.x / 1.5F, size_px.y / 2); },
    .get_half_width = [](float curl_rad_s) { return 0.85F + 0.7F * std::abs(curl_rad_s); },
    .max_coordinate = 3.6F,
    .emitter_height = -0.8F,
    .palette = Palette::heat,
    .glow = {.trail_half_life_s = 0.03F,
             .blur_variance_per_s = 0.0012F,
             .sprite_radius = 0.027F,
             .reference_particle_count = 8000,
             .exposure = 10,
             .max_spark_count = 220,
             .first_spark_group = group_count - 1,
             .spark_radius_px = 2.1F,
             .shutter_s = 0.045F,
             .streak_segment_count = 5,
             .has_flame_detail = true},
};

}  // namespace fire
