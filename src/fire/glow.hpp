#pragma once

namespace fire {

// Multipliers for the scene's trail half-life and blur rate.
struct GlowSettings {
    double trail = 1;
    double blur = 1;

    bool operator==(const GlowSettings&) const = default;
};

}  // namespace fire
