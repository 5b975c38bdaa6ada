// Drawing primitives shared by the window and the SVG charts.
#pragma once

#include <string_view>

#include "ui/draw/fonts.hpp"
#include "ui/draw/rect.hpp"
#include "ui/draw/theme.hpp"

namespace ui {

enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
    float size;
    ImU32 colour;
    Face face = Face::regular;
    Align align = Align::left;
};

class Canvas {
public:
    Canvas() = default;
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    virtual ~Canvas() = default;

    virtual void fill_rect(Rect area, ImU32 colour, float rounding) = 0;
    virtual ImVec2 measure_text(const TextStyle& style, std::string_view text) const = 0;
    // `position` is the top of the text, at its left, centre or right according to `style.align`.
    virtual void draw_text(ImVec2 position, const TextStyle& style, std::string_view text) = 0;
};

struct Painter {
    Canvas& canvas;
    const Colours& colours;
    float scale;
    float large_scale;  // The scale of projected text; 0 unless presenting.

    bool is_presenting() const noexcept { return large_scale > 0; }
    // The scale of text and spacing outside the panel.
    float get_layout_scale() const noexcept { return is_presenting() ? large_scale : scale; }
    float get_label_size() const noexcept {
        return is_presenting() ? 17 * large_scale : small_size * scale;
    }
    float get_title_size() const noexcept {
        return is_presenting() ? 20 * large_scale : body_size * scale;
    }
    float get_metric_size() const noexcept {
        return is_presenting() ? 32 * large_scale : 20 * scale;
    }
};

// The functions below never interpret text as a format string or an ImGui ID.
void fill_rect(const Painter& painter, Rect area, ImU32 colour, float rounding = 0);
void draw_outline(const Painter& painter, Rect area, ImU32 colour, float thickness);

ImVec2 measure_text(const Painter& painter, const TextStyle& style, std::string_view text,
                    float wrap_width = 0);
// Draws one line, centred vertically and scaled down to fit `area`. Returns its width.
float draw_text(const Painter& painter, Rect area, TextStyle style, std::string_view text);
// Draws wrapped text, scaled down to fit `area`.
void draw_wrapped_text(const Painter& painter, Rect area, TextStyle style, std::string_view text);
// Draws at the left of `area` and removes the used width from it.
void draw_inline_text(const Painter& painter, Rect& area, const TextStyle& style,
                      std::string_view text);

}  // namespace ui
