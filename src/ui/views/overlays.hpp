// The dialogs: hotkeys, lesson menu, file browser and limiter comparison.
#pragma once

#include "ui/draw/context.hpp"
#include "ui/panel/file_section.hpp"

namespace ui {

void draw_overlay(const Context& context, Rect window, FileSectionState& file_state);

}  // namespace ui
