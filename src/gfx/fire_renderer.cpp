#include "gfx/fire_renderer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "gfx/scene_view.hpp"
#include "gfx/validation.hpp"

namespace gfx {
namespace {

using fire::Pass;

// In texels squared. Bilinear weights resolve this within a few per cent, and round less to zero.
constexpr float min_blur_variance = 1.0F / 8;
constexpr float min_inspected_blur_variance = 1.0F / 128;
constexpr float min_gain = 0.5F;
// In texels. A smaller sprite aliases as it moves, and a larger one shows no more detail.
constexpr float min_sprite_radius = 1.5F;
constexpr float max_sprite_radius = 2.6F;

// A frame is subdivided into steps of at most this duration. Longer steps leave gaps in a trail.
constexpr double max_trail_step_s = 1.0 / 48;
constexpr double max_rewind_s = 0.3;
// Above this count, a frame's steps draw interleaved subsets of the particles.
constexpr int target_sprites_per_step = 16'000;

// From this count and this mean number of sprites over each texel, no single particle is visible,
// and a histogram replaces the sprites.
constexpr int min_histogram_particle_count = 32'000;
constexpr float min_histogram_overdraw = 3;
// A histogram has a fixed cost, so consecutive steps share one, and the blur before it.
constexpr int steps_per_histogram = 2;

constexpr glm::vec3 background{0.022F, 0.022F, 0.035F};

int count_rows_below(float top_fraction, int row_count) {
    return row_count - static_cast<int>(std::lround(top_fraction * static_cast<float>(row_count)));
}

// In world units. It shrinks slowly with the count, so overlap increases and noise decreases.
float get_sprite_radius(const fire::ParticleSettings& settings) {
    const fire::GlowStyle& style = settings.scene->glow;
    const float count_ratio =
        style.reference_particle_count / static_cast<float>(settings.particle_count);
    return style.sprite_radius *
           std::min(std::pow(count_ratio, count_ratio > 1 ? 1.0F / 3 : 1.0F / 5), 2.5F);
}

// Also sets the scissor box, and leaves the scissor test as it is.
void bind_viewport(GLuint framebuffer, glm::ivec4 viewport, float top_fraction = 0) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(viewport.x, viewport.y, viewport.z, viewport.w);
    glScissor(viewport.x, viewport.y, viewport.z, count_rows_below(top_fraction, viewport.w));
}

}  // namespace

FireRenderer::FireRenderer(const ShaderSet& shaders, FireRendererOptions options)
    : shaders_{shaders},
      stream_{std::make_shared<VertexStream>(options.thread_pool)},
      sprites_{shaders, *stream_, std::move(options.should_continue), options.is_software_renderer},
      timer_{options.is_software_renderer},
      is_software_renderer_{options.is_software_renderer} {}

void FireRenderer::set_viewport(glm::ivec4 viewport, RenderQuality quality,
                                bool is_inspected) noexcept {
    viewport_ = {viewport.x, viewport.y, std::max(viewport.z, 1), std::max(viewport.w, 1)};
    if (quality.is_full_detail != quality_.is_full_detail) background_tints_.reset();
    quality_ = quality;
    is_inspected_ = is_inspected;
}

glm::vec4 FireRenderer::get_view() const noexcept {
    return make_view_transform(settings_.scene, get_viewport_size());
}

bool FireRenderer::has_flame_detail() const noexcept {
    return quality_.is_full_detail && settings_.scene->glow.has_flame_detail;
}

// The trail is band-limited by its sprites, so at full detail it need not match the viewport.
void FireRenderer::resize_targets() noexcept {
    double trail_scale = quality_.scale;
    if (quality_.is_full_detail) {
        const float max_texels_per_unit =
            has_flame_detail() ? FlameDetail::max_trail_texels_per_unit
                               : max_sprite_radius / std::min(get_sprite_radius(settings_),
                                                              settings_.scene->glow.sprite_radius);
        trail_scale = std::min<double>(
            trail_scale,
            max_texels_per_unit / settings_.scene->get_pixels_per_unit(get_viewport_size()));
    }
    const glm::ivec2 trail_size = scale_size(get_viewport_size(), trail_scale);
    if (image_.resize(has_flame_detail() ? scale_size(get_viewport_size(), quality_.scale)
                                         : trail_size))
        background_tints_.reset();
    if (trail_size == trail_.get_target().get_size()) return;
    trail_ = Trail{trail_size};
    reset_trail();
}

void FireRenderer::reset_trail() noexcept {
    trail_.clear();
    // Pre-fill the trail, so that the first frame has a glow.
    pending_time_s_ = std::min(3.0 * settings_.scene->glow.trail_half_life_s, max_rewind_s);
    half_width_ = pending_variance_ = 0;
    gain_ = 1;
    background_tints_.reset();
}

