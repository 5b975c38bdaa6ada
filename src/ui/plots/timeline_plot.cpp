#include "ui/plots/timeline_plot.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>

#include "ui/draw/axis.hpp"
#include "ui/draw/context.hpp"
#include "ui/draw/tooltip.hpp"
#include "ui/plots/legend.hpp"
#include "ui/plots/metric_tile.hpp"

namespace ui {
namespace {

using pacing::Duration;
using pacing::Time;
using Frames = pacing::Ring<measure::FrameRecord>;

constexpr float min_number_size = 9;

Time get_frame_start(const measure::FrameRecord& frame) {
    return std::min(frame.previous_swap_end_time, frame.input_time.value_or(frame.start_time));
}

// The start time of any one scanout, if a frame determines it.
std::optional<Time> find_refresh_time(const Frames& frames) {
    for (std::size_t index = 0; index < frames.size(); ++index) {
        const measure::FrameRecord& frame = frames[index];
        if (frame.display_time && (!frame.is_torn || frame.scanout_offset))
            return *frame.display_time - frame.scanout_offset.value_or(Duration{});
    }
    return {};
}

// The display time of the next displayed frame after `index`, if `frames` has one.
std::optional<Time> find_replacement_time(const Frames& frames, std::size_t index) {
    while (++index < frames.size()) {
        if (frames[index].display_time) return frames[index].display_time;
    }
    return {};
}

// One pipeline stage. Frames wait for it in `queue`, and occupy it in `bars`.
struct StageRow {
    Rect queue;
    Rect bars;
};

struct Timeline {
    const Context& context;
    Time origin;
    Axis x_axis;
    StageRow cpu;
    StageRow gpu;
    StageRow display;

    float to_pixel_x(Time time) const { return x_axis.to_pixel(pacing::to_ms(time - origin)); }

    Rect draw_bar(Rect row, Time from, Time to, ImU32 colour) const {
        const float left = std::max(to_pixel_x(from), x_axis.from_px);
        const Rect bar{left, row.top, std::min(std::max(to_pixel_x(to), left + 1), x_axis.to_px),
                       row.bottom};
        if (to > from && bar.right > bar.left) fill_rect(context, bar, colour);
        return bar;
    }

    // A frame has the same number in every row, so that it can be followed through the stages.
    void draw_numbered_bar(Rect row, Time from, Time to, ImU32 colour, std::size_t index) const {
        const Rect bar = draw_bar(row, from, to, colour);
        if (to <= from) return;
        if (bar.width() > 4)
            fill_rect(context, {bar.right - 1, bar.top, bar.right, bar.bottom},
                      context.colours.background);
        const float size = std::min(context.get_label_size(), bar.height());
        if (bar.width() > size * 0.9F && size >= min_number_size)
            draw_text(context, bar, {size, context.colours.background, Face::bold, Align::centre},
                      base::Text{"{}", index + 1});
    }

    // Two frames can be queued at once, so they alternate between two lines.
    void draw_queue_wait(const StageRow& row, Time from, Time to, std::size_t index) const {
        constexpr std::size_t line_count = 2;
        if (to_pixel_x(to) - to_pixel_x(from) >= 1)
            draw_numbered_bar(row.queue.get_row(index % line_count, line_count, 1), from, to,
                              context.colours.accent, index);
    }

    void draw_cpu_stage(const measure::FrameRecord& frame, std::size_t index) const {
        const Colours& colours = context.colours;
        const Rect thin = cpu.bars.inset(0, cpu.bars.height() * 0.32F);
        // A log has only the time from one swap to the next.
        if (!frame.has_cpu_times)
            return draw_numbered_bar(cpu.bars, frame.previous_swap_end_time, frame.swap_end_time,
                                     colours.dim, index);
        draw_bar(thin, frame.previous_swap_end_time, frame.swap_start_time,
                 colours.frame_phases[1]);
        // The wait for a back buffer precedes only the draw calls, whose duration is not recorded.
        const Time work_end_time = frame.start_time + frame.get_cpu_time();
        draw_numbered_bar(cpu.bars, frame.start_time, work_end_time, colours.frame_phases[0],
                          index);
        draw_bar(thin, work_end_time, frame.cpu_end_time + frame.gpu_wait_time,
                 colours.frame_phases[3]);
        draw_bar(thin, frame.swap_start_time, frame.swap_end_time, colours.frame_phases[3]);
    }

