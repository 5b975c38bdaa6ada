#include "gfx/render_scale.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gfx {
namespace {

// Each has about twice the texels of the one before.
constexpr std::array<double, max_detail_level> full_detail_scales{0.25, 0.375, 0.5, 0.75, 1};

// The limits of low detail. A software rasteriser's cost is proportional to the texel count.
constexpr double max_low_detail_texel_count = 480 * 270;
constexpr double max_low_detail_scale = 0.5;
// Below this multiple of the low-detail scale, the sheets' edges are too coarse to look better.
constexpr double min_full_detail_scale_ratio = 1.3;

// Later samples are batches, which amortise the wait and let an idle GPU raise its clock.
constexpr int max_batch_count = 3;
constexpr int frames_per_batch = 3;
// Neither effect explains a time beyond this multiple of the budget.
constexpr double max_retry_ratio = 4;

int find_min_full_detail_level(glm::ivec2 viewport_size) {
    const double min_scale =
        min_full_detail_scale_ratio * get_render_quality(low_detail_level, viewport_size).scale;
    return 1 + static_cast<int>(std::ranges::lower_bound(full_detail_scales, min_scale) -
                                full_detail_scales.begin());
}

}  // namespace

RenderQuality get_render_quality(int level, glm::ivec2 viewport_size) noexcept {
    if (level != low_detail_level) return {full_detail_scales[level - 1], true};
    const double pixel_count =
        std::max(static_cast<double>(viewport_size.x) * viewport_size.y, 1.0);
    return {std::min(max_low_detail_scale, std::sqrt(max_low_detail_texel_count / pixel_count))};
}

double measure_min_time_ms(double budget_ms,
                           const std::function<double(int frame_count)>& measure_frames_ms) {
    double time_ms = measure_frames_ms(1);
    // A preemption or a deferred shader compilation can inflate one sample by any factor.
    if (time_ms > budget_ms) time_ms = std::min(time_ms, measure_frames_ms(1));
    for (int batch = 0;
         batch < max_batch_count && time_ms > budget_ms && time_ms < max_retry_ratio * budget_ms;
         ++batch)
        time_ms = std::min(time_ms, measure_frames_ms(frames_per_batch));
    return time_ms;
}

std::optional<int> select_detail_level(int current_level, glm::ivec2 viewport_size,
                                       double budget_ms, bool is_software_renderer,
                                       const LevelTimer& measure_level_ms) {
    const int min_full_level = find_min_full_detail_level(viewport_size);
    // The search narrows the open interval between these two.
    int fitting_level = low_detail_level - 1;
    int exceeding_level = max_detail_level + 1;
    const int min_level = is_software_renderer ? low_detail_level : min_full_level;
    int level = current_level < min_full_level ? min_level : current_level;
    while (fitting_level < level && level < exceeding_level) {
        const std::optional<double> time_ms = measure_level_ms(level);
        if (!time_ms) return {};
        if (*time_ms <= budget_ms) {
            fitting_level = level;
            level = std::max(level + 1, min_full_level);
        } else {
            exceeding_level = level;
            if (level <= min_full_level) break;
            --level;
        }
    }
    return std::max(fitting_level, low_detail_level);
}

}  // namespace gfx
