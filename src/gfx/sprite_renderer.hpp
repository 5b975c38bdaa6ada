#pragma once

#include <functional>

#include "gfx/shader_set.hpp"
#include "gfx/vertex_stream.hpp"

namespace gfx {

// Every `stride`-th particle from `first`.
struct ParticleRange {
    int first = 0;
    int stride = 1;
};

struct SpriteBatch {
    glm::vec4 view;       // From make_view_transform().
    glm::ivec4 viewport;  // The current one.
    ParticleRange range;
    double rewind_s = 0;
    float radius_px = 1;
    glm::vec3 colour{};
    float min_heat = 0;  // Colder particles are drawn with this heat.
    bool is_spark = false;
};

// Draws particles from a VertexStream, with additive blending, into the current framebuffer.
class SpriteRenderer {
public:
    // `should_continue` is called before each draw call of points.
    SpriteRenderer(const ShaderSet& shaders, const VertexStream& stream,
                   std::function<bool()> should_continue, bool is_software_renderer)
        : shaders_{shaders},
          stream_{stream},
          should_continue_{std::move(should_continue)},
          is_software_renderer_{is_software_renderer} {}

    // These two return false if `should_continue` did, and the remaining points were skipped. They
    // change the viewport, and can draw a few pixels outside it unless the scissor test is enabled.
    bool draw_sprites(const fire::ParticleSystem& particles,
                      const SpriteBatch& batch) const noexcept;
    // Adds each particle's heat, times the batch's colour.r, to its nearest texel.
    bool draw_texels(const fire::ParticleSystem& particles,
                     const SpriteBatch& batch) const noexcept;
    void draw_streaks(const fire::ParticleSystem& particles, const SpriteBatch& batch,
                      const fire::Tints& tints) const noexcept;

private:
    // Sets the uniforms and vertex attributes. Returns the number of particles to draw.
    int bind_particles(const Program& program, const fire::ParticleSystem& particles,
                       const SpriteBatch& batch, bool is_instanced) const noexcept;
    bool draw_points(const Program& program, const fire::ParticleSystem& particles,
                     const SpriteBatch& batch, float point_size) const noexcept;

    const ShaderSet& shaders_;
    const VertexStream& stream_;
    std::function<bool()> should_continue_;
    GlHandle vertex_array_ = make_vertex_array();
    bool is_software_renderer_;
};

}  // namespace gfx
