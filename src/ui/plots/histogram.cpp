#include "ui/plots/histogram.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ui {
namespace {

// log10 of the fraction of frames, so that one frame in 100,000 is visible.
Axis make_fraction_axis(Rect plot) { return {-5, 0, plot.bottom, plot.top}; }

}  // namespace

void draw_histogram_axes(const Painter& painter, Rect plot, const Axis& x_axis) {
    for (const auto& [decades, label] : {std::pair{0, "100%"}, {-2, "1%"}, {-4, "0.01%"}}) {
        const float y = make_fraction_axis(plot).to_pixel(decades);
        fill_rect(painter, {plot.left, y, plot.right, y + 1}, painter.colours.raised);
        draw_gutter_label(painter, plot, y, label);
    }
    draw_horizontal_axis(painter, plot, x_axis, "ms");
}

std::int64_t count_frames_in_bin(const pacing::Distribution& intervals, const Axis& x_axis,
                                 std::size_t bin) noexcept {
    const auto count_frames_below = [&](std::size_t edge) -> std::int64_t {
        if (edge == 0 || edge == histogram_bin_count) return edge == 0 ? 0 : intervals.count();
        return intervals.count_up_to(pacing::from_ms(
            std::lerp(x_axis.from, x_axis.to, static_cast<double>(edge) / histogram_bin_count)));
    };
    return count_frames_below(bin + 1) - count_frames_below(bin);
}

void draw_histogram_bars(const Painter& painter, Rect plot, const pacing::Distribution& intervals,
                         const Axis& x_axis, ImU32 colour, ImU32 end_colour) {
    for (std::size_t bin = 0; bin < histogram_bin_count; ++bin) {
        const std::int64_t frames = count_frames_in_bin(intervals, x_axis, bin);
        if (frames == 0) continue;
        const double fraction =
            static_cast<double>(frames) / static_cast<double>(intervals.count());
        const Rect column = plot.get_column(bin, histogram_bin_count,
                                            plot.width() > 4 * histogram_bin_count ? 1 : 0);
        const float top = std::min(make_fraction_axis(plot).to_pixel(std::log10(fraction)),
                                   plot.bottom - 3 * painter.get_layout_scale());
        fill_rect(painter, {column.left, top, column.right, column.bottom},
                  bin == 0 || bin + 1 == histogram_bin_count ? end_colour : colour);
    }
}

}  // namespace ui
