#include "ui/plots/legend.hpp"

#include <algorithm>
#include <cmath>

namespace ui {

void draw_legend(const Painter& painter, Rect area, std::span<const LegendEntry> entries) {
    TextStyle style{painter.get_label_size(), painter.colours.dim};
    float width = 0;
    for (const LegendEntry& entry : entries)
        width += measure_text(painter, style, entry.label).x + style.size * 1.7F;
    style.size = std::floor(style.size * std::min(area.width() / width, 1.0F));
    for (const LegendEntry& entry : entries) {
        fill_rect(
            painter,
            area.cut_left(style.size * 0.75F).inset(0, (area.height() - style.size * 0.75F) / 2),
            entry.colour);
        area.cut_left(style.size * 0.3F);
        draw_inline_text(painter, area, style, entry.label);
    }
}

}  // namespace ui
