#include "app/application.hpp"

#include "app/signals.hpp"
#include "settings/snippets.hpp"
#include "ui/chart.hpp"

namespace app {
namespace {

using namespace std::chrono_literals;
using pacing::Duration;
using session::Command;

// A signal does not interrupt a wait for events, so each wait is short.
constexpr Duration max_event_wait = 20ms;
// A frame that takes longer than this to draw polls for input, and can be cancelled.
constexpr Duration input_poll_interval = 200ms;
constexpr int warm_up_frame_count = 3;

// If lanes are recorded sequentially, all of the recordings fit into a short --duration.
lanes::LaneOptions make_lane_options(const LaunchOptions& options) {
    lanes::LaneOptions lane_options;
    if (const auto lane_count = std::ssize(options.settings.lanes);
        options.duration && lane_count > 0)
        lane_options.recording_duration = std::min<Duration>(lane_options.recording_duration,
                                                             *options.duration / (lane_count + 1));
    return lane_options;
}

}  // namespace

Application::Application(const LaunchOptions& options)
    : options_{options},
      outputs_{options, [this](auto elapsed) { return should_wait_for_pipe(elapsed); }},
      window_{{options.settings.window.size.width, options.settings.window.size.height},
              true,
              !options.is_size_given},
      clock_{system_clock_.get(), [this](Duration timeout) { return wait_for_events(timeout); }},
      session_{options.settings, query_system_info(window_, presenter_), clock_,
               make_lane_options(options)},
      screen_{window_, [this] { return should_continue_drawing(); }} {
    if (options.screenshot) session_.reserve_file({*options.screenshot, "written by --screenshot"});
    if (options.record) session_.execute_command({Command::start_recording, *options.record});
    if (options.lesson) session_.execute_command(*options.lesson);
}

void Application::run() {
    std::string summary;
    try {
        warm_up();
        if (options_.duration) end_time_ = session_.now() + *options_.duration;
        while (process_requests()) run_frame();
        session_.finalize_metrics(surface_);
        summary = session::format_exit_summary(session_, window_.get_renderer_name(),
                                               options_.format, get_render_metrics());
    } catch (const std::exception& error) {
        outputs_.add_error(error.what());
    }
    outputs_.finish_recording(session_);
    if (!summary.empty() && outputs_.has_exit_screenshot())
        outputs_.write_exit_screenshot(redraw_to_image());
    std::fputs(summary.c_str(), stdout);
    outputs_.finish();
}

// The first use of each OpenGL state compiles code, which must stay out of the statistics.
void Application::warm_up() {
    apply_changes();
    for (int frame = 0; frame < warm_up_frame_count && !window_.has_input() && !is_quit_requested();
         ++frame) {
        window_.poll_events();
        if (draw()) presenter_.swap(0);
        update_render_scale();
    }
    session_.suspend();
}

void Application::begin_cancellable_drawing() noexcept {
    is_drawing_cancelled_ = false;
    next_poll_time_ = session_.now() + input_poll_interval;
}

void Application::update_render_scale() {
    begin_cancellable_drawing();
    screen_.update_render_scale(session_);
}

bool Application::draw() {
    begin_cancellable_drawing();
    ui_output_ = screen_.draw(session_);
    return !is_drawing_cancelled_;
}

// After a swap the back buffer is undefined, so the same frame is drawn once more.
gfx::Image Application::redraw_to_image() {
    is_drawing_cancelled_ = false;
    next_poll_time_ = pacing::Time::max();
    screen_.draw(session_);
    return window_.read_framebuffer();
}

bool Application::is_quit_requested() const noexcept {
    return has_quit_command_ || is_exit_requested() || window_.is_close_requested();
}

bool Application::should_exit(Duration grace_period) const noexcept {
    return is_quit_requested() || (end_time_ && session_.now() >= *end_time_ + grace_period);
}

bool Application::wait_for_events(Duration timeout) {
    // A frame that is due at the end of the run is still completed.
    const auto is_interrupted = [&] { return window_.has_input() || should_exit(max_event_wait); };
    if (is_interrupted()) return false;
    window_.wait_for_events(pacing::to_seconds(std::min(timeout, max_event_wait)));
    return !is_interrupted();
}

bool Application::should_continue_drawing() {
    if (!is_drawing_cancelled_ && session_.now() >= next_poll_time_) {
        // Otherwise the driver would defer most of the work to one uninterruptible batch.
        window_.finish();
        window_.poll_events();
        is_drawing_cancelled_ = window_.has_input() || is_quit_requested();
        next_poll_time_ = session_.now() + input_poll_interval;
    }
    return !is_drawing_cancelled_;
}

bool Application::should_wait_for_pipe(std::chrono::milliseconds elapsed) {
    window_.poll_events();
    while (const auto key = window_.pop_key()) {
        const auto request = session::make_key_request(*key);
        if (request && (request->command == Command::back || request->command == Command::quit))
            has_quit_command_ = true;
    }
    return !is_quit_requested() || base::short_timeout(elapsed);
}

void Application::handle_request(const session::Request& request) try {
    const std::optional<Command> window_command = session_.execute_command(request);
    if (window_command == Command::quit) has_quit_command_ = true;
    if (window_command == Command::screenshot) is_screenshot_requested_ = true;
    if (window_command == Command::chart) {
        const std::string chart = ui::make_chart(session_);
        base::OutputFile file{base::make_unique_path("pacefire", "svg")};
        file.write(chart);
        file.commit();
        session_.show_notification("Saved " + file.get_path().string());
    }
    if (window_command == Command::copy_command_line || window_command == Command::copy_cpp) {
        const settings::Settings& settings = session_.get_settings();
        const settings::PacingSettings& pacing =
            settings.lanes.empty() ? settings.pacing : settings.lanes.front().pacing;
        window_.set_clipboard(
            window_command == Command::copy_cpp
                ? settings::to_cpp(pacing,
                                   settings.lanes.empty() ? settings.vsync : settings::Vsync::off,
                                   session_.get_system_info().get_refresh_hz())
                : settings::to_command_line(settings));
        session_.show_notification("Copied to the clipboard.");
    }
} catch (const base::InputError& error) {
    session_.show_notification(error.what(), true);
}

void Application::wait_while_hidden() {
    const auto is_hidden = [this] { return window_.is_minimised() || presenter_.hidden(); };
    if (!is_hidden()) return;
    session_.suspend();
    while (is_hidden() && !should_exit())
        window_.wait_for_events(pacing::to_seconds(2 * max_event_wait));
}

void Application::apply_changes() {
    window_controller_.update_session(session_);
    const auto load_error = session_.apply_changes(screen_.is_dragging());
    window_controller_.update_window(session_);
    if (!is_loading_initial_lanes_) return;
    // A capture on the command line must load, and its loading time is not part of --duration.
    if (load_error) throw base::InputError{*load_error};
    const lanes::LaneGroup* lanes = session_.get_view().get_lanes();
    is_loading_initial_lanes_ =
        lanes != nullptr && lanes->get_phase() == lanes::LaneGroup::Phase::loading;
    if (end_time_) end_time_ = session_.now() + *options_.duration;
}

bool Application::process_requests() {
    const ui::Output output = std::exchange(ui_output_, {});
    if (output.edited_settings) session_.edit(*output.edited_settings);
    if (output.request) handle_request(*output.request);
    if (output.will_rebuild_fonts) session_.discard_next_frame();
    if (!output.error_message.empty()) session_.show_notification(output.error_message, true);
    if (const auto file = window_.pop_dropped_file()) handle_request({Command::open_file, *file});
    while (const auto key = window_.pop_key()) {
        const auto request =
            screen_.is_text_input_active() ? std::nullopt : session::make_key_request(*key);
        if (request && (request->command != Command::back || !screen_.dismiss_popup()))
            handle_request(*request);
    }
    outputs_.poll_outputs(session_);
    wait_while_hidden();
    if (is_loading_initial_lanes_ ? is_quit_requested() : should_exit()) return false;
    apply_changes();
    update_render_scale();
    if (std::exchange(is_screenshot_requested_, false) && !outputs_.is_saving_screenshot())
        outputs_.save_screenshot(redraw_to_image());
    // Compressing it takes a core from the renderer.
    if (outputs_.is_saving_screenshot()) session_.discard_next_frame();
    return true;
}

}  // namespace app
