#pragma once

#include "gfx/fire_renderer.hpp"
#include "session/session.hpp"

namespace app {

// Since the window's metrics were reset.
bool has_measured_frames(const session::Session& session) noexcept;

// Chooses the detail level. For `detail=auto` it measures the GPU whenever the work changes, but
// only at the start of a measurement or after a resize.
class DetailSelector {
public:
    // Call in each frame. `viewport_size` is that of the largest fire, or 0 if none is visible.
    void observe_frame(const session::Session& session, glm::ivec2 viewport_size,
                       glm::ivec2 framebuffer_size) noexcept;

    bool needs_calibration() const noexcept { return requested_.has_value(); }
    // Blocks for a few frames of each level that it tries. If `options.should_continue` cancels it,
    // it remains needed. Returns whether the level changed.
    bool calibrate(const session::Session& session, const gfx::ShaderSet& shaders,
                   const gfx::FireRendererOptions& options);

    int get_level(settings::Detail detail) const noexcept;

private:
    // Everything that the GPU time or the budget depends on.
    struct Workload {
        glm::ivec2 viewport_size{};
        std::size_t fire_count = 0;
        fire::ParticleSettings particles;
        fire::GlowSettings glow;
        double refresh_hz = 0;

        bool operator==(const Workload&) const = default;
    };

    Workload calibrated_;
    std::optional<Workload> requested_;
    glm::ivec2 framebuffer_size_{};
    int automatic_level_ = gfx::low_detail_level;
};

}  // namespace app
