#include "ui/patterns/race.hpp"

#include <algorithm>
#include <cmath>

#include "ui/draw/axis.hpp"
#include "ui/patterns/track.hpp"

namespace ui {

void draw_race(const Context& context, Rect track, const LaneDrawData& lane) {
    const lanes::Race& race = lane.scanout.get_newest().race;
    draw_track_status(context, track, 4, race.is_finished() ? lane.colour : context.colours.dim,
                      base::Text{"{:.2f} s", race.get_elapsed_s()});

    const float size = std::round(std::min(track.height() * 0.66F, track.width() / 12));
    const Axis x_axis{0, lanes::Race::track_length, track.left + size * 1.25F,
                      track.right - size * 0.5F};
    draw_dashes(context,
                {x_axis.to_pixel(0), track.top, x_axis.to_pixel(0) + 2 * context.get_layout_scale(),
                 track.bottom},
                context.colours.line);
    fill_rect(context,
              {x_axis.to_pixel(x_axis.to), track.top,
               x_axis.to_pixel(x_axis.to) + 3 * context.get_layout_scale(), track.bottom},
              context.colours.text);
    for_each_slice(track, lane.scanout, [&](const lanes::SceneState& frame, Rect) {
        draw_sprite(context, track, x_axis.to_pixel(frame.race.get_position()), size, lane.colour);
    });
}

}  // namespace ui
