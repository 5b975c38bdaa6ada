#include "ui/patterns/track.hpp"

#include <algorithm>
#include <cmath>

#include "ui/draw/axis.hpp"

namespace ui {
namespace {

// In track lengths. The excess lets a lagging lane leave the track before the lap ends.
constexpr double lap_length = 1.06;

}  // namespace

void draw_sprite(const Context& context, Rect track, float leading_edge, float size, ImU32 colour,
                 float hop) {
    const float top = track.get_centre().y - size / 2 - std::round(hop * size);
    const Rect body{leading_edge - size, top, leading_edge, top + size};
    fill_rect(context, body, colour, size / 6);
    for (const float eye : {0.42F, 0.72F}) {
        fill_rect(context,
                  {body.left + size * eye, body.top + size * 0.25F,
                   body.left + size * (eye + 0.14F), body.top + size * 0.5F},
                  context.colours.background);
    }
}

void draw_track_status(const Context& context, Rect& track, float width_in_ems, ImU32 colour,
                       std::string_view text) {
    const Rect status_area =
        track.cut_right(std::min(context.get_metric_size() * width_in_ems, track.width() / 3));
    draw_text(context,
              {status_area.left + 8 * context.get_layout_scale(), status_area.top,
               status_area.right, status_area.bottom},
              {context.get_metric_size(), colour, Face::bold, Align::right}, text);
    fill_rect(context, track, context.colours.surface, 4 * context.get_layout_scale());
}

double get_track_fraction(pacing::Duration time, pacing::Duration reference_time,
                          double laps_per_s) noexcept {
    const double distance = pacing::to_seconds(reference_time) * laps_per_s;
    return distance - std::floor(distance / lap_length) * lap_length +
           pacing::to_seconds(time - reference_time) * laps_per_s;
}

void draw_reference_marker(const Context& context, Rect rail, const LaneDrawData& lane,
                           double laps_per_s) {
    if (!lane.reference_time) return;
    const pacing::Duration reference_time = *lane.reference_time;
    const Axis x_axis{0, 1, rail.left, rail.right};
    const float marker_x =
        x_axis.to_pixel(get_track_fraction(reference_time, reference_time, laps_per_s));
    const float frame_x = x_axis.to_pixel(get_track_fraction(
        lane.scanout.get_slices().front().state.scene_time, reference_time, laps_per_s));
    const float size = rail.height();
    fill_rect(context,
              {std::min(marker_x, frame_x), rail.bottom - std::ceil(size / 4),
               std::max(marker_x, frame_x), rail.bottom},
              with_opacity(lane.colour, 0.7F));
    if (marker_x >= rail.right) return;
    ImGui::GetWindowDrawList()->AddTriangleFilled(
        {std::max(marker_x - size * 0.7F, rail.left), rail.top},
        {std::min(marker_x + size * 0.7F, rail.right), rail.top}, {marker_x, rail.bottom},
        context.colours.text);
}

}  // namespace ui
