// Elements shared by the patterns that move along a track.
#pragma once

#include <string_view>

#include "ui/draw/context.hpp"
#include "ui/patterns/lane_draw_data.hpp"

namespace ui {

// The position at `time` of an object that loops along a track, as a fraction of its length. The
// lap is that of `reference_time`, so a lagging lane is always left of the reference marker, even
// if that is below 0.
double get_track_fraction(pacing::Duration time, pacing::Duration reference_time,
                          double laps_per_s) noexcept;

// Draws the reference time marker in `rail`, and a line from it to the displayed frame's position.
void draw_reference_marker(const Context& context, Rect rail, const LaneDrawData& lane,
                           double laps_per_s);

// Draws a square sprite that faces right, with its right edge at `leading_edge`.
void draw_sprite(const Context& context, Rect track, float leading_edge, float size, ImU32 colour,
                 float hop = 0);

// Draws `text` in a strip removed from the right of `track`, and the track's background.
void draw_track_status(const Context& context, Rect& track, float width_in_ems, ImU32 colour,
                       std::string_view text);

}  // namespace ui
