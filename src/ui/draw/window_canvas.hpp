// A Canvas that draws into the current ImGui window.
#pragma once

#include <string_view>

#include "ui/draw/painter.hpp"

namespace ui {

class WindowCanvas final : public Canvas {
public:
    explicit WindowCanvas(Fonts& fonts) : fonts_{fonts} {}

    void fill_rect(Rect area, ImU32 colour, float rounding) override;
    ImVec2 measure_text(const TextStyle& style, std::string_view text) const override;
    void draw_text(ImVec2 position, const TextStyle& style, std::string_view text) override;

private:
    Fonts& fonts_;
};

}  // namespace ui
