#pragma once

#include <cstdint>

#include <glm/vec3.hpp>

namespace fire {

enum class Palette : std::uint8_t { automatic, heat, cycle, gas, copper };

struct ColourSettings {
    Palette palette = Palette::automatic;
    double red_rad_s = 0.2;
    double green_rad_s = 0.4;
    double blue_rad_s = 0.6;

    bool operator==(const ColourSettings&) const = default;
};

// Per-channel exposure per unit of heat, at low and high heat. Every tint saturates to white.
struct Tints {
    glm::vec3 cool;
    glm::vec3 hot;

    bool operator==(const Tints&) const = default;
};

// Red, green and blue each follow a sine of time with its own angular velocity. The phases are
// accumulated, so the colour is continuous when a velocity changes.
class ColourCycle {
public:
    void advance(double seconds, const ColourSettings& settings) noexcept;
    Tints get_tints(const ColourSettings& settings, Palette scene_default) const noexcept;

private:
    glm::dvec3 phases_rad_{1.4, -0.3, -1.9};
};

}  // namespace fire
