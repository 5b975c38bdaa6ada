#include "gfx/sprite_renderer.hpp"

#include <algorithm>
#include <numbers>

#include "gfx/scene_view.hpp"

namespace gfx {
namespace {

constexpr int points_per_draw = 1 << 17;
// llvmpipe bins about 200 bytes for each point on the calling thread, and rasterises after a flush.
// With small flushed batches, the two stages overlap and that data stays in the cache.
constexpr int software_points_per_draw = 1 << 12;
constexpr std::array eddy_periods_s{1.37, 0.89, 0.571, 0.313};
// The falloff outside this fraction of a sprite's radius is negligible.
constexpr float visible_radius_fraction = 0.9F;
// A streak gains a segment for each turn of this angle.
constexpr double streak_segment_angle_rad = 0.1;

template <typename ToTurns>
glm::vec4 compute_eddy_angles(ToTurns to_turns) {
    glm::vec4 turns;
    for (int eddy = 0; eddy < 4; ++eddy) turns[eddy] = to_turns(eddy_periods_s[eddy]);
    return turns * (2 * std::numbers::pi_v<float>);
}

}  // namespace

int SpriteRenderer::bind_particles(const Program& program, const fire::ParticleSystem& particles,
                                   const SpriteBatch& batch, bool is_instanced) const noexcept {
    const fire::ParticleSettings& settings = particles.get_settings();
    const double rewind_s = batch.rewind_s * settings.speed;
    const fire::Motion rewind = particles.compute_motion(-rewind_s);
    std::array<float, fire::group_count> group_phases{};
    std::ranges::transform(
        particles.get_scene().lifetimes_s, group_phases.begin(),
        [&](float lifetime_s) { return compute_phase(particles.get_time_s(), lifetime_s); });

    program.use();
    program.set("position_matrix", rewind.position_matrix * (settings.scene->max_coordinate /
                                                             fire::packed_position_range));
    program.set("velocity_matrix", rewind.velocity_matrix);
    program.set("rewind_s", static_cast<float>(rewind_s));
    program.set("range", glm::ivec2{batch.range.first, batch.range.stride});
    program.set("counts", glm::ivec2{settings.particle_count, particles.get_group_size()});
    program.set("lifetimes_s", particles.get_scene().lifetimes_s);
    program.set("group_phases", group_phases);
    program.set("eddy_phases", compute_eddy_angles([&](double period_s) {
                    return compute_phase(particles.get_time_s() - rewind_s, period_s);
                }));
    program.set("view", batch.view);
    program.set("viewport", glm::vec4{batch.viewport});
    program.set("radius_px", batch.radius_px);
    program.set("is_spark", batch.is_spark);

    glBindVertexArray(vertex_array_.get_name());
    stream_.bind_buffer();
    for (GLuint attribute = 0; attribute < 2; ++attribute) {
        const std::size_t offset =
            sizeof(std::uint32_t) * (attribute * settings.particle_count + batch.range.first);
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, is_instanced ? 1 : 0);
        glVertexAttribPointer(
            attribute, 2, GL_SHORT, GL_FALSE,
            static_cast<GLsizei>(sizeof(std::uint32_t)) * batch.range.stride,
            reinterpret_cast<void*>(offset));  // NOLINT(performance-no-int-to-ptr)
    }
    glEnable(GL_BLEND);
    return divide_rounding_up(settings.particle_count - batch.range.first, batch.range.stride);
}

bool SpriteRenderer::draw_points(const Program& program, const fire::ParticleSystem& particles,
                                 const SpriteBatch& batch, float point_size) const noexcept {
    const int count = bind_particles(program, particles, batch, false);
    program.set("colour", batch.colour);
    program.set("min_heat", batch.min_heat);
    program.set("point_size", point_size);
    // A guard band keeps every point inside the clip volume. Drivers differ in when they clip a
    // point at the edge, and one clipped point sends llvmpipe's whole batch down a slow path.
    const int margin = static_cast<int>(point_size / 2) + 2;
    const glm::ivec4 guard_band = batch.viewport + margin * glm::ivec4{-1, -1, 2, 2};
    glViewport(guard_band.x, guard_band.y, guard_band.z, guard_band.w);
    program.set("guard_band_scale", glm::vec2{batch.viewport.z, batch.viewport.w} /
                                        glm::vec2{guard_band.z, guard_band.w});
    glEnable(GL_PROGRAM_POINT_SIZE);
    glBlendFunc(GL_ONE, GL_ONE);
    const int batch_size = is_software_renderer_ ? software_points_per_draw : points_per_draw;
    int first = 0;
    for (; first < count && should_continue_(); first += batch_size) {
        if (is_software_renderer_ && first > 0) glFlush();
        glDrawArrays(GL_POINTS, first, std::min(count - first, batch_size));
    }
    return first >= count;
}

bool SpriteRenderer::draw_sprites(const fire::ParticleSystem& particles,
                                  const SpriteBatch& batch) const noexcept {
    return draw_points(
        shaders_.point_sprites.find(&particles.get_scene())->second, particles, batch,
        2 * std::max(visible_radius_fraction * batch.radius_px, std::min(batch.radius_px, 2.0F)));
}

bool SpriteRenderer::draw_texels(const fire::ParticleSystem& particles,
                                 const SpriteBatch& batch) const noexcept {
    return draw_points(shaders_.point_texels.find(&particles.get_scene())->second, particles, batch,
                       1);
}

void SpriteRenderer::draw_streaks(const fire::ParticleSystem& particles, const SpriteBatch& batch,
                                  const fire::Tints& tints) const noexcept {
    const Program& program = shaders_.streaks.find(&particles.get_scene())->second;
    const int count = bind_particles(program, particles, batch, true);
    program.set("flow", particles.get_flow());
    program.set("eddy_rates", compute_eddy_angles([](double period_s) {
                    return static_cast<float>(1 / period_s);
                }));
    const fire::GlowStyle& style = particles.get_scene().glow;
    const double turn_rad = std::abs(particles.get_settings().curl_rad_s) * style.shutter_s;
    // The head has a sample, and its cap another.
    const int sample_count =
        2 + style.streak_segment_count + static_cast<int>(turn_rad / streak_segment_angle_rad);
    program.set("shutter_s", style.shutter_s);
    program.set("sample_count", static_cast<float>(sample_count));
    program.set("cool_tint", tints.cool);
    program.set("hot_tint", tints.hot);
    // Screen blending: a spark saturates against the flame instead of clipping to white.
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * sample_count, count);
}

}  // namespace gfx
