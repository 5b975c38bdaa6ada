#include "capture/rate_limit.hpp"

#include <array>
#include <limits>

#include "capture/sampling.hpp"

namespace capture {
namespace {

// Common refresh rates and their divisors. Rates such as 100, whose period is a whole number of
// milliseconds, are omitted: they are as likely to be a load, so they need an integer's evidence.
constexpr std::array display_rates{360.0, 280.0, 240.0, 180.0, 175.0, 170.0, 165.0,
                                   160.0, 155.0, 144.0, 120.0, 90.0,  82.5,  75.0,
                                   72.0,  60.0,  48.0,  45.0,  30.0};
constexpr double display_rate_tolerance = 0.0025;  // Relative. It covers 59.94 for 60.
constexpr double common_cap_tolerance_fps = 0.05;
constexpr double other_cap_tolerance = 1e-4;  // Relative.
constexpr int min_integer_fps = 10;
constexpr int max_integer_fps = 1000;

// The jitter of a limited frame, relative to the period. A match with one of the few display rates
// is stronger evidence than a match with any integer, so it allows more jitter.
constexpr double display_rate_jitter = 0.04;
constexpr double integer_rate_jitter = 0.005;

constexpr double min_limited_fraction = 0.1;
constexpr std::size_t lock_window_size = 32;

struct RateCandidate {
    double fps;
    double tolerance_fps;
    double jitter;
    bool is_common = true;
};

// A multiple of 5, or a usual cap for a variable-refresh display.
bool is_common_cap(int fps) {
    return fps % 5 == 0 ||
           std::ranges::any_of(std::array{60, 120, 144, 165, 240, 360}, [&](int hz) {
               return (fps < hz && fps >= hz - 4) || fps == hz * (3600 - hz) / 3600;
           });
}

std::vector<RateCandidate> make_rate_candidates() {
    std::vector<RateCandidate> candidates;
    candidates.reserve(display_rates.size() + max_integer_fps);
    for (const double fps : display_rates)
        candidates.push_back({fps, fps * display_rate_tolerance, display_rate_jitter});
    for (int fps = max_integer_fps; fps >= min_integer_fps; --fps) {
        const bool is_common = is_common_cap(fps);
        const double tolerance_fps =
            is_common ? common_cap_tolerance_fps : fps * other_cap_tolerance;
        candidates.push_back(
            {static_cast<double>(fps), tolerance_fps, integer_rate_jitter, is_common});
    }
    return candidates;
}

// Returns the limit if the times within `jitter_ms` of the candidate's period are a peak at the
// lower end of the distribution, centred on that period.
std::optional<RateLimit> match_peak(const std::vector<double>& sorted_ms,
                                    const RateCandidate& candidate, double jitter_ms) {
    const auto count_below = [&](double ms) {
        return std::ranges::lower_bound(sorted_ms, ms) - sorted_ms.begin();
    };
    const double period_ms = 1000 / candidate.fps;
    const auto shorter_count = count_below(period_ms - jitter_ms);
    const auto peak_count = count_below(period_ms + jitter_ms) - shorter_count;
    const auto adjacent_count = count_below(period_ms + 3 * jitter_ms) - peak_count - shorter_count;
    const auto size = static_cast<double>(sorted_ms.size());
    // A limiter catches up after a long frame, so a few frames may be shorter.
    if (static_cast<double>(peak_count) < min_limited_fraction * size ||
        4 * shorter_count > peak_count || 2 * adjacent_count > peak_count)
        return {};

    const double median_ms = sorted_ms[shorter_count + peak_count / 2];
    if (std::abs(1000 / median_ms - candidate.fps) > candidate.tolerance_fps) return {};
    const auto limited_count = std::ranges::count_if(
        sorted_ms, [&](double ms) { return std::abs(std::remainder(ms, median_ms)) <= jitter_ms; });
    return RateLimit{1000 / median_ms, static_cast<double>(limited_count) / size};
}

// The request alone proves nothing: a slow game, or one within a variable range, does not wait.
// Most of `sorted_windows_ms` must also be at a display's period, and few below it.
std::optional<RateLimit> match_refresh_rate(const std::vector<double>& sorted_windows_ms) {
    constexpr double rate_tolerance = 0.0075;  // Both are relative.
    constexpr double window_jitter = 0.03;
    std::vector<double> rates{50, 100, 200};
    rates.append_range(display_rates);
    for (const double fps : rates) {
        const RateCandidate candidate{fps, fps * rate_tolerance, window_jitter};
        if (const auto limit = match_peak(sorted_windows_ms, candidate, window_jitter * 1000 / fps);
            limit && limit->frame_fraction > 0.5)
            return RateLimit{fps, limit->frame_fraction};
    }
    return {};
}

}  // namespace

std::optional<RateLimit> detect_rate_limit(const std::deque<pacing::Duration>& intervals,
                                           bool is_vsync_requested) {
    // The mean of `size` consecutive frames, or NaN if the first interval is 0 or the log ends.
    const auto sample_means = [&](std::size_t size) {
        return take_sorted_sample(intervals.size(), [&](std::size_t index) {
            constexpr double none = std::numeric_limits<double>::quiet_NaN();
            if (intervals[index].count() == 0) return none;
            pacing::Duration sum{};
            std::size_t count = 0;
            // The limit on rows keeps a log of mostly zero intervals linear.
            const std::size_t end = std::min(intervals.size(), index + 8 * size);
            for (; index < end && count < size; ++index) {
                sum += intervals[index];
                count += intervals[index].count() > 0 ? 1 : 0;
            }
            return count == size ? pacing::to_ms(sum) / static_cast<double>(size) : none;
        });
    };
    const std::vector<double> frames_ms = sample_means(1);
    if (frames_ms.size() < min_detection_frame_count) return {};
    const std::vector<RateCandidate> candidates = make_rate_candidates();
    for (const RateCandidate& candidate : candidates) {
        if (const auto limit =
                match_peak(frames_ms, candidate, candidate.jitter * 1000 / candidate.fps))
            return limit;
    }

    // Frames that follow a fixed grid may jitter widely, but their errors cancel: the mean of n
    // frames has 1/n of their deviation, where independent frame times give 1/sqrt(n).
    const std::vector<double> windows_ms = sample_means(lock_window_size);
    if (windows_ms.size() < 4 * lock_window_size) return {};
    const double deviation_ms =
        (get_quantile(frames_ms, 0.75) - get_quantile(frames_ms, 0.25)) / 1.35;
    for (const RateCandidate& candidate : candidates) {
        // A GPU with a constant load gives a grid too, so its rate must be a likely choice.
        if (!candidate.is_common) continue;
        if (const auto limit =
                match_peak(windows_ms, candidate, 2 * deviation_ms / lock_window_size);
            limit && limit->frame_fraction > 0.5)
            return limit;
    }
    return is_vsync_requested ? match_refresh_rate(windows_ms) : std::nullopt;
}

}  // namespace capture
