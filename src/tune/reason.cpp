#include "tune/reason.hpp"

namespace tune {
namespace {

std::string format_repeated(const Candidate& candidate) {
    return format_percent(candidate.get_repeated_percent());
}

// Null if the recommended candidate has the highest cap.
const Candidate* find_next_faster(const Tuning& tuning) {
    const Candidate* faster = nullptr;
    for (const Candidate& candidate : tuning.candidates) {
        if (!candidate.is_tearing() &&
            candidate.get_target_fps() > tuning.get_recommended().get_target_fps())
            faster = &candidate;
    }
    return faster;
}

// Empty unless the result depends on a third buffer.
std::string format_buffer_clause(const Tuning& tuning) {
    constexpr double min_rate_fraction = 0.99;
    if (!tuning.with_two_buffers) return {};
    const Candidate& best = tuning.get_recommended();
    const Candidate& other = *tuning.with_two_buffers;
    if (other.get_repeated_percent() >= max_repeated_percent)
        return fmt::format("; a driver with only two buffers may repeat {}",
                           format_repeated(other));
    if (other.get_shown_fps() >= best.get_shown_fps() * min_rate_fraction) return {};
    return fmt::format("; a driver with only two buffers may show {:.1f} fps",
                       other.get_shown_fps());
}

// Empty unless rare slow frames put the recommendation far below what most frames hold.
std::string format_median_clause(const Tuning& tuning) {
    constexpr double min_rate_ratio = 2.4;
    if (tuning.median_frame_fps < min_rate_ratio * tuning.get_recommended().get_target_fps())
        return {};
    return fmt::format("; the slowest frames decide this, as the median frame holds {:.5g} fps",
                       tuning.median_frame_fps);
}

// Empty unless a few long frames, which count as one repeat each, lower the average rate.
std::string format_stall_clause(const Candidate& best) {
    constexpr double min_rate_fraction = 0.97;
    if (best.get_shown_fps() >= best.get_target_fps() * min_rate_fraction) return {};
    return fmt::format(", apart from stalls that lower the average to {:.1f} fps",
                       best.get_shown_fps());
}

// Says which caps were tried, and names the frames that are too slow for all of them.
std::string format_overload_clause(const Tuning& tuning, const settings::LoadProfile& load) {
    const settings::ModelSettings& display = tuning.get_recommended().pacing.model;
    // The last candidate is uncapped, and the one before it has the lowest cap.
    const double min_fps = display.is_variable()
                               ? display.vrr_hz
                               : tuning.candidates[tuning.candidates.size() - 2].get_target_fps();
    std::string text = fmt::format("No cap down to {:.5g} fps repeats under {:g}% of the frames",
                                   min_fps, max_repeated_percent);
    const Duration max_interval = pacing::from_seconds(1 / min_fps);
    const auto slow_count = std::ranges::count_if(load.frames, [&](const FrameCost& frame) {
        return get_bottleneck_time(frame) > max_interval;
    });
    if (slow_count == 0) return text;
    return fmt::format("{}, because {} cost over {:.1f} ms{}", text,
                       format_percent(100 * static_cast<double>(slow_count) /
                                      static_cast<double>(load.frames.size())),
                       pacing::to_ms(max_interval),
                       display.is_variable() ? " and leave the variable range" : "");
}

}  // namespace

std::string format_percent(double percent) {
    return fmt::format("{:.1f}%", percent < max_repeated_percent
                                      ? std::min(percent, max_repeated_percent - 0.1)
                                      : percent);
}

std::string format_reason(const Tuning& tuning, const settings::LoadProfile& load) {
    const Candidate& best = tuning.get_recommended();
    const std::string result = fmt::format("{} repeated at {:.1f} ms of input latency",
                                           format_repeated(best), best.get_latency_ms());
    if (tuning.needs_fixed_refresh(best))
        return fmt::format(
            "Since {} of the frames leave the variable range, turn variable refresh off: at the "
            "fixed {:g} Hz, this cap has {}{}.",
            format_repeated(tuning.candidates.front()), best.pacing.model.hz, result,
            format_buffer_clause(tuning));
    if (!tuning.is_rate_held())
        return fmt::format(
            "{}, so this is the highest rate within {:g} percentage point of the fewest repeats, "
            "with {}{}.",
            format_overload_clause(tuning, load), max_repeated_percent, result,
            format_median_clause(tuning));
    const std::string buffer_clause = format_buffer_clause(tuning);
    if (best.pacing.target.variable_refresh)
        return fmt::format(
            "Variable refresh follows the load up to this cap, so it shows the highest rate "
            "without tearing, {:.1f} fps, with {}{}.",
            best.get_shown_fps(), result, buffer_clause);
    const Candidate* faster = find_next_faster(tuning);
    if (faster == nullptr)
        return fmt::format("The load holds the display's full rate{}, with {}{}.",
                           format_stall_clause(best), result, buffer_clause);
    return fmt::format(
        "Since {:.5g} fps repeats {}, this is the highest rate that the load holds{}, with {}{}{}.",
        faster->get_target_fps(), format_repeated(*faster), format_stall_clause(best), result,
        format_median_clause(tuning), buffer_clause);
}

}  // namespace tune
