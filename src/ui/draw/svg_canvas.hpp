#pragma once

#include <string>

#include "ui/draw/painter.hpp"

namespace ui {

class SvgCanvas final : public Canvas {
public:
    void fill_rect(Rect area, ImU32 colour, float rounding) override;
    // An overestimate, because the SVG viewer chooses the font.
    ImVec2 measure_text(const TextStyle& style, std::string_view text) const override;
    void draw_text(ImVec2 position, const TextStyle& style, std::string_view text) override;

    std::string finish_document(ImVec2 size);

private:
    void flush_path();

    std::string body_;
    // Consecutive rectangles of one colour share a path, which takes a third of the bytes.
    std::string path_;
    ImU32 path_colour_ = 0;
};

}  // namespace ui
