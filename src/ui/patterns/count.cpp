#include "ui/patterns/count.hpp"

#include <algorithm>
#include <cmath>

#include "ui/patterns/track.hpp"

namespace ui {

// Draws one block for each frame above or below the count expected from the target rate.
void draw_count(const Context& context, Rect track, const LaneDrawData& lane) {
    const lanes::SceneState& frame = lane.scanout.get_newest();
    const std::int64_t frame_count = std::max<std::int64_t>(frame.frame_number - 1, 0);
    draw_track_status(context, track, 6.4F, lane.colour, base::Text{"{} frames", frame_count});
    if (!lane.target_fps) return;

    constexpr int row_count = 3;
    Rect block_area = track.inset(8 * context.get_layout_scale(), track.height() * 0.06F);
    Rect caption = block_area.cut_bottom(block_area.height() * 0.3F);
    const float pitch = std::max(std::floor(block_area.height() / row_count), 2.0F);
    const float zero = std::round(block_area.left + block_area.width() * 0.3F);
    fill_rect(context,
              {zero - context.get_layout_scale(), track.top, zero + context.get_layout_scale(),
               track.bottom},
              context.colours.text);
    const TextStyle style{context.get_label_size(), context.colours.dim, Face::regular,
                          Align::right};
    draw_text(context, caption.cut_left(zero - caption.left).inset(pitch / 2, 0), style,
              "frames too few");

    const double expected = frame.automatic_frame_count > 0
                                ? frame.automatic_frame_count
                                : pacing::to_seconds(frame.elapsed_time) * *lane.target_fps;
    const std::int64_t surplus = std::llround(static_cast<double>(frame_count) - expected);
    draw_text(context, caption.inset(pitch / 2, 0), {style.size, style.colour}, "frames too many");
    const auto max_block_count =
        static_cast<std::int64_t>(
            (surplus > 0 ? block_area.right - zero : zero - block_area.left) / pitch - 0.5F) *
        row_count;
    for (std::int64_t block = 0; block < std::min(std::abs(surplus), max_block_count); ++block) {
        const std::int64_t column = block / row_count;
        const float offset = pitch * (static_cast<float>(column) + 0.7F);
        const float x = std::round(zero + (surplus > 0 ? offset : -offset) - pitch / 2);
        const float y = block_area.top + pitch * static_cast<float>(block % row_count);
        fill_rect(context,
                  Rect{x, y, x + pitch, y + pitch}.inset(context.get_layout_scale(),
                                                         context.get_layout_scale()),
                  lane.colour);
    }
}

}  // namespace ui
