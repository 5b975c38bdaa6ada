// The current settings as text for the clipboard.
#pragma once

#include "settings/settings.hpp"

namespace settings {

// The command-line arguments for the settings that differ from their defaults.
std::vector<std::string> to_arguments(const Settings& settings);
// The same, quoted for a POSIX shell.
std::string to_command_line(const Settings& settings);
// The declarations of a display::Presenter and a pacing::Limiter, each line starting with `indent`.
std::string format_library_options(const PacingSettings& pacing, Vsync vsync, double monitor_hz,
                                   std::string_view indent);
// The lines that hold these settings, and then the example game's source with those lines.
std::string to_cpp(const PacingSettings& pacing, Vsync vsync, double monitor_hz);

}  // namespace settings
