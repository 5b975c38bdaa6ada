// The settings panel at the left of the window.
#pragma once

#include "ui/draw/context.hpp"
#include "ui/panel/file_section.hpp"

namespace ui {

void draw_panel(const Context& context, Rect area, FileSectionState& file_state);

}  // namespace ui
