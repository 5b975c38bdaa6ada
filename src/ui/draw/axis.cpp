#include "ui/draw/axis.hpp"
#include "base/text.hpp"

namespace ui {
namespace {

template <typename Callback>
void for_each_tick(const Axis& axis, float spacing_px, std::string_view unit, Callback callback) {
    const double tick_count = std::max(std::abs(axis.to_px - axis.from_px) / spacing_px, 2.0F);
    const double step = get_tick_step((axis.to - axis.from) / tick_count);
    const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
    const double first = std::ceil(axis.from / step - 1e-9);
    for (int tick = 0; (first + tick) * step <= axis.to + step * 1e-9; ++tick) {
        const double value = (first + tick) * step + 0.0;
        callback(axis.to_pixel(value), base::Text{"{:.{}f} {}", value, decimals, unit});
    }
}

}  // namespace

double get_tick_step(double min_step) noexcept {
    const double power = std::pow(10, std::floor(std::log10(min_step)));
    const double digit = min_step / power;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

float get_gutter_width(const Painter& painter) {
    return std::round(painter.get_label_size() * 4.5F);
}

Rect draw_plot_frame(const Painter& painter, Rect area, bool has_bottom_labels) {
    area.cut_left(get_gutter_width(painter));
    if (has_bottom_labels) area.cut_bottom(painter.get_label_size() * 1.3F);
    draw_outline(painter, area, painter.colours.line, 1);
    return area.inset(1, 1);
}

void draw_gutter_label(const Painter& painter, Rect plot, float y, std::string_view text) {
    const float half = std::min(painter.get_label_size() * 0.55F, plot.height() / 2);
    y = std::clamp(y, plot.top + half, std::max(plot.bottom - half, plot.top + half));
    draw_text(painter,
              {plot.left - get_gutter_width(painter), y - half,
               plot.left - 5 * painter.get_layout_scale(), y + half},
              {painter.get_label_size(), painter.colours.dim, Face::regular, Align::right}, text);
}

void draw_vertical_axis(const Painter& painter, Rect plot, const Axis& axis,
                        std::string_view unit) {
    for_each_tick(axis, painter.get_label_size() * 1.7F, unit,
                  [&](float y, const base::Text& label) {
                      fill_rect(painter, {plot.left, y, plot.right, y + 1}, painter.colours.raised);
                      draw_gutter_label(painter, plot, y, label);
                  });
}

void draw_horizontal_axis(const Painter& painter, Rect plot, const Axis& axis,
                          std::string_view unit) {
    const TextStyle style{painter.get_label_size(), painter.colours.dim};
    float min_left = 0;  // A label that would overlap the previous one is omitted.
    for_each_tick(axis, style.size * (unit == "s" || axis.to - axis.from > 5 ? 4.5F : 7), unit,
                  [&](float x, const base::Text& label) {
                      const float width = measure_text(painter, style, label).x + 1;
                      const float left = std::max(std::min(x - width / 2, plot.right - width),
                                                  axis.from == 0 ? plot.left : 0);
                      fill_rect(
                          painter,
                          {x, plot.bottom, x + 1, plot.bottom + 3 * painter.get_layout_scale()},
                          painter.colours.dim);
                      if (left < min_left) return;
                      min_left = left + width + style.size / 4;
                      draw_text(painter,
                                {left, plot.bottom + style.size * 0.25F, left + width,
                                 plot.bottom + style.size * 1.35F},
                                style, label);
                  });
}

void draw_dashes(const Painter& painter, Rect line, ImU32 colour) {
    const float dash = std::max(std::round(5 * painter.get_layout_scale()), 2.0F);
    const bool is_horizontal = line.width() > line.height();
    while ((is_horizontal ? line.width() : line.height()) > 0) {
        fill_rect(painter, is_horizontal ? line.cut_left(dash) : line.cut_top(dash), colour);
        is_horizontal ? line.cut_left(dash) : line.cut_top(dash);
    }
}

}  // namespace ui
