#include "gfx/frame_probe.hpp"

#include <chrono>

namespace gfx {

FrameProbe::FrameProbe(const ShaderSet& shaders, const FireRendererOptions& options,
                       const fire::ParticleSystem& particles, const fire::GlowSettings& glow,
                       glm::ivec2 viewport_size, double frame_time_s)
    : should_continue_{options.should_continue},
      particles_{particles},
      glow_{glow},
      frame_time_s_{frame_time_s},
      target_{viewport_size, GL_RGBA},
      renderer_{shaders, options} {
    renderer_.set_pass_sampling(options.is_software_renderer ? PassSampling::none
                                                             : PassSampling::every_frame);
}

double FrameProbe::measure_frames_ms(int frame_count) noexcept {
    const auto start_time = std::chrono::steady_clock::now();
    const fire::Tints tints = fire::ColourCycle{}.get_tints({}, particles_.get_scene().palette);
    fire::PassTotals totals;
    for (int frame = 0; frame < frame_count; ++frame) {
        renderer_.update_trail(particles_, glow_, frame_time_s_, 0);
        renderer_.draw(particles_, glow_, tints, target_.get_framebuffer());
        totals.accumulate(renderer_.end_frame());
        // A tile-based GPU could otherwise discard a frame that the next one covers.
        glFlush();
    }
    glFinish();
    const std::chrono::duration<double, std::milli> elapsed =
        std::chrono::steady_clock::now() - start_time;
    totals.accumulate(renderer_.end_frame());
    const double gpu_time_ms = totals.get_gpu_time_ms();
    const bool has_gpu_time = totals.gpu_frame_count == frame_count && gpu_time_ms > 0;
    return (has_gpu_time ? gpu_time_ms : elapsed.count()) / frame_count;
}

std::optional<double> FrameProbe::measure_level_ms(int level, double budget_ms) noexcept {
    // As inspected, every frame has a blur pass.
    renderer_.set_viewport({0, 0, target_.get_size()},
                           get_render_quality(level, target_.get_size()), true);
    // The first frame creates targets, compiles shaders and fills the trail.
    measure_frames_ms(1);
    const double time_ms = measure_min_time_ms(
        budget_ms, [this](int frame_count) { return measure_frames_ms(frame_count); });
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return should_continue_() ? std::optional{time_ms} : std::nullopt;
}

}  // namespace gfx
