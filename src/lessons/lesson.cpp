#include "lessons/lesson.hpp"

namespace lessons {
namespace {

constexpr double min_evaluation_duration_s = 1.9;
// A metric that the step never produces must not withhold the answer indefinitely.
constexpr double metric_timeout_s = 2.9;

measure::Metric get_duration_s(const MetricReference& reference, StreamMetrics metrics) {
    return MetricReference{measure::MetricId::duration_s, reference.lane_index}.get_value(metrics);
}

bool can_evaluate(const ExpectedRange& expected, StreamMetrics metrics) {
    return get_duration_s(expected.metric, metrics) >= min_evaluation_duration_s;
}

bool is_met(const ExpectedRange& expected, StreamMetrics metrics) {
    const measure::Metric value = expected.metric.get_value(metrics);
    return value && *value >= expected.min && *value <= expected.max;
}

}  // namespace

std::optional<MetricReference> parse_reference(std::string_view name) noexcept {
    const bool has_lane = name.size() > 2 && name[1] == '.';
    const auto lane_index =
        static_cast<std::size_t>(has_lane ? base::normalize_char(name[0]) - 'a' : 0);
    const auto id = measure::find_metric(name.substr(has_lane ? 2 : 0));
    if (!id || lane_index >= settings::max_lane_count) return {};
    return MetricReference{*id, lane_index};
}

settings::Settings make_step_settings(const Step& step, const settings::WindowSettings& window) {
    settings::Settings settings = step.settings;
    settings.window = window;
    settings.panel = false;
    return settings;
}

Paragraph substitute_metrics(std::string_view text, StreamMetrics metrics) noexcept {
    Paragraph result;
    const auto append_text = [&](std::string_view token) { result.append("{}", token); };
    for_each_token(text, append_text, [&](const MetricReference& reference) {
        if (!reference.get_value(metrics)) return append_text("…");
        const base::Text formatted =
            measure::format_metric(reference.id, metrics[reference.lane_index]);
        std::string_view unit = formatted;
        append_text(base::pop_token(unit, ' '));
        if (!unit.empty()) result.append("\u00a0{}", unit);  // A no-break space.
    });
    return result;
}

bool is_answer_ready(const Step& step, StreamMetrics metrics) noexcept {
    bool is_ready = std::ranges::all_of(step.expectations, [&](const ExpectedRange& expected) {
        return is_met(expected, metrics) || can_evaluate(expected, metrics);
    });
    for_each_token(
        step.answer, [](std::string_view) {},
        [&](const MetricReference& reference) {
            is_ready = is_ready &&
                       (reference.get_value(metrics) || reference.lane_index >= metrics.size() ||
                        get_duration_s(reference, metrics) > metric_timeout_s);
        });
    return is_ready;
}

const ExpectedRange* find_failed_expectation(const Step& step, StreamMetrics metrics) noexcept {
    for (const ExpectedRange& expected : step.expectations) {
        if (can_evaluate(expected, metrics) && expected.metric.get_value(metrics) &&
            !is_met(expected, metrics))
            return &expected;
    }
    return nullptr;
}

}  // namespace lessons
