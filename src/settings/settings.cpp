#include "settings/settings.hpp"

namespace settings {

double PacingSettings::resolve_target_fps(double monitor_hz) const noexcept {
    const double refresh_hz = model.get_refresh_hz(monitor_hz);
    if (has_variable_refresh_cap()) return pacing::variable_refresh_cap(refresh_hz);
    const int divisor = get_min_refresh_divisor();
    return divisor == 0 ? target.fps : refresh_hz / divisor;
}

std::optional<double> PacingSettings::get_nominal_target_fps(double monitor_hz) const noexcept {
    if (!is_capped() || is_sweeping()) return {};
    return resolve_target_fps(monitor_hz);
}

double PacingSettings::get_max_step_ms(double monitor_hz) const noexcept {
    const double fps = resolve_target_fps(monitor_hz);
    const double min_fps = is_sweeping() ? std::min(fps, sweep_fps) : fps;
    return std::max(max_step_ms, is_capped() ? 2000 / min_fps : 0);
}

WaitAt PacingSettings::get_effective_wait_point() const noexcept {
    if (wait_at != WaitAt::just_in_time) return wait_at;
    switch (pacing::get_mode_descriptor(limiter).wait_point) {
        case pacing::WaitPoint::before_input: return WaitAt::start;
        case pacing::WaitPoint::before_swap: return WaitAt::present;
        case pacing::WaitPoint::both: break;
    }
    return wait_at;
}

}  // namespace settings
