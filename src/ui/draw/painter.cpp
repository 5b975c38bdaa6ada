#include "ui/draw/painter.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace ui {
namespace {

// Smaller text is illegible, and is omitted so that it cannot overlap other text.
constexpr float min_text_size = 7;

void draw_if_legible(const Painter& painter, ImVec2 position, const TextStyle& style,
                     std::string_view text) {
    if (!text.empty() && style.size >= min_text_size)
        painter.canvas.draw_text(position, style, text);
}

ImVec2 measure_line(const Painter& painter, const TextStyle& style, std::string_view text) {
    return text.empty() || style.size < min_text_size ? ImVec2{}
                                                      : painter.canvas.measure_text(style, text);
}

// The byte length of the first word, including a trailing space. CJK text may break before any
// character except closing punctuation.
std::size_t get_word_length(std::string_view text) {
    constexpr std::u32string_view closing_punctuation = U"、。，．！？：；」』）ー";
    text = text.substr(0, std::min(text.find(' '), text.size() - 1) + 1);
    std::size_t length = text.size();
    for_each_character(text, [&](unsigned character, std::size_t offset) {
        const bool allows_break =
            character >= first_cjk_character && !closing_punctuation.contains(character);
        if (offset > 0 && allows_break) length = std::min(length, offset);
    });
    return length;
}

// ImGui's own wrapping would break after the point in "16.67".
template <typename Callback>
void for_each_line(const Painter& painter, const TextStyle& style, std::string_view text,
                   float width, Callback callback) {
    while (!text.empty()) {
        std::size_t length = 0;
        for (float line_width = 0; length < text.size();) {
            const std::string_view word = text.substr(length, get_word_length(text.substr(length)));
            if (length > 0 &&
                line_width + measure_line(painter, style, base::trim_whitespace(word)).x > width)
                break;
            line_width += measure_line(painter, style, word).x;
            length += word.size();
        }
        callback(base::trim_whitespace(text.substr(0, length)));
        text.remove_prefix(length);
    }
}

}  // namespace

void fill_rect(const Painter& painter, Rect area, ImU32 colour, float rounding) {
    painter.canvas.fill_rect(area, colour, rounding);
}

void draw_outline(const Painter& painter, Rect area, ImU32 colour, float thickness) {
    fill_rect(painter, area.cut_top(thickness), colour);
    fill_rect(painter, area.cut_bottom(thickness), colour);
    fill_rect(painter, area.cut_left(thickness), colour);
    fill_rect(painter, area.cut_right(thickness), colour);
}

ImVec2 measure_text(const Painter& painter, const TextStyle& style, std::string_view text,
                    float wrap_width) {
    if (wrap_width <= 0) return measure_line(painter, style, text);
    ImVec2 extent;
    for_each_line(painter, style, text, wrap_width, [&](std::string_view line) {
        const ImVec2 line_extent = measure_line(painter, style, line);
        extent = {std::max(extent.x, line_extent.x), extent.y + line_extent.y};
    });
    return extent;
}

float draw_text(const Painter& painter, Rect area, TextStyle style, std::string_view text) {
    if (!area.has_min_size(1)) return 0;
    ImVec2 extent = measure_text(painter, style, text);
    if (extent.x > area.width() || extent.y > area.height()) {
        style.size = std::floor(std::round(style.size) *
                                std::min(area.width() / extent.x, area.height() / extent.y));
        extent = measure_text(painter, style, text);
    }
    const float anchor_offset = area.width() * static_cast<float>(style.align) / 2;
    draw_if_legible(painter, {area.left + anchor_offset, area.get_centre().y - extent.y / 2}, style,
                    text);
    return extent.x;
}

void draw_wrapped_text(const Painter& painter, Rect area, TextStyle style, std::string_view text) {
    if (!area.has_min_size(min_text_size)) return;
    style.align = Align::left;
    ImVec2 extent = measure_text(painter, style, text, area.width());
    while (extent.x > area.width() || extent.y > area.height()) {
        style.size *= 0.93F;
        extent = measure_text(painter, style, text, area.width());
    }
    float y = area.get_centre().y - extent.y / 2;
    for_each_line(painter, style, text, area.width(), [&](std::string_view line) {
        draw_if_legible(painter, {area.left, y}, style, line);
        y += std::round(style.size);
    });
}

void draw_inline_text(const Painter& painter, Rect& area, const TextStyle& style,
                      std::string_view text) {
    area.cut_left(draw_text(painter, area, style, text) + style.size * 0.55F);
}

}  // namespace ui
