#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ui/draw/painter.hpp"

namespace support {

// Forwards to another canvas, and records each line of text that is drawn.
class RecordingCanvas final : public ui::Canvas {
public:
    struct Line {
        std::string text;
        float size;
        ui::Rect bounds;
    };

    explicit RecordingCanvas(ui::Canvas& target) : target_{target} {}

    void fill_rect(ui::Rect area, ImU32 colour, float rounding) override {
        target_.fill_rect(area, colour, rounding);
    }
    ImVec2 measure_text(const ui::TextStyle& style, std::string_view text) const override {
        return target_.measure_text(style, text);
    }
    void draw_text(ImVec2 position, const ui::TextStyle& style, std::string_view text) override {
        const ImVec2 extent = measure_text(style, text);
        const float left = position.x - extent.x * static_cast<float>(style.align) / 2;
        lines_.push_back({std::string{text},
                          style.size,
                          {left, position.y, left + extent.x, position.y + extent.y}});
        target_.draw_text(position, style, text);
    }

    const std::vector<Line>& get_lines() const { return lines_; }

    // Whether all of `text` was drawn in consecutive lines. Spaces are ignored, since wrapping
    // removes them.
    bool contains_text(std::string_view text) const {
        std::string drawn;
        for (const Line& line : lines_) drawn += line.text;
        return remove_spaces(drawn).contains(remove_spaces(std::string{text}));
    }

private:
    static std::string remove_spaces(std::string text) {
        std::erase_if(text, [](char character) { return character == ' ' || character == '\n'; });
        return text;
    }

    ui::Canvas& target_;
    std::vector<Line> lines_;
};

}  // namespace support
