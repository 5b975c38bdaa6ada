#pragma once

#include "gfx/render_target.hpp"
#include "gfx/shader_set.hpp"

namespace gfx {

// The flame's sheets at full detail. Each term is evaluated at the resolution that it needs: the
// bloom at that of the smoothed trail, the noise at half of the image's or less, and only the edges
// at the image's own.
class FlameDetail {
public:
    // The sheets sample the trail smoothed to half of this resolution, so no finer one is visible.
    static constexpr float max_trail_texels_per_unit = 125;

    struct Frame {
        const RenderTarget& trail;
        float gain;  // The deferred fade of `trail`.
        glm::vec4 view;
        glm::ivec2 image_size;
        float width_fraction;  // Of the centred part of the viewport that the trail can reach.
        double time_s;
    };

    // Draws the inputs of shaders.flame_detail, binds them, and leaves that program in use.
    void draw_fields(const ShaderSet& shaders, const Frame& frame) noexcept;

private:
    void draw_glow_terms(const ShaderSet& shaders, const Frame& frame) noexcept;
    void draw_sheets(const ShaderSet& shaders, const Frame& frame) noexcept;

    RenderTarget glow_terms_{{1, 1}, GL_RGBA16F};
    RenderTarget sheet_atlas_{{1, 1}, GL_RGBA16F};
};

}  // namespace gfx
