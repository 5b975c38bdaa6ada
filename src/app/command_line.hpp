#pragma once

#include "session/report.hpp"

namespace app {

struct LaunchOptions {
    enum class Subcommand : std::uint8_t { window, compare, stats, tune, check, print };

    Subcommand subcommand = Subcommand::window;
    settings::Settings settings;
    bool is_size_given = false;
    session::Format format = session::Format::text;
    std::optional<pacing::Duration> duration;
    std::optional<session::Request> lesson;
    std::optional<std::string> screenshot;
    std::optional<std::string> record;
    std::optional<std::string> chart;
    std::vector<std::string> logs;
    capture::LoadOptions log_options;
    std::string text;  // The help, the version or a lesson, to print.
};

// Takes the arguments after the program's name. Throws base::InputError.
LaunchOptions parse_command_line(std::vector<std::string> arguments);

}  // namespace app
