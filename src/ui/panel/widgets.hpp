// Labels and buttons with tooltips.
#pragma once

#include <string_view>

#include "ui/draw/context.hpp"
#include "ui/draw/painter.hpp"

namespace ui {

// Draws a label in a strip removed from the left of `area`.
void draw_label(const Context& context, Rect& area, std::string_view text, std::string_view help);

bool draw_button(const Context& context, Rect area, const char* label, std::string_view help,
                 bool is_selected = false);
void draw_command_button(const Context& context, Rect area, const char* label,
                         std::string_view help, session::Command command, bool is_selected = false);

// The style of the panel's secondary text.
TextStyle make_small_style(const Context& context, ImU32 colour);

// Draws small right-aligned `text` with the tooltip `help`.
void draw_annotation(const Context& context, Rect area, std::string_view text, ImU32 colour,
                     std::string_view help);

}  // namespace ui
