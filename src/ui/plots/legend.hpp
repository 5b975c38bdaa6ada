// A row of colour swatches with labels.
#pragma once

#include <span>
#include <string_view>

#include "ui/draw/painter.hpp"

namespace ui {

struct LegendEntry {
    ImU32 colour;
    std::string_view label;
};

void draw_legend(const Painter& painter, Rect area, std::span<const LegendEntry> entries);

}  // namespace ui
