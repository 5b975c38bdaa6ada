#pragma once

#include <string>

#include "app/command_line.hpp"

namespace app {

// Runs `pacefire check`, and returns its report.
std::string run_check(const LaunchOptions& options);

}  // namespace app
