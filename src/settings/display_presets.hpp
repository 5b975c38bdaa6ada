// Named combinations of the simulated display's settings.
#pragma once

#include <array>
#include <cmath>

#include "settings/settings.hpp"

namespace settings {

struct DisplayPreset {
    const char* name;
    bool tearing = false;
    int queue_depth = 0;
    bool is_variable = false;

    // Keeps the refresh rates of `model`.
    ModelSettings apply_to(const ModelSettings& model, double monitor_hz) const noexcept {
        // Common ranges are 48 to 144 Hz, and 40 to 60 Hz.
        const double default_min_hz =
            std::min(48.0, std::ceil(model.get_refresh_hz(monitor_hz) * 2 / 3));
        const double min_hz = model.is_variable() ? model.vrr_hz : default_min_hz;
        return {model.hz, tearing, queue_depth, is_variable ? min_hz : 0};
    }
};

inline constexpr auto display_presets = std::to_array<DisplayPreset>({
    {"mailbox"},
    {"tearing", true},
    {"vsync, two buffers", false, 1},
    {"vsync, three buffers", false, 2},
    {"variable refresh", false, 1, true},
});

// Of the preset that is nearest to `model`.
constexpr std::size_t get_display_preset_index(const ModelSettings& model) noexcept {
    if (model.vrr_hz >= 1) return 4;
    if (model.tearing) return 1;
    return model.queue_depth == 0 ? 0 : model.queue_depth == 1 ? 2 : 3;
}

// Also names the combinations that have no preset.
constexpr const char* get_display_name(const ModelSettings& model) noexcept {
    const std::size_t index = get_display_preset_index(model);
    if (index == 4 && model.tearing) return "variable refresh, then tearing";
    if (index == 3 && model.queue_depth > 2) return "vsync, four buffers";
    return display_presets[index].name;
}

}  // namespace settings
