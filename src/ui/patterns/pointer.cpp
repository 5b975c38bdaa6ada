#include "ui/patterns/pointer.hpp"

#include <algorithm>
#include <numbers>
#include <optional>

#include "ui/draw/pointer_history.hpp"
#include "ui/draw/tooltip.hpp"
#include "ui/patterns/lane_draw_data.hpp"

namespace ui {
namespace {

// Replaces the system cursor during the automatic sweep.
void draw_cursor(const Context& context, ImVec2 tip) {
    const float size = 24 * context.get_layout_scale();
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    const ImVec2 notch{tip.x + size * 0.28F, tip.y + size * 0.72F};
    draw_list.AddQuadFilled(tip, {tip.x + size * 0.7F, tip.y + size * 0.72F}, notch,
                            {tip.x, tip.y + size}, context.colours.text);
}

// Draws the lane's letter on its ring. Each lane uses a different quadrant, so that letters do not
// overlap.
void draw_ring_label(const Context& context, const LaneDrawData& lane, ImVec2 centre,
                     float radius) {
    const float size = context.get_title_size();
    const float offset = (radius + size * 0.35F) / std::numbers::sqrt2_v<float>;
    const ImVec2 point{centre.x + (lane.index % 2 == 0 ? -offset : offset),
                       centre.y + (lane.index < 2 ? -offset : offset)};
    ImGui::GetWindowDrawList()->AddCircleFilled(point, size * 0.72F, context.colours.background,
                                                20);
    ImGui::GetWindowDrawList()->AddCircleFilled(point, size * 0.62F, lane.colour, 20);
    draw_text(context, {point.x - size, point.y - size, point.x + size, point.y + size},
              {size, context.colours.background, Face::bold, Align::centre},
              base::Text{"{}", settings::get_lane_letter(lane.index)});
}

}  // namespace

void sample_pointer(const Context& context, Rect area) {
    const ImVec2 mouse = ImGui::GetMousePos();
    std::optional<ImVec2> mouse_fraction;
    if (is_hovered(area))
        mouse_fraction = {(mouse.x - area.left) / area.width(),
                          (mouse.y - area.top) / area.height()};
    context.state.pointer_history.add_sample(context.view.get_latest_input_time(), mouse_fraction);
}

ImVec2 get_pointer_position(const Context& context, Rect area, pacing::Duration time) {
    const ImVec2 point = context.state.pointer_history.get_position(time);
    return {area.left + point.x * area.width(), area.top + point.y * area.height()};
}

void draw_pointers(const Context& context, Rect area) {
    if (!area.has_min_size(8)) return;
    draw_outline(context, area, context.colours.line, 1);
    sample_pointer(context, area);
    const PointerHistory& history = context.state.pointer_history;

    const lanes::LaneGroup* lanes = context.view.get_lanes();
    base::LongText hint{"{}", history.is_sweeping() ? "Move the mouse here."
                                                    : "Move it quickly from side to side."};
    if (const auto window_latency_ms =
            context.view.get_window_metrics()[measure::MetricId::latency_ms];
        window_latency_ms && lanes != nullptr && !history.is_sweeping()) {
        const measure::DisplaySource source =
            context.view.get_window_stream().get_display().get_source();
        hint.append(" This window adds {:.0f} ms to every ring ({}).", *window_latency_ms,
                    measure::get_source_name(source));
    }
    draw_text(context,
              Rect{area}
                  .cut_bottom(context.get_label_size() * 1.8F)
                  .inset(8 * context.get_layout_scale(), 0),
              {context.get_label_size(), context.colours.dim}, hint);

    const float unit = std::min(context.get_layout_scale(), area.height() / 200);
    const auto for_each_ring = [&](auto draw) {
        for (std::size_t index = context.view.get_metrics().size(); index-- > 0;) {
            const LaneDrawData lane = make_lane_draw_data(context, index);
            if (lane.scanout.get_newest().frame_number == 0) continue;
            // The radii differ, so that the rings are concentric when the mouse stops.
            const float radius = (18 + 9 * static_cast<float>(index)) * unit;
            for_each_slice(area, lane.scanout, [&](const lanes::SceneState& frame, Rect) {
                draw(lane, get_pointer_position(context, area, frame.input_time), radius);
            });
        }
    };
    for_each_ring([&](const LaneDrawData& lane, ImVec2 point, float radius) {
        ImGui::GetWindowDrawList()->AddCircle(point, radius, lane.colour, 40, 6 * unit);
    });
    for_each_ring([&](const LaneDrawData& lane, ImVec2 point, float radius) {
        if (lane.is_lane) draw_ring_label(context, lane, point, radius);
    });
    // While paused or in slow motion, the system cursor does not match the playback time either.
    if (history.is_sweeping() || context.view.is_paused() ||
        context.view.get_playback().is_slow_motion) {
        ImGui::PushClipRect(area.get_min(), area.get_max(), true);
        draw_cursor(context,
                    get_pointer_position(context, area, context.view.get_latest_input_time()));
        ImGui::PopClipRect();
    }
}

}  // namespace ui
