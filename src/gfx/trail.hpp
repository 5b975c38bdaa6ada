#pragma once

#include <array>

#include <glm/common.hpp>

#include "gfx/render_target.hpp"
#include "gfx/shader_set.hpp"

namespace gfx {

// Accumulated particle heat, in two ping-pong float textures. One 32-bit channel blurs faster than
// RGBA16F, and has the precision for the smallest fade.
class Trail {
public:
    // The variance per axis of one 3x3 box pass, in texels squared.
    static constexpr float box_variance = 2.0F / 3;
    static constexpr float coarse_variance = 0.75F;

    explicit Trail(glm::ivec2 size) : targets_{{{size, GL_R32F}, {size, GL_R32F}}} {}

    void clear() const noexcept {
        for (const RenderTarget& target : targets_) target.clear();
    }

    // Blurs by `variance` and multiplies by `fade`. Leaves the result bound as the framebuffer.
    void blur(const ShaderSet& shaders, float variance, float fade) noexcept;

    // Large sprites cost a quarter as much at half resolution. Draw them into the target that
    // begin_coarse() returns. add_coarse() upsamples it into the trail, adding coarse_variance.
    const RenderTarget& begin_coarse() noexcept;
    void add_coarse(const ShaderSet& shaders) const noexcept;

    // Dense particles cost one fragment each as a histogram. Draw their texels into the target that
    // begin_histogram() returns. add_histogram() multiplies it by `gain`, spreads each particle to
    // `variance` in texels squared, and adds it to the trail.
    const RenderTarget& begin_histogram() noexcept;
    void add_histogram(const ShaderSet& shaders, float variance, float gain) noexcept;

    // The target that was written last. The last blur pass read the other.
    const RenderTarget& get_target() const noexcept { return targets_[get_written_index()]; }
    const RenderTarget& get_target(int index) const noexcept { return targets_[index]; }
    int get_written_index() const noexcept { return static_cast<int>(swap_count_ % 2); }
    // One for each blur pass.
    std::int64_t get_swap_count() const noexcept { return swap_count_; }
    // Of the last blur pass, in texels.
    float get_tap_offset() const noexcept { return tap_offset_; }
    float get_pass_fade() const noexcept { return pass_fade_; }

private:
    const RenderTarget& begin_deposit(glm::ivec2 size) noexcept;
    void add_deposit(const ShaderSet& shaders) const noexcept;

    std::array<RenderTarget, 2> targets_;
    RenderTarget deposit_{{1, 1}, GL_R32F};  // Coarse sprites, or a histogram.
    RenderTarget filtered_deposit_{{1, 1}, GL_R32F};
    std::int64_t swap_count_ = 0;
    float tap_offset_ = 0;
    float pass_fade_ = 1;
};

}  // namespace gfx
