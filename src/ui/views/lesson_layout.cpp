#include "ui/views/lesson_layout.hpp"

#include <algorithm>

namespace ui {

TextStyle make_body_style(const Context& context, ImU32 colour) {
    return {26 * context.lesson_text_scale, colour};
}

void draw_lesson_heading(const Context& context, Rect& area, std::string_view location,
                         std::string_view key_hints, std::string_view question) {
    const float unit = context.get_layout_scale();
    const float max_height = area.height() * 0.2F;
    area.cut_top(6 * unit);
    Rect line = area.cut_top(26 * unit).inset(12 * unit, 0);
    draw_text(context, line.cut_right(line.width() * 0.4F),
              {15 * unit, context.colours.dim, Face::regular, Align::right}, key_hints);
    draw_text(context, line, {20 * unit, context.colours.accent, Face::bold}, location);

    // At least two lines high, so that the demonstration does not move between steps.
    const TextStyle style{32 * context.lesson_text_scale, context.colours.text, Face::bold};
    const float height =
        std::max(measure_text(context, style, question, line.width() / 0.6F).y, 2 * 32 * unit);
    draw_wrapped_text(context,
                      area.cut_top(std::min(height + 6 * unit, max_height)).inset(12 * unit, 0),
                      style, question);
}

Rect cut_lesson_footer(const Context& context, Rect& area, float height,
                       float max_height_fraction) {
    Rect footer = area.cut_bottom(
        std::min(height * context.lesson_text_scale, area.height() * max_height_fraction));
    fill_rect(context, footer.cut_top(1), context.colours.line);
    return footer.inset(12 * context.get_layout_scale(), 8 * context.get_layout_scale());
}

}  // namespace ui
