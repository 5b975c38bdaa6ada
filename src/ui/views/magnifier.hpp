// The magnifier of the trail's ping-pong targets, and the labels of their roles.
#pragma once

#include "ui/draw/context.hpp"

namespace ui {

constexpr char get_target_letter(int target_index) noexcept {
    return static_cast<char>('A' + target_index);
}

// False while the targets swap too fast for a label to be read, or to be shown without flicker.
bool are_target_roles_visible(const Context& context) noexcept;
ImU32 get_target_role_colour(const Context& context, bool is_written) noexcept;

// Shows the same texels of both targets in `area`. It marks them in each of `layout.targets`, where
// a click moves them.
void draw_magnifier(const Context& context, Rect area, const TrailInfo& trail, StageLayout& layout);

}  // namespace ui