    ImVec2 get_input_position(Time input_time) const {
        return {to_pixel_x(input_time), cpu.queue.get_centre().y};
    }

    // The line's horizontal extent is the frame's input latency.
    void draw_latency_line(const measure::FrameRecord& frame) const {
        if (!frame.input_time || !frame.display_time ||
            to_pixel_x(*frame.display_time) > x_axis.to_px)
            return;
        ImGui::GetWindowDrawList()->AddLine(get_input_position(*frame.input_time),
                                            {to_pixel_x(*frame.display_time), display.bars.top},
                                            with_opacity(context.colours.warning, 0.7F),
                                            1.2F * context.get_layout_scale());
    }

    void draw_input(const measure::FrameRecord& frame) const {
        if (!frame.input_time) return;
        const float radius = std::min(cpu.queue.height() * 0.7F, 4.5F * context.get_layout_scale());
        ImGui::GetWindowDrawList()->AddCircleFilled(get_input_position(*frame.input_time), radius,
                                                    context.colours.warning, 12);
    }

    void draw_gpu_stage(const measure::FrameRecord& frame, std::size_t index) const {
        if (!frame.get_gpu_time()) return;
        draw_queue_wait(gpu, frame.cpu_end_time, *frame.gpu_start_time, index);
        draw_numbered_bar(gpu.bars, *frame.gpu_start_time, *frame.gpu_end_time, context.colours.gpu,
                          index);
    }

