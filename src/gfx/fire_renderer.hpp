#pragma once

#include <functional>
#include <optional>

#include "fire/glow.hpp"
#include "fire/palette.hpp"
#include "gfx/flame_detail.hpp"
#include "gfx/pass_timer.hpp"
#include "gfx/render_scale.hpp"
#include "gfx/sprite_renderer.hpp"
#include "gfx/trail.hpp"

namespace gfx {

// The part of a torn frame below `top_fraction` of the viewport height, measured from the top.
struct TearSlice {
    float top_fraction = 0;
    bool is_redraw = false;  // Reuse the tone-mapped image: the trail has advanced past this slice.
};

struct FireRendererOptions {
    // Millions of particles take seconds on a software rasteriser. This is called before each
    // batch, and the remaining batches are skipped if it returns false.
    std::function<bool()> should_continue = [] { return true; };
    fire::ThreadPool* thread_pool = nullptr;  // For the steps that write to the vertex sink.
    // Enables the flushes that llvmpipe needs. On a GPU, each would split a render pass.
    bool is_software_renderer = false;
};

// Draws one particle system: a blurred trail buffer for the glow, then sparks. At full detail,
// FlameDetail shades a flame, and sparks are streaks.
//
// A viewport is x, y, width and height in pixels, from the framebuffer's bottom left corner.
class FireRenderer {
public:
    explicit FireRenderer(const ShaderSet& shaders, FireRendererOptions options = {});

    // Particles that are stepped into this sink need no upload in update_trail().
    std::weak_ptr<fire::VertexSink> get_vertex_sink() const noexcept { return stream_; }

    // If `is_inspected`, each step swaps the trail's targets, even for a blur that could be
    // deferred.
    void set_viewport(glm::ivec4 viewport, RenderQuality quality,
                      bool is_inspected = false) noexcept;

    // Advances the trail by `elapsed_s` of simulated time, to `lag_s` before the particles' current
    // time. The draw functions show that state, and need the same `particles`.
    void update_trail(const fire::ParticleSystem& particles, const fire::GlowSettings& glow,
                      double elapsed_s, double lag_s) noexcept;

    // Draws the final image into `framebuffer`, clipped to `slice`.
    void draw(const fire::ParticleSystem& particles, const fire::GlowSettings& glow,
              const fire::Tints& tints, GLuint framebuffer = 0, TearSlice slice = {}) noexcept;
    // Draws every particle of the vertex buffer as a point.
    void draw_particles(const fire::ParticleSystem& particles, glm::ivec4 viewport,
                        GLuint framebuffer = 0) noexcept;
    // Draws the `region` of ping-pong target 0 or 1 in false colour. `region` is in texels. If
    // `is_normalised`, the colours span the range of both targets in `region`, which must be small.
    void draw_trail_target(int target_index, glm::ivec4 region, bool is_normalised,
                           glm::ivec4 viewport, GLuint framebuffer = 0) noexcept;

    void set_pass_sampling(PassSampling sampling) noexcept { timer_.set_sampling(sampling); }
    // Call once a frame. Returns this frame's CPU passes, and the GPU passes that have finished.
    fire::PassTotals end_frame() noexcept;

    const Trail& get_trail() const noexcept { return trail_; }

private:
    glm::ivec2 get_viewport_size() const noexcept { return {viewport_.z, viewport_.w}; }
    glm::vec4 get_view() const noexcept;
    bool has_flame_detail() const noexcept;
    void resize_targets() noexcept;
    void reset_trail() noexcept;
    void set_glow_scissor(glm::ivec2 target_size, float top_fraction = 0) const noexcept;
    // Both add `heat` for each particle, and return false if they were cancelled.
    bool deposit_sprites(const fire::ParticleSystem& particles, SpriteBatch batch,
                         float radius_squared, float heat) noexcept;
    bool deposit_histogram(const fire::ParticleSystem& particles,
                           std::span<const SpriteBatch> batches, float radius_squared,
                           float heat) noexcept;
    void advance_trail(const fire::ParticleSystem& particles,
                       const fire::GlowSettings& glow) noexcept;
    void tone_map(const fire::ParticleSystem& particles, const fire::Tints& tints,
                  float top_fraction) noexcept;
    void draw_sparks(const fire::ParticleSystem& particles, const fire::Tints& tints,
                     bool is_trail_disabled) noexcept;

    const ShaderSet& shaders_;
    std::shared_ptr<VertexStream> stream_;
    SpriteRenderer sprites_;
    PassTimer timer_;
    fire::ParticleSettings settings_{.particle_count = 0};  // Of the last update.
    glm::ivec4 viewport_{0, 0, 1, 1};
    RenderQuality quality_;
    Trail trail_{{1, 1}};
    FlameDetail flame_detail_;
    RenderTarget image_{{1, 1}, GL_RGBA};  // The tone-mapped glow.
    double pending_time_s_ = 0;
    double lag_s_ = 0;
    // Blur below the precision of 8-bit bilinear weights is deferred, together with its fade.
    float pending_variance_ = 0;
    float gain_ = 1;
    float half_width_ = 0;     // Horizontal bound of the trail since its reset, in world units.
    int blur_pass_count_ = 0;  // In this frame.
    std::optional<fire::Tints> background_tints_;  // Of the last unscissored pass.
    bool is_software_renderer_;
    bool is_inspected_ = false;
    bool is_trail_dirty_ = false;       // Changed since the last tone-map pass.
    bool is_trail_incomplete_ = false;  // should_continue cancelled the last update.
};

}  // namespace gfx
