#include "ui/views/single_view.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "ui/patterns/lane_draw_data.hpp"
#include "ui/patterns/marker.hpp"
#include "ui/patterns/test_pattern.hpp"
#include "ui/views/graph_toolbar.hpp"
#include "ui/views/metric_grid.hpp"
#include "ui/views/stage_view.hpp"

namespace ui {
namespace {

constexpr auto default_metric_ids = std::to_array<measure::MetricId>(
    {measure::MetricId::avg_fps, measure::MetricId::p99_ms, measure::MetricId::max_ms,
     measure::MetricId::low1_fps, measure::MetricId::missed, measure::MetricId::cpu_ms,
     measure::MetricId::gpu_ms, measure::MetricId::wait_cpu_percent});
constexpr auto presenter_metric_ids = std::to_array<measure::MetricId>(
    {measure::MetricId::avg_fps, measure::MetricId::p99_ms, measure::MetricId::wait_cpu_percent,
     measure::MetricId::input_age_ms});

// The fire is dark in every theme.
constexpr ImU32 fire_overlay_colour = IM_COL32(240, 240, 245, 255);

// While a slider is dragged, the statistics reset every frame, so the recent frame rate replaces
// the average.
measure::MetricSet get_live_metrics(const Context& context) {
    measure::MetricSet metrics = context.view.get_metrics().front();
    const auto& rates =
        context.view.get_window_stream().get_visible_measurements().meter.get_rates();
    if (!metrics[measure::MetricId::avg_fps] && rates && rates->spans_a_change)
        metrics[measure::MetricId::avg_fps] = rates->fps;
    return metrics;
}

void draw_dock(const Context& context, Rect area, PlotSet& plots) {
    const float gap = 8 * context.get_layout_scale();
    if (context.settings.panel) {
        draw_graph_toolbar(context, area.cut_top(ImGui::GetFrameHeight()));
        area.cut_top(gap);
    }
    const auto ids = context.is_presenting() ? select_metric_ids(context, presenter_metric_ids)
                                             : default_metric_ids;
    draw_pinned_metrics(context, area, ids);
    const bool is_narrow = ids.size() > 4 && area.width() < context.get_metric_size() * 34;
    draw_metric_grid(context, area, ids, is_narrow ? 4 : ids.size(), get_live_metrics(context));
    area.cut_bottom(gap / 2);

    const measure::Measurements& run = context.view.get_window_stream().get_visible_measurements();
    plots.begin_frame(context, area.width());
    plots.add_series(context, run, context.colours.accent);
    plots.draw_shared_legend(context, area);
    plots.draw(context, area, 0);
}

}  // namespace

void draw_single_view(const Context& context, Rect area, PlotSet& plots) {
    const session::Session& session = context.session;
    const bool has_dock = context.settings.panel || context.is_presenting();
    const float unit = context.get_layout_scale();
    const bool has_fire = context.settings.lane_view == settings::LaneView::fire;
    LaneDrawData marker = make_lane_draw_data(context, 0);
    const bool side_by_side = has_fire && has_dock && !context.view.is_graph_hidden() &&
                              area.width() > 2.3F * area.height();
    if (side_by_side) {
        const Rect track = area.cut_top(40 * unit).inset(12 * unit, 5 * unit);
        marker.colour = context.colours.text;
        if (context.settings.marker) draw_marker(context, track, marker);
        draw_dock(context, area.cut_right(area.width() * 0.68F).inset(12 * unit, 6 * unit), plots);
    } else if (has_dock) {
        const float pinned_height = session.get_pinned_run() ? context.get_title_size() * 2.5F : 0;
        const float height = std::min(
            unit * (context.view.is_graph_hidden() && !context.settings.panel ? 84.0F : 262.0F) +
                pinned_height,
            area.height() * 0.56F);
        draw_dock(context, area.cut_bottom(height).inset(12 * unit, 9 * unit), plots);
    }
    // The final image is the background of the marker and the caption. Other stages leave them
    // room.
    const bool is_fire_background =
        has_fire && context.view.get_settings().render_stage == settings::RenderStage::final_image;
    if (is_fire_background) draw_fire_stages(context, area, 0);
    const ImU32 overlay_colour = is_fire_background ? fire_overlay_colour : context.colours.text;

    Rect content = area.inset(14 * unit, 12 * unit);
    const Rect caption_line = content.cut_bottom(has_dock ? context.get_title_size() * 1.3F : 0);
    marker.colour = overlay_colour;
    if (!has_fire) draw_test_pattern(context, content, 0.98F);
    if (has_fire && context.settings.marker && !side_by_side)
        draw_marker(context, content.cut_top(26 * unit), marker);
    if (has_fire && !is_fire_background) draw_fire_stages(context, content.inset(0, 3 * unit), 0);
    // The caption lists the settings, which can reveal the answer to a lesson's question.
    if (!has_dock ||
        (context.view.get_lesson_step() != nullptr && !context.view.has_modified_settings()))
        return;
    base::LongText caption{
        "{}", context.view.get_window_stream().get_visible_measurements().title.view()};
    if (context.view.get_playback().is_paused) caption.append("  ·  paused");
    if (context.view.get_playback().is_frozen) caption.append("  ·  frozen");
    if (session.get_recorder() != nullptr) caption.append("  ·  recording");
    draw_text(context, caption_line,
              {context.get_title_size(), with_opacity(overlay_colour, 0.8F), Face::bold}, caption);
}

}  // namespace ui
