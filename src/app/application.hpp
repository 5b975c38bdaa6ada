#pragma once

#include "app/outputs.hpp"
#include "app/screen.hpp"
#include "app/window_controller.hpp"
#include "app/window_surface.hpp"

namespace app {

// The window of a session. The frame itself is loop::FrameLoop::run_frame.
class Application {
public:
    explicit Application(const LaunchOptions& options);

    // Runs until exit, completes the output files, and prints the summary.
    void run();
    // The two halves of that loop. The first returns false on exit.
    bool process_requests();
    void run_frame() { session_.run_frame(surface_); }
    session::Session& get_session() noexcept { return session_; }
    gfx::Window& get_window() noexcept { return window_; }
    measure::RenderMetrics get_render_metrics() const noexcept {
        return screen_.get_render_metrics();
    }

private:
    void begin_cancellable_drawing() noexcept;
    bool draw();
    void update_render_scale();
    void handle_request(const session::Request& request);
    void apply_changes();
    void wait_while_hidden();
    void warm_up();
    gfx::Image redraw_to_image();

    bool wait_for_events(pacing::Duration timeout);
    bool should_continue_drawing();
    bool should_wait_for_pipe(std::chrono::milliseconds elapsed);
    bool is_quit_requested() const noexcept;
    bool should_exit(pacing::Duration grace_period = {}) const noexcept;

    const LaunchOptions& options_;
    Outputs outputs_;
    gfx::Window window_;
    display::Presenter presenter_{window_.get_handle()};
    std::unique_ptr<pacing::Clock> system_clock_ = pacing::make_system_clock();
    loop::InterruptibleClock clock_;
    session::Session session_;
    Screen screen_;
    WindowSurface surface_{window_, presenter_, [this] { return draw(); }};
    WindowController window_controller_{window_, presenter_, options_.settings.window.size};
    ui::Output ui_output_;
    std::optional<pacing::Time> end_time_;
    pacing::Time next_poll_time_;  // During a long frame.
    bool is_drawing_cancelled_ = false;
    bool is_loading_initial_lanes_ = true;
    bool is_screenshot_requested_ = false;
    bool has_quit_command_ = false;
};

}  // namespace app
