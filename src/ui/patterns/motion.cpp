#include "ui/patterns/motion.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "fire/spawn.hpp"
#include "ui/draw/tooltip.hpp"
#include "ui/patterns/lane_label.hpp"
#include "ui/patterns/track.hpp"

namespace ui {
namespace {

constexpr int visible_building_count = 18;
constexpr int buildings_per_pole = 3;
constexpr std::size_t square_count = 24;
constexpr std::array sign_texts{"CAFE",   "Hotel",  "Books", "Taxi",
                                "Bakery", "Cinema", "Pizza", "Museum"};

// Each building is generated from its index, so the scene never repeats and a lagging lane cannot
// appear aligned.
void draw_building(const Context& context, Rect bounds, Rect slice, std::int64_t building_index) {
    const std::uint32_t hash = fire::hash_u32(static_cast<std::uint32_t>(building_index));
    const auto fill_if_visible = [&](Rect area, ImU32 colour) {
        if (area.bottom > slice.top && area.top < slice.bottom) fill_rect(context, area, colour);
    };
    const float gap = std::max(std::round(bounds.width() / 12), 1.0F);
    Rect house = bounds;
    const Rect pole = house.cut_left(2 * gap).inset(gap * 0.6F, 0);
    if (building_index % buildings_per_pole == 0) fill_if_visible(pole, context.colours.text);

    house.cut_top(bounds.height() * (0.08F + 0.42F * static_cast<float>(hash % 97) / 97));
    fill_if_visible(house, (hash >> 8) % 2 == 0 ? context.colours.line : context.colours.raised);
    const Rect sign = house.cut_top(small_size * context.get_layout_scale() * 1.4F);
    if (sign.bottom > slice.top && sign.top < slice.bottom)
        draw_text(context, sign.inset(1, 0),
                  {small_size * context.get_layout_scale(), context.colours.text, Face::regular,
                   Align::centre},
                  sign_texts[(hash >> 12) % sign_texts.size()]);
    const Rect windows = house.inset(gap * 1.5F, gap / 2);
    for (std::size_t column = 0; column < 3; ++column) {
        if ((hash >> (16 + column)) % 4 != 0)
            fill_if_visible(windows.get_column(column, 3, gap * 1.8F), context.colours.dim);
    }
}

void draw_town(const Context& context, Rect scene, Rect slice, pacing::Duration time) {
    const double pitch = std::max(std::round(scene.width() / visible_building_count), 2.0F);
    const double scroll_px =
        std::round(pacing::to_seconds(time) * context.settings.motion_speed * scene.width());
    for (auto building_index = static_cast<std::int64_t>(std::floor(-scroll_px / pitch));;
         ++building_index) {
        const float left =
            scene.left +
            static_cast<float>(static_cast<double>(building_index) * pitch + scroll_px);
        if (left >= scene.right) return;
        draw_building(context, {left, scene.top, left + static_cast<float>(pitch), scene.bottom},
                      slice, building_index);
    }
}

// In a photograph of the screen, a dropped frame is a gap and a repeated one is brighter.
void draw_frame_counter(const Context& context, Rect area, const LaneDrawData& lane) {
    const float pitch = std::floor(std::min(area.width() / square_count, area.height()));
    const Rect row = area.cut_right(pitch * square_count).inset(0, (area.height() - pitch) / 2);
    const auto active_index =
        static_cast<std::size_t>(lane.scanout.get_slices().front().state.frame_number) %
        square_count;
    for (std::size_t square = 0; square < square_count; ++square)
        fill_rect(context, row.get_column(square, square_count, 0).inset(pitch / 10, pitch / 10),
                  square == active_index ? context.colours.text : context.colours.surface);
    show_hover_tooltip(
        context, row,
        "Each frame lights the next square. In a photograph of a tenth of a second, a gap is a "
        "dropped frame and a bright square a repeated one.");
}

}  // namespace

void draw_motion(const Context& context, Rect strip, const LaneDrawData& lane) {
    const double speed = context.settings.motion_speed;
    Rect heading = strip.cut_top(std::min(context.get_title_size() * 1.4F, strip.height() / 4));
    // Hidden in a blind test, where counting the squares would reveal the answer.
    if (!context.view.hides_lanes())
        draw_frame_counter(context, heading.cut_right(heading.width() * 0.4F), lane);
    if (lane.is_lane) {
        draw_lane_name(context, heading, lane.index);
        const Rect rail =
            strip.cut_top(std::min(10 * context.get_layout_scale(), strip.height() / 6));
        draw_reference_marker(context, rail, lane, speed);
        show_hover_tooltip(
            context, rail,
            "The triangle is real time, and the line is this lane's offset from it.");
    }

    const pacing::Duration reference_time = lane.is_lane
                                                ? context.view.get_lanes()->get_playback_time()
                                                : lane.scanout.get_newest().scene_time;
    const float width = std::round(strip.width() / 40);
    for_each_slice(strip, lane.scanout, [&](const lanes::SceneState& frame, Rect slice) {
        draw_town(context, strip, slice, frame.scene_time);
        const double fraction =
            std::clamp(get_track_fraction(frame.scene_time, reference_time, speed), -1.0, 2.0);
        const float leading_edge =
            std::round(strip.left + static_cast<float>(fraction) * strip.width());
        fill_rect(context, {leading_edge - width, slice.top, leading_edge, slice.bottom},
                  lane.colour);
    });
}

}  // namespace ui
