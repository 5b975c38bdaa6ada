#include "app/window_controller.hpp"

#include <glm/common.hpp>

#include "base/system.hpp"
#include "pacing/refresh_math.hpp"
#include "settings/setting_text.hpp"

namespace app {

settings::SystemInfo query_system_info(const gfx::Window& window,
                                       const display::Presenter& presenter) {
    return {presenter.refresh_hz().value_or(0), base::get_usable_core_count(),
            window.is_software_renderer(), window.supports_adaptive_vsync()};
}

void WindowController::update_session(session::Session& session) {
    const settings::WindowSettings& requested = session.get_settings().window;
    const bool is_windowed = !fullscreen_monitor_ && !requested.fullscreen && !requested.presenter;
    if (is_windowed && requested.size == size_ && !window_.is_minimised()) {
        const glm::ivec2 size = glm::clamp(
            window_.get_size(), 1,
            static_cast<int>(settings::get_setting(settings::SettingId::size).max_value));
        size_ = {size.x, size.y};
        if (size_ != requested.size) {
            settings::Settings resized = session.get_settings();
            resized.window.size = size_;
            session.edit(resized);
        }
    }
    settings::SystemInfo system = session.get_system_info();
    const double hz = presenter_.refresh_hz().value_or(0);
    // A new rate resets the metrics and the lanes, so a repeated measurement must not count as one.
    if (pacing::is_same_rate(system.reported_refresh_hz, hz,
                             pacing::rate_measurement_tolerance / 2))
        return;
    system.reported_refresh_hz = hz;
    session.set_system_info(system);
}

void WindowController::update_window(const session::Session& session) {
    const settings::WindowSettings& requested = session.get_settings().window;
    const auto monitor = requested.fullscreen || requested.presenter
                             ? std::optional{requested.monitor}
                             : std::nullopt;
    if (monitor != fullscreen_monitor_) {
        fullscreen_monitor_ = monitor;
        monitor ? window_.enter_fullscreen(*monitor, presenter_.monitor())
                : window_.leave_fullscreen();
        vsync_.reset();  // Some drivers forget the swap interval here.
    }
    if (requested.size != size_) window_.resize({requested.size.width, requested.size.height});
    size_ = requested.size;

    if (session.get_settings().vsync != vsync_) {
        vsync_ = session.get_settings().vsync;
        presenter_.set_swap_interval(settings::to_swap_interval(*vsync_));
    }
}

}  // namespace app