// Restricts the blur and tone-map passes to the trail's bounds: about half of a wide viewport.
void FireRenderer::set_glow_scissor(glm::ivec2 target_size, float top_fraction) const noexcept {
    const ColumnRange columns{target_size.x, half_width_ * get_view().x};
    glScissor(columns.first, 0, columns.count, count_rows_below(top_fraction, target_size.y));
    glEnable(GL_SCISSOR_TEST);
}

bool FireRenderer::deposit_sprites(const fire::ParticleSystem& particles, SpriteBatch batch,
                                   float radius_squared, float heat) noexcept {
    const float coarse_radius_squared = radius_squared - 8 * Trail::coarse_variance;
    const bool is_coarse = coarse_radius_squared >= 4 * min_sprite_radius * min_sprite_radius;
    const float radius = std::sqrt(is_coarse ? coarse_radius_squared : radius_squared);
    const float sprite_area = std::numbers::pi_v<float> * radius * radius / 3;
    const RenderTarget& target = is_coarse ? trail_.begin_coarse() : trail_.get_target();
    target.bind_framebuffer();
    batch.viewport = {0, 0, target.get_size()};
    batch.radius_px = is_coarse ? radius / 2 : radius;
    batch.colour = glm::vec3{heat / sprite_area};
    const bool is_complete = sprites_.draw_sprites(particles, batch);
    if (is_coarse) trail_.add_coarse(shaders_);
    return is_complete;
}

bool FireRenderer::deposit_histogram(const fire::ParticleSystem& particles,
                                     std::span<const SpriteBatch> batches, float radius_squared,
                                     float heat) noexcept {
    trail_.begin_histogram().bind_framebuffer();
    const bool is_complete = std::ranges::all_of(
        batches, [&](const SpriteBatch& batch) { return sprites_.draw_texels(particles, batch); });
    trail_.add_histogram(shaders_, radius_squared / 8, heat);
    return is_complete;
}

void FireRenderer::advance_trail(const fire::ParticleSystem& particles,
                                 const fire::GlowSettings& glow) noexcept {
    const fire::GlowStyle& style = particles.get_scene().glow;
    const int particle_count = settings_.particle_count;
    const glm::ivec2 texels = trail_.get_target().get_size();
    const float texels_per_unit = particles.get_scene().get_pixels_per_unit(texels);
    const float unit_area = texels_per_unit * texels_per_unit;

    const double duration_s = std::min(pending_time_s_, max_rewind_s);
    const int step_count = static_cast<int>(std::ceil(duration_s / max_trail_step_s));
    const double step_s = duration_s / step_count;
    const auto fade = static_cast<float>(
        std::exp2(-pending_time_s_ / step_count / (glow.trail * style.trail_half_life_s)));
    const auto variance =
        static_cast<float>(glow.blur * style.blur_variance_per_s * step_s) * unit_area;
    const int stride = std::clamp(particle_count / target_sprites_per_step, 1, step_count);

    // A sprite represents the heat emitted over the whole step, so it is drawn at the step's
    // midpoint and widened by half the step's blur. Its variance per axis is radius^2 / 8.
    const float initial_radius =
        std::max(get_sprite_radius(settings_) * texels_per_unit, min_sprite_radius);
    // At full detail, the bilinear upsampling of a smaller image counts towards that variance.
    const float image_scale =
        static_cast<float>(image_.get_size().x) / static_cast<float>(viewport_.z);
    const float upsampling_variance =
        quality_.is_full_detail && !has_flame_detail() ? (1 - image_scale * image_scale) / 6 : 0;
    const float initial_radius_squared =
        std::max(initial_radius * initial_radius - 8 * upsampling_variance,
                 min_sprite_radius * min_sprite_radius);
    const bool is_histogram = particle_count >= min_histogram_particle_count &&
                              static_cast<float>(particle_count) * std::numbers::pi_v<float> *
                                      initial_radius * initial_radius >=
                                  min_histogram_overdraw * static_cast<float>(texels.x * texels.y);
    // The heat added equals the heat faded, so brightness is independent of step and count.
    const float heat = (1 - fade) * style.exposure * unit_area * static_cast<float>(stride) /
                       static_cast<float>(particle_count);

    half_width_ = std::max(
        half_width_, settings_.scene->get_half_width(static_cast<float>(settings_.curl_rad_s)));
    set_glow_scissor(texels);
    for (int step = 0; step < step_count;) {
        // Each batch is one step, and is faded by the steps that follow it in this deposit.
        std::array<SpriteBatch, steps_per_histogram> batches{};
        const int batch_count = is_histogram ? std::min(steps_per_histogram, step_count - step) : 1;
        for (int index = 0; index < batch_count; ++index, ++step) {
            batches[index] = {
                .view = get_view(),
                .viewport = {0, 0, texels},
                .range = {step % stride, stride},
                .rewind_s = lag_s_ + (step_count - step - 0.5) * step_s,
                .colour = glm::vec3{std::pow(fade, static_cast<float>(batch_count - 1 - index))}};
            pending_variance_ += variance;
            gain_ *= fade;
        }
        if (pending_variance_ >=
                (is_inspected_ ? min_inspected_blur_variance : min_blur_variance) ||
            gain_ < min_gain) {
            timer_.begin_pass(Pass::blur);
            const std::int64_t swap_count = trail_.get_swap_count();
            trail_.blur(shaders_, std::exchange(pending_variance_, 0), std::exchange(gain_, 1));
            blur_pass_count_ += static_cast<int>(trail_.get_swap_count() - swap_count);
        }
        timer_.begin_pass(Pass::particles);
        const float radius_squared =
            initial_radius_squared + 8 * static_cast<float>(batch_count) * variance / 2;
        const bool is_complete =
            is_histogram ? deposit_histogram(particles, std::span{batches}.first(batch_count),
                                             radius_squared, heat / gain_)
                         : deposit_sprites(particles, batches[0], radius_squared, heat / gain_);
        is_trail_incomplete_ = is_trail_incomplete_ || !is_complete;
        assert_gl_state("the trail pass");
    }
    timer_.end_pass();
    glDisable(GL_SCISSOR_TEST);
    pending_time_s_ = 0;
    is_trail_dirty_ = true;
}

