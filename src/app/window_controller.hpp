#pragma once

#include "display/presenter.hpp"
#include "gfx/window.hpp"
#include "session/session.hpp"

namespace app {

settings::SystemInfo query_system_info(const gfx::Window& window,
                                       const display::Presenter& presenter);

// Synchronises the window and the settings, whichever of them changes.
class WindowController {
public:
    WindowController(gfx::Window& window, display::Presenter& presenter,
                     settings::Size requested_size)
        : window_{window}, presenter_{presenter}, size_{requested_size} {}

    // Passes on a resize, or a change of refresh rate.
    void update_session(session::Session& session);
    void update_window(const session::Session& session);

private:
    gfx::Window& window_;
    display::Presenter& presenter_;
    std::optional<settings::Vsync> vsync_;
    std::optional<int> fullscreen_monitor_;
    settings::Size size_;
};

}  // namespace app
