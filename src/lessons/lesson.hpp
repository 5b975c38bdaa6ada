// Lessons are plain data: settings to apply, text to show, and expectations to check as they run.
#pragma once

#include <algorithm>
#include <vector>

#include "measure/metrics.hpp"

namespace lessons {

inline constexpr std::size_t max_text_bytes = 1000;
using Paragraph = base::FixedText<2 * max_text_bytes>;
// The metrics of each lane, or of the single view.
using StreamMetrics = std::span<const measure::MetricSet>;

// A metric as a lesson names it: "avg_fps", or with a lane, "B.avg_fps".
struct MetricReference {
    measure::MetricId id{};
    std::size_t lane_index = 0;

    // Also empty if the user has removed the lane.
    measure::Metric get_value(StreamMetrics metrics) const noexcept {
        return lane_index < metrics.size() ? metrics[lane_index][id] : std::nullopt;
    }
};

std::optional<MetricReference> parse_reference(std::string_view name) noexcept;

// Splits `text` into literal text and placeholders such as "{B.avg_fps}". Other braces are literal,
// and doubled braces escape a placeholder.
template <typename OnText, typename OnMetric>
void for_each_token(std::string_view text, OnText on_text, OnMetric on_metric) {
    for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
        const std::size_t close = text.find_first_of("{}", open + 1);
        const bool is_closed = close != std::string_view::npos && text[close] == '}';
        const std::string_view name = is_closed ? text.substr(open + 1, close - open - 1) : "";
        const bool is_doubled = close == open + 1 && !is_closed;
        const std::size_t end = text.find("}}", open);
        if (const auto reference = parse_reference(name)) {
            on_text(text.substr(0, open));
            on_metric(*reference);
            text.remove_prefix(close + 1);
        } else if (is_doubled && end != std::string_view::npos &&
                   parse_reference(text.substr(open + 2, end - open - 2))) {
            on_text(text.substr(0, open));
            on_text(text.substr(open + 1, end - open));
            text.remove_prefix(end + 2);
        } else {
            on_text(text.substr(0, open + 1));
            text.remove_prefix(open + 1);
        }
    }
    on_text(text);
}

// An entry of a step's `claims`.
struct ExpectedRange {
    MetricReference metric;
    double min = 0;
    double max = 0;
};

struct Step {
    std::string question;
    std::string watch;
    std::string answer;
    std::string code;
    std::string failure_message = "This machine is too busy or too slow to show this cleanly.";
    settings::Settings settings;
    std::vector<measure::MetricId> featured_metrics;
    std::vector<ExpectedRange> expectations;
    bool needs_vsync = false;
    bool shows_graph = true;

    // These are hidden until the answer is revealed.
    std::vector<measure::MetricId> hidden_metrics;
    bool hides_code = false;
    bool hides_graph = false;
};

struct Lesson {
    std::string title;
    std::vector<std::string> recap;
    std::vector<std::string> engines;  // Shown under the recap: each engine's setting.
    std::vector<Step> steps;
    std::string font;
    std::string source;  // The file's text.
};

// The step's settings, with the user's window settings.
settings::Settings make_step_settings(const Step& step, const settings::WindowSettings& window);
// A metric that has no value yet is printed as "…".
Paragraph substitute_metrics(std::string_view text, StreamMetrics metrics) noexcept;
// Whether the answer's metrics have values, and the expectations are met or have had time to be.
bool is_answer_ready(const Step& step, StreamMetrics metrics) noexcept;
// The first expectation that the metrics contradict, once they cover enough time. Null if none.
const ExpectedRange* find_failed_expectation(const Step& step, StreamMetrics metrics) noexcept;

}  // namespace lessons
