// The levels of render quality, and the choice among them. It makes no GL call and reads no clock.
#pragma once

#include <functional>
#include <optional>

#include <glm/vec2.hpp>

namespace gfx {

// Level 0 is low detail. The others are full detail, at render scales that increase to 1.
inline constexpr int low_detail_level = 0;
inline constexpr int max_detail_level = 5;

struct RenderQuality {
    double scale = 1;  // The tone-mapped image's texels per viewport pixel, along each axis.
    bool is_full_detail = false;  // The flame has sheets, and sparks are streaks.
};

RenderQuality get_render_quality(int level, glm::ivec2 viewport_size) noexcept;

// Returns the minimum of the samples from `measure_frames_ms`, which gives the mean time of
// `frame_count` frames. A result above `budget_ms` is the minimum of at least two samples.
double measure_min_time_ms(double budget_ms,
                           const std::function<double(int frame_count)>& measure_frames_ms);

// Returns the GPU time of a frame at a level, in ms, or nullopt if it was cancelled.
using LevelTimer = std::function<std::optional<double>(int level)>;

// Returns the highest level that takes at most `budget_ms`, or low_detail_level if none does, or
// nullopt if a measurement was cancelled. The search goes one level at a time from `current_level`,
// so a slow renderer never draws a frame far beyond the budget. Full detail always costs a software
// rasteriser more than low detail, so there it is tried only if low detail is within the budget.
std::optional<int> select_detail_level(int current_level, glm::ivec2 viewport_size,
                                       double budget_ms, bool is_software_renderer,
                                       const LevelTimer& measure_level_ms);

}  // namespace gfx
