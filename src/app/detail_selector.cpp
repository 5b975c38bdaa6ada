#include "app/detail_selector.hpp"

#include "gfx/frame_probe.hpp"

namespace app {
namespace {

// Of the refresh period, for all fires together. The rest is for the interface, the compositor and
// the loads that the user adds.
constexpr double gpu_budget_fraction = 0.25;

}  // namespace

bool has_measured_frames(const session::Session& session) noexcept {
    return session.get_view().get_window_stream().get_measurements().statistics.get_frame_count() >
           0;
}

void DetailSelector::observe_frame(const session::Session& session, glm::ivec2 viewport_size,
                                   glm::ivec2 framebuffer_size) noexcept {
    const settings::Settings& settings = session.get_settings();
    const session::View& view = session.get_view();
    const Workload workload{viewport_size, view.get_streams().size(), settings.particles,
                            settings.glow, session.get_system_info().get_refresh_hz()};
    if (settings.window.detail != settings::Detail::automatic || viewport_size == glm::ivec2{}) {
        requested_.reset();
        return;
    }
    const bool is_resized = std::exchange(framebuffer_size_, framebuffer_size) != framebuffer_size;
    if (workload == calibrated_) {
        requested_.reset();
    } else if (requested_ || is_resized || !has_measured_frames(session)) {
        requested_ = workload;
    }
}

bool DetailSelector::calibrate(const session::Session& session, const gfx::ShaderSet& shaders,
                               const gfx::FireRendererOptions& options) {
    const Workload workload = requested_.value();
    const double refresh_period_s = 1 / workload.refresh_hz;
    const double budget_ms =
        gpu_budget_fraction * 1000 * refresh_period_s / static_cast<double>(workload.fire_count);
    const lanes::Scene& scene = session.get_view().get_streams().front().get_scene();
    gfx::FrameProbe probe{shaders,
                          options,
                          scene.get_simulation().get_particles(),
                          workload.glow,
                          workload.viewport_size,
                          refresh_period_s};
    const std::optional<int> level = gfx::select_detail_level(
        automatic_level_, workload.viewport_size, budget_ms, options.is_software_renderer,
        [&](int candidate) { return probe.measure_level_ms(candidate, budget_ms); });
    if (!level) return false;
    calibrated_ = workload;
    requested_.reset();
    return std::exchange(automatic_level_, *level) != *level;
}

int DetailSelector::get_level(settings::Detail detail) const noexcept {
    if (detail == settings::Detail::automatic) return automatic_level_;
    return detail == settings::Detail::full ? gfx::max_detail_level : gfx::low_detail_level;
}

}  // namespace app
