#pragma once

#include "gfx/fire_renderer.hpp"

namespace gfx {

// Times frames of a fire off screen, to choose a detail level. It blocks, and reads the pass
// timers. It uses wall time, an upper bound, if they give no result, and on a software rasteriser,
// which does its vertex work on the calling thread.
class FrameProbe {
public:
    // `particles` must outlive the probe. Each frame advances the trail by `frame_time_s`.
    FrameProbe(const ShaderSet& shaders, const FireRendererOptions& options,
               const fire::ParticleSystem& particles, const fire::GlowSettings& glow,
               glm::ivec2 viewport_size, double frame_time_s);

    // Returns the time of one frame, or nullopt if `options.should_continue` returned false. See
    // measure_min_time_ms() for `budget_ms`.
    std::optional<double> measure_level_ms(int level, double budget_ms) noexcept;

private:
    double measure_frames_ms(int frame_count) noexcept;

    std::function<bool()> should_continue_;
    const fire::ParticleSystem& particles_;
    fire::GlowSettings glow_;
    double frame_time_s_;
    RenderTarget target_;
    FireRenderer renderer_;
};

}  // namespace gfx
