#pragma once

#include "app/command_line.hpp"

namespace app {

// The commands that need no display. Each saves any chart, and returns its report.
std::string run_comparison(const LaunchOptions& options);
std::string run_stats(const LaunchOptions& options);
std::string run_tune(const LaunchOptions& options);

}  // namespace app
