#include "ui/plots/refresh_plot.hpp"

#include <algorithm>

#include "ui/draw/axis.hpp"
#include "ui/draw/tooltip.hpp"
#include "ui/plots/metric_tile.hpp"

namespace ui {
namespace {

using measure::RefreshStrip;

ImU32 get_refresh_colour(measure::RefreshContent kind, const Colours& colours) {
    if (kind == measure::RefreshContent::unknown) return colours.surface;
    return make_refresh_legend(colours)[static_cast<std::size_t>(kind) - 1].colour;
}

// Describes the time span of one cell.
base::Text format_cell_description(const measure::DisplayModel& display) {
    if (display.has_fixed_refresh())
        return base::Text{"each {:.5g} Hz refresh", display.refresh_hz};
    return base::Text{"{}", display.is_variable() ? "each scan" : "each frame shown"};
}

Rect get_cell_area(Rect strip, std::size_t cell) {
    return strip.get_column(cell, RefreshStrip::cell_count,
                            strip.width() > 3 * RefreshStrip::cell_count ? 1 : 0);
}

void draw_animation_errors(const Context& context, Rect area, const RefreshStrip& refreshes,
                           float max_error_ms, ImU32 colour) {
    if (!area.has_min_size(context.get_label_size() * 2)) return;
    const Rect plot = draw_plot_frame(context, area, false);

    const Axis axis{-max_error_ms, max_error_ms, plot.bottom, plot.top};
    if (plot.height() > context.get_label_size() * 3.5F)
        draw_vertical_axis(context, plot, axis, "ms");
    for (std::size_t cell = 0; cell < RefreshStrip::cell_count; ++cell) {
        const Rect column = get_cell_area(plot, cell);
        const float y = axis.to_pixel(refreshes.animation_errors_ms[cell]);
        fill_rect(context,
                  {column.left, std::min(y, axis.to_pixel(0)), column.right,
                   std::max(y, axis.to_pixel(0) + 1)},
                  colour);
    }
    show_hover_tooltip(
        context, plot,
        "Animation error of each new frame: its simulation step minus its display step.");
}

void draw_refresh_plot(const PlotRequest& request) {
    const Context& context = request.context;
    const PlotSeries& series = request.series;
    Rect area = request.area;
    draw_refresh_strip(
        context, area.cut_top(std::min(area.height() * 0.4F, 34 * context.get_layout_scale())),
        *series.run, series.refreshes, true);
    area.cut_top(5 * context.get_layout_scale());
    draw_text(context, area.cut_bottom(context.get_label_size() * 1.3F),
              {context.get_label_size(), context.colours.dim, Face::regular, Align::right},
              format_cell_description(series.run->statistics.get_display()));
    draw_animation_errors(context, area, series.refreshes, request.ranges.max_error_ms,
                          series.colour);
}

void draw_refresh_graph_legend(const LegendRequest& request) {
    const Context& context = request.context;
    Rect row = request.row;
    row.cut_left(get_gutter_width(context));
    draw_legend(context, row.cut_left(std::min(context.get_label_size() * 22, row.width() * 0.6F)),
                make_refresh_legend(context.colours));
    draw_text(context, row, {context.get_label_size(), context.colours.dim},
              "Bars: animation error");
}

}  // namespace

// In the order of measure::Refresh.
std::array<LegendEntry, 4> make_refresh_legend(const Colours& colours) noexcept {
    return {{{colours.good, "new"},
             {colours.dim, "repeated"},
             {colours.warning, "dropped"},
             {colours.frame_phases[1], "torn"}}};
}

void draw_refresh_strip(const Context& context, Rect strip, const measure::Measurements& run,
                        const RefreshStrip& refreshes, bool has_label) {
    const measure::DisplaySource source = run.statistics.get_display_totals().source;
    if (has_label) {
        strip.cut_left(get_gutter_width(context));
        draw_gutter_label(context, strip, strip.get_centre().y, get_short_source_name(source));
    }
    for (std::size_t cell = 0; cell < RefreshStrip::cell_count; ++cell) {
        const measure::RefreshContent kind = refreshes.cells[cell];
        // The kinds differ in height as well as in colour.
        const float inset = kind == measure::RefreshContent::new_frame  ? 0.14F
                            : kind == measure::RefreshContent::repeated ? 0.32F
                                                                        : 0;
        fill_rect(context, get_cell_area(strip, cell).inset(0, inset * strip.height()),
                  get_refresh_colour(kind, context.colours));
    }
    show_hover_tooltip(
        context, strip,
        base::LongText{"One cell for {}, {}: green shows a new frame, "
                       "grey repeats the last, red follows a dropped one, violet is torn.",
                       format_cell_description(run.statistics.get_display()).view(),
                       measure::get_source_name(source)});
}

const GraphRenderer refresh_graph{draw_refresh_plot, draw_refresh_graph_legend};

}  // namespace ui