    void draw_display_stage(const measure::FrameRecord& frame, std::size_t index,
                            std::optional<Time> replacement_time) const {
        if (frame.is_dropped()) {
            const float x = to_pixel_x(frame.get_ready_time());
            draw_text(context,
                      {x, display.queue.top - context.get_label_size() / 2, x_axis.to_px,
                       display.queue.bottom},
                      {context.get_label_size(), context.colours.dim}, "×");
        }
        if (!frame.display_time) return;
        draw_queue_wait(display, frame.get_ready_time(), *frame.display_time, index);
        const Duration interval =
            frame.get_interval(settings::IntervalType::displayed).value_or(Duration{});
        draw_numbered_bar(display.bars, *frame.display_time,
                          replacement_time.value_or(*frame.display_time + interval),
                          with_opacity(context.colours.good, replacement_time ? 1 : 0.6F), index);
    }
};

// Removes the row from the top of `area`.
StageRow draw_stage_row(const Context& context, Rect& area, float queue_height, float bar_height,
                        std::string_view label) {
    const Rect plot = area;
    Rect queue = area.cut_top(queue_height);
    const Rect bars = area.cut_top(bar_height);
    queue.cut_top(2 * context.get_layout_scale());
    queue.cut_bottom(1);
    draw_gutter_label(context, plot, bars.get_centre().y, label);
    return {queue, bars};
}

bool has_gpu_times(const Frames& frames) {
    for (std::size_t index = 0; index < frames.size(); ++index) {
        if (frames[index].get_gpu_time()) return true;
    }
    return false;
}

// For example "shown (model, log)", with each source listed once.
base::Text format_display_label(std::span<const PlotSeries> all_series) noexcept {
    base::Text sources;
    for (const PlotSeries& series : all_series) {
        const char* name =
            get_short_source_name(series.run->statistics.get_display_totals().source);
        if (!sources.view().contains(name))
            sources.append("{}{}", sources.empty() ? "" : ", ", name);
    }
    return sources.empty() ? base::Text{"shown"} : base::Text{"shown ({})", sources.view()};
}

void draw_timeline_plot(const PlotRequest& request) {
    const Context& context = request.context;
    const Colours& colours = context.colours;
    const measure::Measurements& run = *request.series.run;
    const Rect plot = draw_plot_frame(context, request.area, true);
    const Frames& frames = run.history.get_timeline();
    if (!plot.has_min_size(16)) return;

    const measure::DisplayModel& display = run.statistics.get_display();
    const bool has_grid = display.has_fixed_refresh();
    const auto refresh = has_grid ? find_refresh_time(frames) : std::nullopt;
    const pacing::Grid refresh_grid{refresh.value_or(Time{}),
                                    1 / std::max(display.refresh_hz, 1.0)};
    const Time first = frames.empty() ? Time{} : get_frame_start(frames[0]);
    // A lane without a GPU load and most logs have no GPU times, and so no GPU row.
    const bool has_gpu = has_gpu_times(frames);
    Rect rows = plot.inset(0, 3 * context.get_layout_scale());
    const float unit = rows.height() / (has_gpu ? 5.5F : 4.2F);
    const float queue_height = unit * (has_gpu ? 0.95F : 1.6F);
    const Timeline timeline{
        context,
        refresh ? refresh_grid.nearest(first - refresh_grid.period() / 4) : first,
        {0, request.ranges.timeline_ms, plot.left, plot.right},
        draw_stage_row(context, rows, 0.6F * unit, unit, "CPU"),
        has_gpu ? draw_stage_row(context, rows, queue_height, unit, "GPU") : StageRow{},
        draw_stage_row(context, rows, queue_height, unit, "Display")};
    draw_horizontal_axis(context, plot, timeline.x_axis, "ms");

    const auto draw_refresh = [&](Time time) {
        draw_dashes(
            context,
            {timeline.to_pixel_x(time), plot.top,
             timeline.to_pixel_x(time) + std::max(std::round(context.get_layout_scale()), 1.0F),
             plot.bottom},
            colours.dim);
    };
    const double refresh_count = request.ranges.timeline_ms / 1000 / refresh_grid.period_s;
    for (int refresh_index = 1;
         refresh && refresh_index < refresh_count && refresh_count < plot.width() / 6;
         ++refresh_index)
        draw_refresh(timeline.origin + refresh_index * refresh_grid.period());
    for (std::size_t index = 0; index < frames.size(); ++index)
        timeline.draw_latency_line(frames[index]);
    for (std::size_t index = 0; index < frames.size(); ++index) {
        if (!has_grid && frames[index].display_time) draw_refresh(*frames[index].display_time);
        timeline.draw_cpu_stage(frames[index], index);
        timeline.draw_input(frames[index]);
        timeline.draw_gpu_stage(frames[index], index);
        timeline.draw_display_stage(frames[index], index, find_replacement_time(frames, index));
    }
    show_hover_tooltip(
        context, plot,
        "Four numbered frames pass through the CPU, the GPU and the display, with "
        "dashes at the refreshes. The line from a frame's dot to its green bar spans its input "
        "latency. × is a dropped frame.");
}

void draw_timeline_legend(const LegendRequest& request) {
    const Colours& colours = request.context.colours;
    const base::Text display_label = format_display_label(request.series);
    const auto entries = std::to_array<LegendEntry>({{colours.frame_phases[1], "wait"},
                                                     {colours.warning, "input"},
                                                     {colours.frame_phases[0], "work"},
                                                     {colours.frame_phases[3], "blocked"},
                                                     {colours.accent, "queue"},
                                                     {colours.good, display_label}});
    draw_legend(request.context, request.row, entries);
}

}  // namespace

double get_timeline_span_ms(const measure::Measurements& run) noexcept {
    const Frames& frames = run.history.get_timeline();
    const double hz = run.statistics.get_display().refresh_hz;
    const double refresh_ms = hz > 0 ? 1000 / hz : 10;
    if (frames.empty()) return 5 * refresh_ms;
    const Time end = std::max(frames.back().swap_end_time, frames.back().get_end_time());
    // Rounded to whole refreshes, so that the scale is stable.
    return (std::round(pacing::to_ms(end - get_frame_start(frames[0])) / refresh_ms) + 1.5) *
           refresh_ms;
}

const GraphRenderer timeline_graph{draw_timeline_plot, draw_timeline_legend};

}  // namespace ui
