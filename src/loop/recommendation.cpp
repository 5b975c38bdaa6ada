#include "loop/recommendation.hpp"

namespace loop {
namespace {

using Result = Comparison::Result;
using Id = measure::MetricId;

constexpr double rate_tolerance = 0.005;
// A smaller error cannot be seen or measured on a display.
constexpr double negligible_error_us = 10;
// Between runs, the p95 error varies by about a half, and CPU time by about a quarter.
constexpr double error_noise_ratio = 1.5;
constexpr double cpu_noise_ratio = 1.25;
// A busy-wait is exact unless it is preempted, so its accuracy shows how idle the machine was.
constexpr double min_spin_accuracy_percent = 75;

base::Text format_cost_and_error(const Result& result) {
    return base::Text{"{} of CPU a frame, p95 error {}",
                      measure::format_metric(Id::wait_cpu_us, result.metrics).view(),
                      measure::format_metric(Id::error_p95_us, result.metrics).view()};
}

// Null if `predicate` accepts no result.
template <typename Predicate>
const Result* find_min(std::span<const Result> results, measure::MetricId id, Predicate predicate) {
    const Result* best = nullptr;
    for (const Result& result : results) {
        if (predicate(result) && (best == nullptr || result.metrics[id] < best->metrics[id]))
            best = &result;
    }
    return best;
}

}  // namespace

base::LongText format_recommendation(std::span<const Result> results,
                                     double hitch_fraction) noexcept {
    const auto reaches_target = [&](const Result& result) {
        if (!result.metrics[Id::error_p95_us]) return false;
        const double ratio = *result.metrics[Id::avg_fps] / *result.metrics[Id::target_fps];
        return ratio <= 1 + rate_tolerance && ratio >= 1 - rate_tolerance - hitch_fraction;
    };
    const Result* most_accurate = find_min(results, Id::error_p95_us, reaches_target);
    if (most_accurate == nullptr)
        return base::LongText{
            "No limiter reached the target: the work, vsync or a busy machine kept the rate below "
            "it."};

    const measure::MetricSet& spin =
        std::ranges::find(results, pacing::Mode::spin, &Result::mode)->metrics;
    if (spin[Id::within_10us_percent] < min_spin_accuracy_percent * (1 - hitch_fraction)) {
        return base::LongText{
            "Too busy to judge: even spin kept only {} of its frames within 10 µs. Other programs, "
            "vsync or the load are setting the pace.",
            measure::format_metric(Id::within_10us_percent, spin).view()};
    }

    const double max_error_us = std::max(
        negligible_error_us, error_noise_ratio * *most_accurate->metrics[Id::error_p95_us]);
    const auto is_accurate = [&](const Result& result) {
        return reaches_target(result) && result.metrics[Id::error_p95_us] <= max_error_us;
    };
    const Result& best = *find_min(results, Id::wait_cpu_us, is_accurate);
    const double best_cpu_us = *best.metrics[Id::wait_cpu_us];
    base::LongText text{"{} used the least CPU of the most accurate ({})", get_mode_name(best.mode),
                        format_cost_and_error(best).view()};
    for (const Result& other : results) {
        if (&other == &best || !reaches_target(other)) continue;
        const double other_cpu_us = *other.metrics[Id::wait_cpu_us];
        if (is_accurate(other) && other_cpu_us <= cpu_noise_ratio * best_cpu_us) {
            text.append("; this run cannot tell it from {}", get_mode_name(other.mode));
        } else if (other_cpu_us * cpu_noise_ratio < best_cpu_us) {
            text.append("; {} cost less but was less even ({})", get_mode_name(other.mode),
                        format_cost_and_error(other).view());
        }
    }
    return text.append(".");
}

void append_latency_range(base::LongText& text, std::span<const Result> results) noexcept {
    const auto [lowest, highest] = std::ranges::minmax_element(
        results, {}, [](const Result& result) { return result.metrics[Id::latency_ms]; });
    if (!lowest->metrics[Id::latency_ms]) return;
    constexpr double latency_noise_ratio = 1.05;
    if (highest->metrics[Id::latency_ms] < latency_noise_ratio * *lowest->metrics[Id::latency_ms]) {
        text.append(" Input latency was about {} with every limiter.",
                    measure::format_metric(Id::latency_ms, lowest->metrics).view());
        return;
    }
    text.append(" Input latency ranged from {} with {} to {} with {}.",
                measure::format_metric(Id::latency_ms, lowest->metrics).view(),
                get_mode_name(lowest->mode),
                measure::format_metric(Id::latency_ms, highest->metrics).view(),
                get_mode_name(highest->mode));
}

}  // namespace loop