void FireRenderer::update_trail(const fire::ParticleSystem& particles,
                                const fire::GlowSettings& glow, double elapsed_s,
                                double lag_s) noexcept {
    stream_->synchronise(particles);
    const fire::ParticleSettings previous = std::exchange(settings_, particles.get_settings());
    resize_targets();
    // Reset on a new scene or seed, whose old trail would remain visible. A new count or an
    // incomplete trail converges as time advances, so those need a reset only while paused.
    if (previous.particle_count == 0 || previous.scene != settings_.scene ||
        previous.seed != settings_.seed ||
        (elapsed_s == 0 && (is_trail_incomplete_ || !particles.is_compatible_with(previous)))) {
        reset_trail();
    }
    is_trail_incomplete_ = false;
    pending_time_s_ += elapsed_s;
    lag_s_ = lag_s;
    if (glow.blur > 0 && pending_time_s_ > 0) advance_trail(particles, glow);
}

void FireRenderer::tone_map(const fire::ParticleSystem& particles, const fire::Tints& tints,
                            float top_fraction) noexcept {
    const Program& program = has_flame_detail() ? shaders_.flame_detail : shaders_.glow;
    if (has_flame_detail()) {
        flame_detail_.draw_fields(shaders_,
                                  {.trail = trail_.get_target(),
                                   .gain = gain_,
                                   .view = get_view(),
                                   .image_size = image_.get_size(),
                                   .width_fraction = half_width_ * get_view().x,
                                   .time_s = particles.get_time_s() - lag_s_ * settings_.speed});
    } else {
        trail_.get_target().bind_texture();
        program.use();
        program.set("gain", gain_);
    }
    image_.bind_framebuffer();
    program.set("cool_tint", tints.cool);
    program.set("hot_tint", tints.hot);
    program.set("view", get_view());
    program.set("background", background);
    if (std::exchange(background_tints_, tints) == tints)
        set_glow_scissor(image_.get_size(), top_fraction);
    shaders_.quad.draw();
    assert_gl_state("the tone-map pass");
    glDisable(GL_SCISSOR_TEST);
}

void FireRenderer::draw(const fire::ParticleSystem& particles, const fire::GlowSettings& glow,
                        const fire::Tints& tints, GLuint framebuffer, TearSlice slice) noexcept {
    timer_.begin_pass(Pass::composite);
    const bool is_trail_disabled = glow.blur == 0;
    const fire::Tints glow_tints = is_trail_disabled ? fire::Tints{} : tints;
    const bool is_dirty = std::exchange(is_trail_dirty_, false) && !slice.is_redraw;
    if (is_dirty || background_tints_ != glow_tints)
        tone_map(particles, glow_tints, slice.top_fraction);

    bind_viewport(framebuffer, viewport_, slice.top_fraction);
    if (slice.top_fraction > 0) glEnable(GL_SCISSOR_TEST);
    image_.bind_texture();
    shaders_.blit.use();
    shaders_.quad.draw();
    assert_gl_state("the composite pass");
    // Otherwise llvmpipe leaves its fast blit path in every tile that contains a spark.
    if (is_software_renderer_) glFlush();
    glEnable(GL_SCISSOR_TEST);
    // Without a trail, the sparks are all of the particles.
    if (is_trail_disabled) timer_.begin_pass(Pass::particles);
    draw_sparks(particles, tints, is_trail_disabled);
    assert_gl_state("the spark pass");
    timer_.end_pass();
    glDisable(GL_SCISSOR_TEST);
}

