#include "fire/palette.hpp"

#include <algorithm>
#include <numbers>

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

namespace fire {
namespace {

// The trail is older than the sparks, so its tint lags the colour cycle by this time.
constexpr double trail_colour_lag_s = 1.5;

glm::dvec3 get_angular_velocities(const ColourSettings& settings) {
    return {settings.red_rad_s, settings.green_rad_s, settings.blue_rad_s};
}

// Normalised to full saturation, because three raw sines are often close to grey or black.
glm::vec3 compute_tint(glm::dvec3 phases_rad) {
    glm::vec3 level{glm::sin(phases_rad)};
    level += 0.05F - std::min({level.x, level.y, level.z});
    level /= std::max({level.x, level.y, level.z});
    return level * level * 0.93F + 0.07F;
}

}  // namespace

void ColourCycle::advance(double seconds, const ColourSettings& settings) noexcept {
    phases_rad_ =
        glm::mod(phases_rad_ + seconds * get_angular_velocities(settings), 2 * std::numbers::pi);
}

Tints ColourCycle::get_tints(const ColourSettings& settings, Palette scene_default) const noexcept {
    switch (settings.palette == Palette::automatic ? scene_default : settings.palette) {
        case Palette::heat: return {{1.0F, 0.08F, 0.015F}, {1.0F, 0.36F, 0.075F}};
        case Palette::gas: return {{0.16F, 0.1F, 1.0F}, {0.1F, 0.38F, 1.0F}};
        case Palette::copper: return {{0.02F, 0.6F, 0.45F}, {0.18F, 1.0F, 0.2F}};
        case Palette::automatic:
        case Palette::cycle: break;
    }
    return {compute_tint(phases_rad_ - trail_colour_lag_s * get_angular_velocities(settings)),
            compute_tint(phases_rad_)};
}

}  // namespace fire
