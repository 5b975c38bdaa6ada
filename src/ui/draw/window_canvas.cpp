#include "ui/draw/window_canvas.hpp"

#include <cfloat>
#include <cmath>

namespace ui {

void WindowCanvas::fill_rect(Rect area, ImU32 colour, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(area.get_min(), area.get_max(), colour, rounding);
}

ImVec2 WindowCanvas::measure_text(const TextStyle& style, std::string_view text) const {
    const float size = std::round(style.size);
    return fonts_.find_font(style.face, size)
        ->CalcTextSizeA(size, FLT_MAX, 0, text.data(), text.data() + text.size());
}

void WindowCanvas::draw_text(ImVec2 position, const TextStyle& style, std::string_view text) {
    const float size = std::round(style.size);
    fonts_.request_glyphs(text);
    if (style.align != Align::left)
        position.x -= measure_text(style, text).x * static_cast<float>(style.align) / 2;
    ImGui::GetWindowDrawList()->AddText(fonts_.find_font(style.face, size), size,
                                        {std::round(position.x), std::round(position.y)},
                                        style.colour, text.data(), text.data() + text.size());
}

}  // namespace ui
