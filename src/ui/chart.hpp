// SVG charts: each run's frame times, their histogram and the run's metrics.
#pragma once

#include <span>
#include <string>

#include "session/tune_report.hpp"

namespace ui {

// Throws InputError for a sampled log, which has no frames to draw.
std::string make_chart(std::span<const session::NamedLog> logs);

std::string make_chart(const loop::Comparison& comparison);
std::string make_chart(const session::TunedLog& log);

// Charts the current view. Throws InputError if it has no frames, or during a blind test.
std::string make_chart(const session::Session& session);

}  // namespace ui
