#include "ui/views/metric_grid.hpp"

#include <algorithm>

#include "ui/draw/tooltip.hpp"
#include "ui/plots/metric_tile.hpp"

namespace ui {

void draw_metric_grid(const Context& context, Rect& area, std::span<const measure::MetricId> ids,
                      std::size_t column_count, const measure::MetricSet& metrics) {
    if (ids.empty()) return;
    column_count = std::min(column_count, ids.size());
    const std::size_t row_count = (ids.size() + column_count - 1) / column_count;
    const float row_height = (context.get_label_size() + context.get_metric_size()) * 1.2F;
    const Rect block =
        area.cut_bottom(std::min(row_height * static_cast<float>(row_count),
                                 area.height() * (context.view.is_graph_hidden() ? 0.9F : 0.4F)));
    for (std::size_t index = 0; index < ids.size(); ++index) {
        Rect tile =
            block.get_row(index / column_count, row_count, 0)
                .get_column(index % column_count, column_count, 8 * context.get_layout_scale());
        if (index + 1 == ids.size()) tile.right = std::max(tile.right, block.right);
        const measure::MetricDescriptor& row = measure::get_metric(ids[index]);
        show_hover_tooltip(context, tile, row.help);
        draw_metric_tile(context, tile, row, metrics, context.view.is_metric_hidden(row.id));
    }
}

std::span<const measure::MetricId> select_metric_ids(
    const Context& context, std::span<const measure::MetricId> default_ids) {
    const lessons::Step* step = context.view.get_lesson_step();
    return step != nullptr ? step->featured_metrics : default_ids;
}

void draw_pinned_metrics(const Context& context, Rect& area,
                         std::span<const measure::MetricId> ids) {
    const auto& pinned = context.session.get_pinned_run();
    if (!pinned) return;
    const TextStyle style{context.get_title_size(), context.colours.dim, Face::bold};
    const measure::MetricSet metrics{
        pinned->get_metric_inputs(context.settings, context.session.get_system_info())};
    Rect row = area.cut_bottom(style.size * 2.5F);
    draw_text(context, row.cut_top(row.height() / 2),
              {context.get_label_size(), context.colours.dim},
              base::LongText{"Pinned, in grey: {}", pinned->title.view()});
    const bool needs_labels = context.view.get_lanes() != nullptr;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const measure::MetricDescriptor& descriptor = measure::get_metric(ids[index]);
        draw_text(
            context, row.get_column(index, ids.size(), 8 * context.get_layout_scale()), style,
            base::Text{"{}{}{}", needs_labels ? descriptor.label : "", needs_labels ? " " : "",
                       measure::format_metric(descriptor.id, metrics).view()});
    }
}

}  // namespace ui
