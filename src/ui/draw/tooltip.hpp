// Hover tests and tooltips.
#pragma once

#include <string_view>

#include "ui/draw/context.hpp"

namespace ui {

bool is_hovered(Rect area);
void show_tooltip(const Context& context, std::string_view text);

// Shows a tooltip for the last widget, or for `area`, after the hover delay.
void show_hover_tooltip(const Context& context, std::string_view text);

void show_hover_tooltip(const Context& context, Rect area, std::string_view text);

}  // namespace ui
