// The input of a pattern: one lane's scanout, colour and reference time.
#pragma once

#include <cmath>
#include <optional>

#include "ui/draw/context.hpp"

namespace ui {

struct LaneDrawData {
    const lanes::Scanout& scanout;
    std::size_t index;
    ImU32 colour;
    std::optional<pacing::Duration> reference_time;  // Empty if the reference marker is hidden.
    std::optional<double> target_fps;
    bool is_lane;
};

LaneDrawData make_lane_draw_data(const Context& context, std::size_t index);

// Calls `draw` with each frame of `scanout`, clipped to that frame's slice of `area`.
template <typename Draw>
void for_each_slice(Rect area, const lanes::Scanout& scanout, Draw draw) {
    const auto slices = scanout.get_slices();
    const auto get_slice_top = [&](std::size_t slice) {
        return slice < slices.size() ? std::round(area.top + slices[slice].top * area.height())
                                     : area.bottom;
    };
    for (std::size_t slice = 0; slice < slices.size(); ++slice) {
        const Rect slice_area{area.left, get_slice_top(slice), area.right,
                              get_slice_top(slice + 1)};
        ImGui::PushClipRect(slice_area.get_min(), slice_area.get_max(), true);
        draw(slices[slice].state, slice_area);
        ImGui::PopClipRect();
    }
}

}  // namespace ui
