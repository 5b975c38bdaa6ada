#include "ui/patterns/wall.hpp"

#include <algorithm>
#include <cmath>

#include "ui/draw/axis.hpp"
#include "ui/patterns/track.hpp"

namespace ui {

void draw_wall(const Context& context, Rect track, const LaneDrawData& lane) {
    using lanes::Wall;
    const bool has_tunnelled = lane.scanout.get_newest().wall.is_past_wall();
    draw_track_status(context, track, 4.6F, context.colours.warning,
                      has_tunnelled ? "through!" : "");

    const Axis x_axis{Wall::start_position - 0.1, 1, track.left, track.right};
    const Rect wall{x_axis.to_pixel(Wall::near_side), track.top, x_axis.to_pixel(Wall::far_side),
                    track.bottom};
    constexpr std::size_t brick_row_count = 5;
    for (std::size_t brick_row = 0; brick_row < brick_row_count; ++brick_row) {
        Rect bricks = wall.get_row(brick_row, brick_row_count, 2 * context.get_layout_scale());
        fill_rect(context, bricks.cut_left(wall.width() * (brick_row % 2 == 0 ? 0.62F : 0.3F)),
                  context.colours.dim);
        bricks.cut_left(2 * context.get_layout_scale());
        fill_rect(context, bricks, context.colours.dim);
    }
    const float size = std::round(std::min(track.height() * 0.56F, track.width() / 12));
    for_each_slice(track, lane.scanout, [&](const lanes::SceneState& frame, Rect) {
        // The sprite keeps hopping at the wall, so that a stall is visible there too.
        const auto hop =
            static_cast<float>(std::abs(std::sin(9 * pacing::to_seconds(frame.total_step))));
        draw_sprite(context, track, x_axis.to_pixel(frame.wall.get_position()), size, lane.colour,
                    0.3F * hop - 0.15F);
    });
}

}  // namespace ui
