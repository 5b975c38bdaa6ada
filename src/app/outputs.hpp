#pragma once

#include <future>

#include "app/command_line.hpp"
#include "gfx/window.hpp"

namespace app {

// The files that a run writes. Each error is reported once, and none hides another.
class Outputs {
public:
    // Throws InputError immediately if the exit screenshot cannot be written. `timeout` applies
    // while a pipe has no reader.
    Outputs(const LaunchOptions& options, base::TimeoutPolicy timeout);

    bool has_exit_screenshot() const noexcept { return exit_screenshot_.has_value(); }
    bool is_saving_screenshot() const noexcept { return screenshot_.valid(); }
    // Saves `image` under a unique name, on a background thread.
    void save_screenshot(gfx::Image image);
    // Shows a notification for any output that has completed or failed since the last call.
    void poll_outputs(session::Session& session);

    void add_error(std::string_view message);
    void finish_recording(session::Session& session);
    void write_exit_screenshot(const gfx::Image& image);
    // Waits for the remaining outputs, and throws one InputError with every error message.
    void finish();

private:
    bool has_record_flag_;
    base::TimeoutPolicy timeout_;
    std::optional<base::OutputFile> exit_screenshot_;
    std::future<std::string> screenshot_;
    std::string error_messages_;
};

}  // namespace app