void FireRenderer::draw_sparks(const fire::ParticleSystem& particles, const fire::Tints& tints,
                               bool is_trail_disabled) noexcept {
    const fire::GlowStyle& style = particles.get_scene().glow;
    const int particle_count = settings_.particle_count;
    SpriteBatch sparks{
        .view = get_view(),
        .viewport = viewport_,
        .rewind_s = lag_s_,
        .radius_px = std::max(style.spark_radius_px * static_cast<float>(viewport_.w) / 720, 1.5F),
        .colour = 0.9F * tints.hot + 0.18F,
        .is_spark = true};
    if (is_trail_disabled) {
        sparks.colour *= std::min(1.0F, 30'000 / static_cast<float>(particle_count));
    } else {
        // A small viewport gets fewer sparks, because their radius has a lower bound.
        int spark_count =
            1 + style.max_spark_count * std::min(std::max(viewport_.z, viewport_.w), 900) / 900;
        // Streaks are thinner than sprites, so more are drawn, increasing with the particle count.
        if (quality_.is_full_detail)
            spark_count = static_cast<int>(
                static_cast<float>(spark_count) * 1.3F *
                    std::pow(static_cast<float>(particle_count) / style.reference_particle_count,
                             0.2F) +
                1);
        const int first = style.first_spark_group * particles.get_group_size();
        if (first >= particle_count) return;
        // 512 attributes are 2048 bytes, the largest vertex stride that drivers must support.
        sparks.range = {
            first, std::clamp(divide_rounding_up(particle_count - first, spark_count), 1, 512)};
    }
    if (quality_.is_full_detail && !is_trail_disabled)
        return sprites_.draw_streaks(particles, sparks, tints);
    sprites_.draw_sprites(particles, sparks);
}

void FireRenderer::draw_particles(const fire::ParticleSystem& particles, glm::ivec4 viewport,
                                  GLuint framebuffer) noexcept {
    timer_.begin_pass(Pass::particles);
    bind_viewport(framebuffer, viewport);
    glEnable(GL_SCISSOR_TEST);
    glClearBufferfv(GL_COLOR, 0, std::array{background.r, background.g, background.b, 1.0F}.data());
    // Points are dimmed as they crowd, down to a few 8-bit levels each.
    const float pixels_per_unit = settings_.scene->get_pixels_per_unit({viewport.z, viewport.w});
    const float brightness = std::clamp(
        0.4F * pixels_per_unit * pixels_per_unit / static_cast<float>(settings_.particle_count),
        0.04F, 1.0F);
    sprites_.draw_sprites(particles,
                          {.view = make_view_transform(settings_.scene, {viewport.z, viewport.w}),
                           .viewport = viewport,
                           .rewind_s = lag_s_,
                           .radius_px = std::max(static_cast<float>(viewport.w) / 300, 1.3F),
                           .colour = brightness * glm::vec3{0.75F, 0.85F, 1},
                           .min_heat = 0.3F});
    assert_gl_state("the particle view");
    timer_.end_pass();
    glDisable(GL_SCISSOR_TEST);
}

void FireRenderer::draw_trail_target(int target_index, glm::ivec4 region, bool is_normalised,
                                     glm::ivec4 viewport, GLuint framebuffer) noexcept {
    timer_.begin_pass(Pass::composite);
    bind_viewport(framebuffer, viewport);
    glActiveTexture(GL_TEXTURE1);
    trail_.get_target(1 - target_index).bind_texture();
    glActiveTexture(GL_TEXTURE0);
    trail_.get_target(target_index).bind_texture();
    shaders_.heat_map.use();
    shaders_.heat_map.set("other_trail", 1);
    shaders_.heat_map.set("is_normalised", is_normalised ? 1 : 0);
    shaders_.heat_map.set("region", glm::vec4{region});
    shaders_.heat_map.set("gain", gain_ / std::max(settings_.scene->glow.exposure, 2.0F));
    shaders_.quad.draw();
    assert_gl_state("the trail view");
    timer_.end_pass();
}

fire::PassTotals FireRenderer::end_frame() noexcept {
    fire::PassTotals totals = stream_->end_frame();
    totals.blur_pass_count = std::exchange(blur_pass_count_, 0);
    totals.accumulate(timer_.end_frame());
    return totals;
}

}  // namespace gfx
