// How a scene maps to a viewport and to time, for every pass that draws it.
#pragma once

#include <cmath>

#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include "fire/scene.hpp"

namespace gfx {

// World to clip space: the scale in xy, and the offset in zw.
inline glm::vec4 make_view_transform(fire::Scene scene, glm::vec2 viewport_size) {
    return {2 * scene->get_pixels_per_unit(viewport_size) / viewport_size, 0,
            scene->emitter_height};
}

// Returns the phase in [0, 1). It is wrapped in double precision, so uptime does not degrade it.
inline float compute_phase(double time_s, double period_s) {
    return static_cast<float>(time_s / period_s - std::floor(time_s / period_s));
}

// At least 1 by 1.
inline glm::ivec2 scale_size(glm::ivec2 size, double scale) {
    return glm::max(glm::ivec2{glm::round(glm::dvec2{size} * scale)}, 1);
}

inline int divide_rounding_up(int count, int divisor) { return (count + divisor - 1) / divisor; }

// The columns of a target that cover the centred `width_fraction` of it, and one more on each side.
struct ColumnRange {
    ColumnRange(int target_width, float width_fraction)
        : first{glm::max(
              static_cast<int>(static_cast<float>(target_width) * (1 - width_fraction) / 2) - 1,
              0)},
          count{target_width - 2 * first} {}

    int first;
    int count;
};

}  // namespace gfx
