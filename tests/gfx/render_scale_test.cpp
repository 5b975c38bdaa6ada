#include "gfx/render_scale.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

namespace {

// A modelled GPU, whose time is proportional to the texel count. Full detail costs 4 times as much.
double model_time_ms(int level, glm::ivec2 size, double ms_per_megatexel) {
    const gfx::RenderQuality quality = gfx::get_render_quality(level, size);
    return ms_per_megatexel * (quality.is_full_detail ? 4 : 1) * quality.scale * quality.scale *
           size.x * size.y / 1e6;
}

TEST(RenderScale, LowDetailHasAtMost480By270TexelsAndHalfTheResolution) {
    EXPECT_DOUBLE_EQ(gfx::get_render_quality(gfx::low_detail_level, {3840, 2160}).scale, 0.125);
    EXPECT_EQ(gfx::get_render_quality(gfx::low_detail_level, {640, 360}).scale, 0.5);
    EXPECT_EQ(gfx::get_render_quality(gfx::max_detail_level, {3840, 2160}).scale, 1);
}

TEST(RenderScale, SelectsTheHighestLevelWithinTheBudgetFromAnyStart) {
    constexpr double budget_ms = 4;
    for (const glm::ivec2 size : {glm::ivec2{1, 1}, {640, 480}, {1920, 1080}, {3840, 2160}}) {
        const double low_scale = gfx::get_render_quality(gfx::low_detail_level, size).scale;
        for (int exponent = -12; exponent < 16; ++exponent) {
            const auto get_time_ms = [&](int level) {
                return model_time_ms(level, size, std::pow(1.5, exponent));
            };
            int expected = gfx::low_detail_level;
            for (int level = 1; level <= gfx::max_detail_level; ++level) {
                if (get_time_ms(level) <= budget_ms &&
                    gfx::get_render_quality(level, size).scale >= 1.3 * low_scale)
                    expected = level;
            }
            for (int start = 0; start <= gfx::max_detail_level; ++start) {
                for (const bool is_software : {false, true}) {
                    ASSERT_EQ(
                        gfx::select_detail_level(start, size, budget_ms, is_software, get_time_ms),
                        expected)
                        << size.x << " " << exponent << " " << start;
                }
            }
        }
    }
}

TEST(RenderScale, SlowSoftwareRendererNeverDrawsFullDetail) {
    std::vector<int> measured_levels;
    EXPECT_EQ(gfx::select_detail_level(gfx::low_detail_level, {3840, 2160}, 4, true,
                                       [&](int level) {
                                           measured_levels.push_back(level);
                                           return 20.0;
                                       }),
              gfx::low_detail_level);
    EXPECT_EQ(measured_levels, std::vector{gfx::low_detail_level});
}

TEST(RenderScale, GpuGetsFullDetailEvenIfLowDetailExceedsTheBudget) {
    const auto measure_ms = [](int level) { return level == gfx::low_detail_level ? 5.0 : 1.0; };
    EXPECT_EQ(gfx::select_detail_level(gfx::low_detail_level, {1920, 1080}, 4, false, measure_ms),
              gfx::max_detail_level);
}

TEST(RenderScale, OneOutlierDoesNotDecideAndASlowLevelCostsTwoFrames) {
    for (const double steady_ms : {0.2, 50.0}) {
        int total_frame_count = 0;
        const auto measure_ms = [&](int frame_count) {
            total_frame_count += frame_count;
            return total_frame_count == 1 ? 100 : steady_ms;
        };
        EXPECT_EQ(gfx::measure_min_time_ms(0.43, measure_ms), steady_ms);
        EXPECT_EQ(total_frame_count, 2);
    }
}

TEST(RenderScale, CancelledMeasurementSelectsNoLevel) {
    const auto measure_ms = [](int level) { return level < 3 ? std::optional{1.0} : std::nullopt; };
    EXPECT_EQ(gfx::select_detail_level(0, {1920, 1080}, 4, false, measure_ms), std::nullopt);
}

}  // namespace
