#include "ui/patterns/marker.hpp"

#include <algorithm>
#include <cmath>

#include "ui/draw/axis.hpp"
#include "ui/draw/tooltip.hpp"
#include "ui/patterns/track.hpp"

namespace ui {
namespace {

constexpr double marker_laps_per_s = 0.4;

}  // namespace

void draw_marker(const Context& context, Rect track, const LaneDrawData& lane) {
    show_hover_tooltip(context, track,
                       lane.reference_time
                           ? "The bar is this lane's displayed frame; the triangle is real time."
                           : "A hard edge at constant speed shows judder, which the fire hides.");
    if (lane.is_lane)
        draw_reference_marker(context, track.cut_top(track.height() * 0.3F), lane,
                              marker_laps_per_s);
    const float line = std::max(std::round(context.get_layout_scale()), 1.0F);
    const float middle = std::round(track.get_centre().y);
    fill_rect(context, {track.left, middle, track.right, middle + line},
              with_opacity(lane.colour, 0.22F));

    const float width = std::round(std::max(track.width() / 90, 4.0F));
    const Axis x_axis{0, 1, track.left, track.right};
    const pacing::Duration reference_time =
        lane.reference_time.value_or(lane.scanout.get_newest().scene_time);
    for_each_slice(track, lane.scanout, [&](const lanes::SceneState& frame, Rect slice_area) {
        const double fraction =
            get_track_fraction(frame.scene_time, reference_time, marker_laps_per_s);
        if (fraction > 0 && fraction < 1)
            fill_rect(context,
                      {x_axis.to_pixel(fraction) - width, slice_area.top, x_axis.to_pixel(fraction),
                       slice_area.bottom},
                      lane.colour);
    });
}

}  // namespace ui
