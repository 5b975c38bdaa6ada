#include "gfx/flame_detail.hpp"

#include <algorithm>

#include "gfx/scene_view.hpp"
#include "gfx/validation.hpp"

namespace gfx {
namespace {

// The texel sizes of the smoothed trail and of the bloom's mip level, in world units.
constexpr float soft_texel_size = 0.016F;
constexpr float bloom_texel_size = 0.09F;
// Where flame_glow.frag finds less heat nearby, no sheet is visible.
constexpr float min_nearby_heat = 0.01F;

constexpr int sheet_count = 6;
// The finest noise has about 30 cells per unit. With fewer texels than the minimum its edges are
// polygonal, and with more than the maximum they do not change.
constexpr float min_sheet_texels_per_unit = 150;
constexpr float max_sheet_texels_per_unit = 270;
// Keeps the atlas within the 8192 rows that any OpenGL 3.3 GPU allows.
constexpr float max_sheet_row_count = 1360;
constexpr float sheet_tile_size = 0.09F;  // In world units.
constexpr double noise_period_s = 61;

float get_texels_per_unit(glm::ivec2 size, glm::vec4 view) {
    return 0.5F * view.y * static_cast<float>(size.y);
}

}  // namespace

void FlameDetail::draw_glow_terms(const ShaderSet& shaders, const Frame& frame) noexcept {
    const float texels_per_unit = get_texels_per_unit(frame.trail.get_size(), frame.view);
    const float soft_level = std::max(std::log2(soft_texel_size * texels_per_unit), 0.0F);
    const float bloom_level = std::max(std::log2(bloom_texel_size * texels_per_unit), 0.0F);
    glow_terms_.resize(scale_size(frame.trail.get_size(), std::exp2(-soft_level)));
    frame.trail.bind_mipmapped_texture(static_cast<int>(std::ceil(bloom_level)));
    glow_terms_.bind_framebuffer();
    const Program& program = shaders.flame_glow;
    program.use();
    program.set("gain", frame.gain);
    program.set("uv_per_unit", 0.5F * glm::vec2{frame.view});
    program.set("soft_level", soft_level);
    program.set("bloom_level", bloom_level);
    shaders.quad.draw();
}

void FlameDetail::draw_sheets(const ShaderSet& shaders, const Frame& frame) noexcept {
    const float pixels_per_unit = get_texels_per_unit(frame.image_size, frame.view);
    const glm::ivec2 size = scale_size(
        frame.image_size,
        std::min(
            {1.0F, max_sheet_row_count / static_cast<float>(frame.image_size.y),
             std::clamp(pixels_per_unit / 2, min_sheet_texels_per_unit, max_sheet_texels_per_unit) /
                 pixels_per_unit}));
    sheet_atlas_.resize({size.x, size.y * sheet_count});
    const float texels_per_unit = get_texels_per_unit(size, frame.view);
    const int tile_size = 4 * std::max(static_cast<int>(sheet_tile_size * texels_per_unit / 4), 1);
    const ColumnRange columns{size.x, frame.width_fraction};
    const int tiles_per_row = divide_rounding_up(columns.count, tile_size);

    sheet_atlas_.clear();
    glow_terms_.bind_texture();
    const Program& program = shaders.flame_sheet;
    program.use();
    program.set("sheet_count", sheet_count);
    program.set("min_nearby_heat", min_nearby_heat);
    program.set("sheet_size", size);
    program.set("first_column", columns.first);
    program.set("tile_size", tile_size);
    program.set("tiles_per_row", tiles_per_row);
    program.set("view", frame.view);
    program.set("noise_phase", compute_phase(frame.time_s, noise_period_s));
    program.set("texels_per_unit", texels_per_unit);
    program.set("pixels_per_unit", pixels_per_unit);
    shaders.quad.bind_vertex_array();
    glDrawArraysInstanced(GL_TRIANGLES, 0,
                          6 * tiles_per_row * divide_rounding_up(size.y, tile_size), sheet_count);
}

void FlameDetail::draw_fields(const ShaderSet& shaders, const Frame& frame) noexcept {
    draw_glow_terms(shaders, frame);
    draw_sheets(shaders, frame);
    assert_gl_state("the flame detail pass");

    glActiveTexture(GL_TEXTURE1);
    sheet_atlas_.bind_texture();
    glActiveTexture(GL_TEXTURE0);
    const Program& program = shaders.flame_detail;
    program.use();
    program.set("sheet_atlas", 1);
    program.set("sheet_count", sheet_count);
    program.set("min_nearby_heat", min_nearby_heat);
    program.set("half_texel", 0.5F * sheet_count / static_cast<float>(sheet_atlas_.get_size().y));
}

}  // namespace gfx
