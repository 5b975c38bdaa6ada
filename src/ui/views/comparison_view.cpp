#include "ui/views/comparison_view.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string_view>

#include "ui/draw/axis.hpp"
#include "ui/draw/tooltip.hpp"

namespace ui {
namespace {

using Result = loop::Comparison::Result;

void draw_results_table(const Context& context, Rect area, std::span<const Result> results) {
    const auto columns = context.session.get_comparison()->get_table_columns();
    const float size = context.get_title_size();
    for (std::size_t row = 0; row <= results.size(); ++row) {
        Rect line = area.get_row(row, results.size() + 1, 0);
        const Rect name = line.cut_left(size * 4.5F);
        fill_rect(context, {name.left, line.bottom - 1, line.right, line.bottom},
                  context.colours.raised);
        if (row > 0)
            draw_text(context, name, {size, context.colours.accent, Face::bold},
                      loop::get_mode_name(results[row - 1].mode));
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const measure::MetricDescriptor& descriptor = measure::get_metric(columns[column]);
            const Rect cell =
                line.get_column(column, columns.size(), 6 * context.get_layout_scale());
            draw_text(context, cell,
                      {size, row == 0 ? context.colours.dim : context.colours.text, Face::regular,
                       Align::right},
                      row == 0 ? base::Text{"{}", descriptor.label}
                               : measure::format_metric(descriptor.id, results[row - 1].metrics));
            show_hover_tooltip(context, cell, descriptor.help);
        }
    }
}

void draw_trade_off_plot(const Context& context, Rect area, std::span<const Result> results) {
    constexpr std::array labels{"0.1 µs", "1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms"};
    const float size = context.get_label_size();
    const TextStyle dim_style{size, context.colours.dim, Face::regular, Align::centre};
    draw_text(context, area.cut_top(size * 1.6F), dim_style,
              "p95 pacing error (y) against wait CPU time per frame (x): lower left is better");
    const Rect plot = draw_plot_frame(context, area, true);
    if (!plot.has_min_size(size * 4)) return;
    // Both axes are log10 of microseconds.
    const Axis x_axis{0.5, 5.5, plot.left, plot.right};
    const Axis y_axis{-1.5, 4.5, plot.bottom, plot.top};
    for (int decade = -1; decade <= 5; ++decade) {
        const float x = x_axis.to_pixel(decade);
        const float y = y_axis.to_pixel(decade);
        if (decade < y_axis.to) {
            fill_rect(context, {plot.left, y, plot.right, y + 1}, context.colours.raised);
            draw_gutter_label(context, plot, y, labels[decade + 1]);
        }
        if (decade < x_axis.from) continue;
        fill_rect(context, {x, plot.top, x + 1, plot.bottom}, context.colours.raised);
        draw_text(context, {x - size * 3, plot.bottom, x + size * 3, plot.bottom + size * 1.4F},
                  dim_style, labels[decade + 1]);
    }

    std::array<Rect, loop::Comparison::mode_count> label_areas{};
    for (std::size_t index = 0; index < results.size(); ++index) {
        const measure::MetricSet& metrics = results[index].metrics;
        if (!metrics[measure::MetricId::error_p95_us]) continue;
        const ImVec2 point{
            x_axis.to_pixel(std::log10(*metrics[measure::MetricId::wait_cpu_us] + 1e-3)),
            y_axis.to_pixel(std::log10(*metrics[measure::MetricId::error_p95_us] + 1e-3))};
        const TextStyle style{context.get_title_size(), context.colours.text, Face::bold};
        const std::string_view name = loop::get_mode_name(results[index].mode);
        Rect label{point.x + size * 0.7F, point.y - style.size * 0.6F,
                   point.x + size + measure_text(context, style, name).x,
                   point.y + style.size * 0.6F};
        const auto overlaps_label = [&](Rect other) {
            return label.left < other.right && other.left < label.right &&
                   label.top < other.bottom && other.top < label.bottom;
        };
        while (std::ranges::any_of(label_areas, overlaps_label))
            label = {label.left, label.top - 2, label.right, label.bottom - 2};
        label_areas[index] = label;
        ImGui::GetWindowDrawList()->AddCircleFilled(point, size * 0.42F, context.colours.accent);
        draw_text(context, label, style, name);
    }
}

}  // namespace

void draw_comparison(const Context& context, Rect area) {
    const auto results = context.session.get_comparison()->get_results();
    draw_results_table(context, area.cut_top(area.height() * 0.36F), results);
    draw_wrapped_text(context, area.cut_top(context.get_title_size() * 4),
                      {context.get_title_size(), context.colours.text},
                      context.session.get_comparison()->get_recommendation());
    draw_trade_off_plot(context, area, results);
}

}  // namespace ui
