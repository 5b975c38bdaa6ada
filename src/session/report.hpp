// Metrics as text for a terminal, and as JSON for scripts. Each result ends in a newline.
#pragma once

#include "measure/pass_statistics.hpp"
#include "session/session.hpp"

namespace session {

enum class Format : std::uint8_t { text, json };

// The width of the label column in text reports.
inline constexpr int label_width = 18;

std::string format_exit_summary(const Session& session, std::string_view renderer, Format format,
                                const measure::RenderMetrics& render_metrics = {});
std::string format_comparison_report(const loop::Comparison& comparison, Format format);

struct NamedLog {
    std::string file;
    capture::LoadedCapture capture;
};

// Several logs are printed side by side.
std::string format_stats_report(std::span<const NamedLog> logs, Format format);

}  // namespace session
