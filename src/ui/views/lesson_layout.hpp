// The heading and footer shared by lessons and the blind test.
#pragma once

#include <string_view>

#include "ui/draw/context.hpp"
#include "ui/draw/painter.hpp"

namespace ui {

// The style of the text in the footer.
TextStyle make_body_style(const Context& context, ImU32 colour);

// Draws `location`, `key_hints` and `question` in rows removed from the top of `area`.
void draw_lesson_heading(const Context& context, Rect& area, std::string_view location,
                         std::string_view key_hints, std::string_view question);

// Removes the footer from the bottom of `area`, and returns its content area.
Rect cut_lesson_footer(const Context& context, Rect& area, float height, float max_height_fraction);

}  // namespace ui
