#include "gfx/trail.hpp"

#include <algorithm>
#include <cmath>

#include "gfx/validation.hpp"

namespace gfx {
namespace {

// A high-resolution trail would need dozens of 3x3 passes. It is smooth, so wider taps suffice.
constexpr float max_blur_pass_count = 3;

// Of a position that is rounded to the nearest texel.
constexpr float rounding_variance = 1.0F / 12;

// Beyond this, a pass would weight a lone texel's neighbours well above the texel itself.
constexpr float max_filter_pass_variance = 0.72F;

// Returns the offset in texels at which a pair of bilinear taps has the given `variance`.
float compute_tap_offset(float variance) {
    const float integer_part = std::floor(std::sqrt(variance));
    return integer_part + (variance - integer_part * integer_part) / (2 * integer_part + 1);
}

// Prepares a pass over a texture of `size`, and returns its tap offset.
float use_blur(const ShaderSet& shaders, glm::vec2 size, float variance, float fade) {
    const float tap_offset = compute_tap_offset(variance);
    shaders.blur.use();
    shaders.blur.set("tap_offset", tap_offset / size);
    shaders.blur.set("fade", fade);
    return tap_offset;
}

}  // namespace

const RenderTarget& Trail::begin_deposit(glm::ivec2 size) noexcept {
    glDisable(GL_SCISSOR_TEST);
    if (!deposit_.resize(size)) deposit_.clear();
    return deposit_;
}

void Trail::add_deposit(const ShaderSet& shaders) const noexcept {
    glEnable(GL_SCISSOR_TEST);
    get_target().bind_framebuffer();
    deposit_.bind_texture();
    shaders.quad.draw(Blend::additive);
}

const RenderTarget& Trail::begin_coarse() noexcept {
    return begin_deposit(glm::max(get_target().get_size() / 2, 1));
}

void Trail::add_coarse(const ShaderSet& shaders) const noexcept {
    shaders.blit.use();
    add_deposit(shaders);
}

const RenderTarget& Trail::begin_histogram() noexcept {
    return begin_deposit(get_target().get_size());
}

// Only a strong blur asks for more than two passes, and its own next pass then dominates.
void Trail::add_histogram(const ShaderSet& shaders, float variance, float gain) noexcept {
    float pass_variance = variance - rounding_variance;
    if (pass_variance > max_filter_pass_variance) {
        pass_variance = std::min(pass_variance / 2, max_filter_pass_variance);
        filtered_deposit_.resize(deposit_.get_size());
        use_blur(shaders, deposit_.get_size(), pass_variance, 1);
        deposit_.bind_texture();
        std::swap(deposit_, filtered_deposit_);
        deposit_.bind_framebuffer();
        shaders.quad.draw();
    }
    use_blur(shaders, deposit_.get_size(), pass_variance, gain);
    add_deposit(shaders);
}

void Trail::blur(const ShaderSet& shaders, float variance, float fade) noexcept {
    const float pass_count =
        std::clamp(std::ceil(variance / box_variance), 1.0F, max_blur_pass_count);
    pass_fade_ = std::pow(fade, 1 / pass_count);
    tap_offset_ = use_blur(shaders, get_target().get_size(), variance / pass_count, pass_fade_);
    for (int pass = 0; pass < static_cast<int>(pass_count); ++pass) {
        get_target().bind_texture();
        ++swap_count_;
        get_target().bind_framebuffer();
        shaders.quad.draw();
    }
    assert_gl_state("the blur pass");
}

}  // namespace gfx
