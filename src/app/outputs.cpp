#include "app/outputs.hpp"

#include <tuple>

#include "app/png.hpp"

namespace app {
namespace {

using namespace std::chrono_literals;

// Returns the message of the InputError that `action` throws, if it does.
template <typename Action>
std::optional<std::string> capture_error_message(Action action) try {
    action();
    return {};
} catch (const base::InputError& error) {
    return error.what();
}

}  // namespace

Outputs::Outputs(const LaunchOptions& options, base::TimeoutPolicy timeout)
    : has_record_flag_{options.record.has_value()}, timeout_{std::move(timeout)} {
    if (options.screenshot) exit_screenshot_.emplace(*options.screenshot, timeout_);
}

void Outputs::save_screenshot(gfx::Image image) {
    screenshot_ = std::async(std::launch::async, [image = std::move(image)] {
        base::OutputFile file{base::make_unique_path("pacefire", "png")};
        write_png(file, image);
        return "Saved " + file.get_path().string();
    });
}

void Outputs::poll_outputs(session::Session& session) {
    std::optional<std::string> error;
    if (session.get_recorder() != nullptr && session.get_recorder()->has_ended()) {
        const auto recorder = session.release_recorder();
        session.show_notification(base::LongText{"Saved {} frames to {}",
                                                 recorder->get_frame_count(),
                                                 base::sanitize_text(recorder->get_path())});
        session.discard_next_frame();
        error = capture_error_message([&] { recorder->finish(); });
        // With --record, the error must also reach the exit status.
        if (error && has_record_flag_) add_error(*error);
    } else if (screenshot_.valid() && screenshot_.wait_for(0s) == std::future_status::ready) {
        error = capture_error_message([&] { session.show_notification(screenshot_.get()); });
    }
    if (error) session.show_notification(*error, true);
}

void Outputs::add_error(std::string_view message) {
    error_messages_.append(error_messages_.empty() ? "" : "; ").append(message);
}

void Outputs::finish_recording(session::Session& session) {
    const auto recorder = session.release_recorder();
    if (!recorder) return;
    // The writer applies its own timeout to a pipe.
    for (recorder->request_stop(); !recorder->has_ended(); std::this_thread::sleep_for(1ms)) {
        if (!timeout_(std::chrono::milliseconds::max())) recorder->enable_write_timeout();
    }
    // If the run failed before its first frame, the empty capture is not a second error.
    if (recorder->get_frame_count() == 0 && !error_messages_.empty()) return;
    if (const auto error = capture_error_message([&] { recorder->finish(); })) add_error(*error);
}

void Outputs::write_exit_screenshot(const gfx::Image& image) {
    if (const auto error = capture_error_message([&] { write_png(*exit_screenshot_, image); }))
        add_error(*error);
}

void Outputs::finish() {
    if (screenshot_.valid()) {
        if (const auto error = capture_error_message([&] { std::ignore = screenshot_.get(); }))
            add_error(*error);
    }
    if (!error_messages_.empty()) throw base::InputError{error_messages_};
}

}  // namespace app
