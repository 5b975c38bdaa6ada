#pragma once

#include <imgui.h>

#include <array>

#include "settings/settings.hpp"

namespace ui {

struct Colours {
    ImU32 background, surface, raised, line;
    ImU32 text, dim, accent, on_accent;
    ImU32 good, warning;
    // After Okabe and Ito's palette, which stays distinct with colour-blindness.
    std::array<ImU32, settings::max_lane_count> lanes;
    // Work, sleep, busy-wait and swap. All differ from the lane colours.
    std::array<ImU32, 4> frame_phases;
    ImU32 gpu;
};

const Colours& get_colours(const settings::WindowSettings& window) noexcept;
void apply_style(const Colours& colours, float scale);
ImU32 with_opacity(ImU32 colour, float opacity) noexcept;

}  // namespace ui
