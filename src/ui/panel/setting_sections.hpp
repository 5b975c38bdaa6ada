// The panel's collapsible groups of settings.
#pragma once

#include "ui/draw/context.hpp"
#include "ui/panel/file_section.hpp"

namespace ui {

void draw_sections(const Context& context, FileSectionState& file_state);

}  // namespace ui
