#include "ui/views/lanes_view.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>
#include <span>
#include <string_view>

#include "ui/draw/axis.hpp"
#include "ui/draw/tooltip.hpp"
#include "ui/patterns/lane_label.hpp"
#include "ui/patterns/test_pattern.hpp"
#include "ui/plots/legend.hpp"
#include "ui/plots/refresh_plot.hpp"
#include "ui/plots/time_series_plots.hpp"
#include "ui/views/blind_test_view.hpp"
#include "ui/views/capture_scrubber.hpp"
#include "ui/views/graph_toolbar.hpp"
#include "ui/views/lanes_status.hpp"
#include "ui/views/metric_grid.hpp"
#include "ui/views/stage_view.hpp"

namespace ui {
namespace {

using Phase = lanes::LaneGroup::Phase;

constexpr auto lane_metric_ids = std::to_array<measure::MetricId>(
    {measure::MetricId::avg_fps, measure::MetricId::error_p95_us, measure::MetricId::max_ms,
     measure::MetricId::wait_cpu_percent, measure::MetricId::animation_error_ms,
     measure::MetricId::latency_ms});
constexpr auto display_metric_ids = std::to_array<measure::MetricId>(
    {measure::MetricId::avg_fps, measure::MetricId::animation_error_ms,
     measure::MetricId::latency_ms});
constexpr auto capture_metric_ids = std::to_array<measure::MetricId>(
    {measure::MetricId::avg_fps, measure::MetricId::low1_fps, measure::MetricId::max_ms,
     measure::MetricId::stutters, measure::MetricId::shown_fps, measure::MetricId::dropped});

// Highlights and selects the lane that hotkeys edit. A lesson hides this until the panel is open or
// a setting has changed.
void draw_lane_selection(const Context& context, Rect title, std::size_t index) {
    const session::View& view = context.view;
    const bool is_selectable = view.get_if<session::LanesView>() != nullptr ||
                               (view.get_lesson_step() != nullptr &&
                                (context.settings.panel || view.has_modified_settings()));
    if (!is_selectable || view.get_settings().lanes.size() < 2) return;
    if (is_hovered(title) && ImGui::IsMouseClicked(0))
        context.output.request = {session::Command::select_lane, {}, static_cast<int>(index)};
    show_hover_tooltip(
        context, title,
        "M, W, T, Up and Down change the highlighted lane. Click a title to select it.");
    if (index == view.get_selected_lane())
        fill_rect(
            context, title.inset(-3 * context.get_layout_scale(), 2 * context.get_layout_scale()),
            with_opacity(context.colours.lanes[index], 0.16F), 5 * context.get_layout_scale());
}

// Returns the top edge of the metrics.
float draw_lane_metrics(const Context& context, Rect area, const lanes::LaneGroup& lanes,
                        std::size_t index) {
    const capture::LoadedCapture* capture = lanes.get_capture(index);
    const measure::MetricSet& metrics = context.view.get_metrics()[index];
    const bool shows_display_metrics = context.settings.lane_view == settings::LaneView::motion ||
                                       context.settings.lane_view == settings::LaneView::pointer;
    std::span<const measure::MetricId> default_ids =
        capture != nullptr ? capture_metric_ids : lane_metric_ids;
    if (shows_display_metrics && capture == nullptr) default_ids = display_metric_ids;
    const std::size_t column_count =
        area.width() > context.get_metric_size() *
                           (context.is_presenting() && default_ids.size() == 3 ? 10.0F : 15.0F)
            ? 3
            : 2;
    const auto ids = select_metric_ids(
        context, context.is_presenting() ? default_ids.first(column_count) : default_ids);
    if (!context.is_presenting() && !shows_display_metrics) {
        const Rect line =
            area.cut_bottom(context.get_label_size() * (column_count == 2 ? 2.3F : 1.4F));
        base::Text text{"{:.0f} frames rendered", metrics[measure::MetricId::frames].value_or(0)};
        if (metrics[measure::MetricId::frames_shown])
            text.append(", {:.0f} shown", *metrics[measure::MetricId::frames_shown]);
        if (metrics[measure::MetricId::speed_percent])
            text.append("; speed {:.1f}%", *metrics[measure::MetricId::speed_percent]);
        if (capture != nullptr)
            text = base::Text{"{:.0f} frames, {}{}", metrics[measure::MetricId::frames].value_or(0),
                              capture->format,
                              capture->truncated_line_number ? ", last line truncated" : ""};
        draw_wrapped_text(context, line, {context.get_label_size(), context.colours.dim}, text);
        show_hover_tooltip(context, line,
                           "Frames that this lane rendered, those that reached the window, and "
                           "simulated time as a percentage of wall time.");
    }
    draw_metric_grid(context, area, ids, column_count, metrics);
    return area.bottom;
}

float get_pattern_height_fraction(const Context& context) {
    if (context.view.is_graph_hidden()) return 0.76F;
    const bool scrolls = context.settings.lane_view == settings::LaneView::motion;
    if (context.is_presenting()) return scrolls ? 0.52F : 0.44F;
    return context.view.get_metrics().size() > 2 ? 0.58F : 0.5F;
}

void draw_placeholder(const Context& context, Rect area, std::string_view text) {
    draw_text(context, area,
              {context.get_title_size(), context.colours.dim, Face::regular, Align::centre}, text);
}

void draw_recording_progress(const Context& context, Rect bar, const lanes::LaneGroup& lanes,
                             std::size_t index) {
    if (lanes.get_phase() != Phase::recording) return;
    const double progress = index == lanes.get_recording_index() ? lanes.get_recording_progress()
                            : lanes.has_source(index)            ? 1
                                                                 : 0;
    fill_rect(context, bar, context.colours.raised);
    fill_rect(context, bar.cut_left(bar.width() * static_cast<float>(progress)),
              context.colours.lanes[index]);
}

Rect get_lane_column(const Context& context, Rect row, std::size_t lane) {
    return row.get_column(lane, context.view.get_lanes()->size(), 14 * context.get_layout_scale());
}

// Draws the metrics, strips and legends, and removes their rows from the bottom of `area`. Legends
// span all lanes, because one lane can be too narrow.
void draw_graph_footers(const Context& context, Rect& area, const lanes::LaneGroup& lanes,
                        const PlotSet& plots) {
    const float unit = context.get_layout_scale();
    const auto for_each_lane = [&](Rect row, auto draw) {
        for (std::size_t index = 0; index < lanes.size(); ++index) {
            if (lanes.has_source(index)) draw(get_lane_column(context, row, index), index);
        }
    };
    for_each_lane(area, [&](Rect column, std::size_t index) {
        area.bottom = std::min(area.bottom, draw_lane_metrics(context, column, lanes, index));
    });
    area.cut_bottom(5 * unit);
    if (!context.is_presenting() && area.height() > 130 * unit &&
        context.settings.graph != settings::GraphView::refreshes) {
        Rect legend = area.cut_bottom(context.get_label_size() * 1.3F);
        legend.cut_left(get_gutter_width(context));
        draw_legend(context, legend, make_refresh_legend(context.colours));
        for_each_lane(area.cut_bottom(16 * unit), [&](Rect strip, std::size_t index) {
            draw_refresh_strip(context, strip,
                               lanes.get_streams()[index].get_visible_measurements(),
                               plots.get_series(index).refreshes, true);
        });
        area.cut_bottom(5 * unit);
    }
    if (!context.is_presenting() && area.height() >= 200 * unit) {
        for_each_lane(area.cut_bottom(42 * unit), [&](Rect strip, std::size_t index) {
            draw_pacing_error_strip(context, strip, plots.get_series(index));
        });
        area.cut_bottom(5 * unit);
    }
    plots.draw_shared_legend(context, area);
}

void draw_lane_graph(const Context& context, Rect area, const lanes::LaneGroup& lanes,
                     std::size_t index, const PlotSet& plots) {
    const capture::LoadedCapture* capture = lanes.get_capture(index);
    const bool lacks_cpu_times =
        capture != nullptr && capture->statistics.get_cpu_totals().frame_count == 0;
    const settings::Settings& settings = context.settings;
    const char* unavailable_reason = nullptr;
    if (lacks_cpu_times && (settings.graph == settings::GraphView::stacked ||
                            settings.graph == settings::GraphView::busy ||
                            settings.graph == settings::GraphView::drift)) {
        unavailable_reason = "This log has frame times, but no CPU times.";
    } else if (lacks_cpu_times && settings.interval_type == settings::IntervalType::starts &&
               capture->interval_type != settings.interval_type) {
        unavailable_reason = "This log has swap times, but no frame starts.";
    }
    if (unavailable_reason == nullptr) return plots.draw(context, area, index);
    draw_outline(context, area, context.colours.line, 1);
    draw_placeholder(context, area.inset(6 * context.get_layout_scale(), 0), unavailable_reason);
}

void draw_lane_heading(const Context& context, Rect area, const lanes::LaneGroup& lanes,
                       std::size_t index) {
    const Rect bar = area.cut_bottom(4 * context.get_layout_scale());
    draw_lane_selection(context, area, index);
    draw_lane_name(context, area, index);
    draw_recording_progress(context, bar, lanes, index);
}

float get_lane_heading_height(const Context& context) {
    // The motion pattern already draws each lane's name.
    const bool has_name_above = context.settings.lane_view == settings::LaneView::motion;
    return context.get_title_size() * (!context.is_presenting() ? 2.1F
                                       : has_name_above         ? 1.3F
                                                                : 1.7F) +
           4 * context.get_layout_scale();
}

void draw_lane(const Context& context, Rect area, const lanes::LaneGroup& lanes, std::size_t index,
               const PlotSet& plots) {
    const float gap = 5 * context.get_layout_scale();
    if (!lanes.has_source(index)) return draw_placeholder(context, area, "not recorded yet");

    const bool has_fire = context.settings.lane_view == settings::LaneView::fire;
    if (!context.view.hides_lanes()) {
        if (!has_fire) return draw_lane_graph(context, area, lanes, index, plots);

        const bool side_by_side = area.width() > 1.6F * area.height();
        draw_lane_graph(context,
                        side_by_side ? area.cut_right(area.width() * 0.68F)
                                     : area.cut_bottom(area.height() *
                                                       (context.is_presenting() ? 0.5F : 0.36F)),
                        lanes, index, plots);
        side_by_side ? area.cut_right(gap) : area.cut_bottom(gap);
    }
    // A software rasteriser would compete for CPU time with the lane being recorded.
    const bool would_disturb_recording = lanes.get_phase() == Phase::recording &&
                                         index != lanes.get_recording_index() &&
                                         context.session.get_system_info().is_software_renderer;
    if (has_fire && !would_disturb_recording) draw_fire_stages(context, area, index);
}

}  // namespace

void draw_lanes_view(const Context& context, Rect area, PlotSet& plots) {
    const lanes::LaneGroup& lanes = *context.view.get_lanes();
    area = area.inset(12 * context.get_layout_scale(), 6 * context.get_layout_scale());
    if (lanes.get_phase() == Phase::loading) return draw_placeholder(context, area, "Loading…");

    const bool is_large = context.is_presenting() && !context.view.is_lesson_active();
    const TextStyle status_style{
        is_large ? context.get_label_size() : small_size * context.get_layout_scale(),
        lanes.is_slow_motion() ? context.colours.accent : context.colours.dim};
    // Sized for the longest status, so that the layout is stable.
    const float line_count =
        area.width() < status_style.size * 70 && !context.view.is_lesson_active() ? 2.4F : 1.8F;
    draw_wrapped_text(context, area.cut_top(status_style.size * line_count), status_style,
                      format_lanes_status(context, lanes));
    if (!context.view.hides_lanes()) {
        draw_pinned_metrics(context, area, std::span{lane_metric_ids}.first(4));
        if (context.settings.panel)
            draw_graph_toolbar(context, area.cut_bottom(ImGui::GetFrameHeight()));
        area.cut_bottom(4 * context.get_layout_scale());
    }
    if (context.view.hides_lanes() && context.settings.lane_view == settings::LaneView::pointer)
        return draw_blind_pointer(context, area, *context.view.get_if<lessons::BlindTest>());
    const bool is_pattern_only =
        context.view.hides_lanes() && context.settings.lane_view != settings::LaneView::fire;
    draw_test_pattern(context, area, is_pattern_only ? 1 : get_pattern_height_fraction(context));
    if (is_pattern_only) return;

    plots.begin_frame(context, get_lane_column(context, area, 0).width());
    for (std::size_t index = 0; index < lanes.size(); ++index) {
        plots.add_series(
            context, lanes.get_streams()[index].get_visible_measurements(),
            context.colours.lanes[index],
            lanes.is_slow_motion() ? std::optional{lanes.get_playhead(index)} : std::nullopt);
    }

    const Rect headings = area.cut_top(get_lane_heading_height(context));
    // A live lane has no scrubber, so its graph extends into that row.
    const bool has_capture =
        std::ranges::any_of(std::views::iota(std::size_t{0}, lanes.size()),
                            [&](std::size_t index) { return lanes.get_capture(index) != nullptr; });
    const Rect scrubbers = area.cut_top(
        has_capture ? std::min(64 * context.get_layout_scale(), area.height() / 4) : 0);
    if (!context.view.hides_lanes()) draw_graph_footers(context, area, lanes, plots);
    for (std::size_t index = 0; index < lanes.size(); ++index) {
        draw_lane_heading(context, get_lane_column(context, headings, index), lanes, index);
        Rect column = get_lane_column(context, area, index);
        if (lanes.get_capture(index) != nullptr) {
            draw_scrubber(context, get_lane_column(context, scrubbers, index), lanes, index);
        } else {
            column.top = scrubbers.top;
        }
        draw_lane(context, column, lanes, index, plots);
    }
}

}  // namespace ui
