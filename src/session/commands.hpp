// The commands that keys and buttons issue.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "settings/setting_descriptors.hpp"

namespace session {

enum class Command : std::uint8_t {
    // The window executes these.
    quit,
    screenshot,
    chart,
    copy_command_line,
    copy_cpp,
    // The session executes the rest.
    back,
    help,
    reset,
    cycle_setting,  // Takes `setting`.
    raise_target,
    lower_target,
    nudge_target,  // `number` is 0 for down and 1 for up.
    sweep,
    next_display,
    larger_text,
    smaller_text,
    presenter,
    pause,
    single_step,
    hitch,
    freeze,
    pin,
    reset_metrics,
    compare,
    lanes,
    select_lane,  // `number` is the lane's index.
    slow_motion,
    seek,  // `number` is the lane's index, and `seconds` the position in its capture.
    // For these two, `number` is the lane's index, or 0 in the single view.
    recommend,
    choose_load_file,  // Opens the file list. The next open_file sets the load file.
    file_list,
    lesson_menu,
    lesson,  // `number` is the index of a built-in lesson, or `text` is a file.
    next,
    previous,
    left,
    right,
    blind_test,
    // For these, `text` is the file.
    open_file,
    save_preset,
    start_recording,
    stop_recording,
};

struct Request {
    Command command{};
    std::string text;
    int number = 0;
    double seconds = 0;
    settings::SettingId setting{};
};

struct Hotkey {
    std::string_view keys;   // Separated by spaces, as gfx::Window names them.
    std::string_view label;  // For the help and the reference.
    Command command;
    std::string_view help;
    settings::SettingId setting{};
};

std::span<const Hotkey> get_hotkeys() noexcept;
std::optional<Request> make_key_request(std::string_view key);

}  // namespace session
