#include "capture/slow_run.hpp"

#include "base/text.hpp"
#include "capture/sampling.hpp"

namespace capture {
namespace {

constexpr double slow_frame_median_ratio = 3;
constexpr Duration min_slow_run_duration = std::chrono::seconds{1};
// A run continues across this many consecutive frames that are not slow.
constexpr std::size_t max_bridged_frame_count = 2;

}  // namespace

std::string SlowRun::describe() const {
    return fmt::format(
        "From {:.1f} s to {:.1f} s, {} {:.4g} ms{}, as in a loading screen or a pause.",
        pacing::to_seconds(start_offset), pacing::to_seconds(end_offset),
        frame_count == 1 ? "one frame takes" : fmt::format("{} frames take", frame_count),
        pacing::to_ms(get_duration()) / static_cast<double>(frame_count),
        frame_count == 1 ? "" : " on average");
}

std::optional<SlowRun> find_slow_run(const Stream& stream) {
    const std::vector<double> sorted_ms =
        take_sorted_sample(stream.intervals.size(), [&](std::size_t row) {
            const Duration interval = stream.intervals[row];
            return interval > Duration{} ? pacing::to_ms(interval) : std::nan("");
        });
    if (sorted_ms.empty()) return {};
    const Duration threshold =
        pacing::from_ms(slow_frame_median_ratio * get_quantile(sorted_ms, 0.5));

    const bool has_generated = stream.frame_count != stream.intervals.size();
    SlowRun longest;
    SlowRun run;
    Duration offset{};
    std::size_t index = 0;
    for (std::size_t row = 0; row < stream.intervals.size(); ++row) {
        const Duration interval = stream.intervals[row];
        offset += stream.get_gap(row) + interval;
        if (has_generated && stream.display_cells[row].is_generated) continue;
        if (interval > threshold) {
            if (run.frame_count == 0 ||
                index > run.first_index + run.frame_count + max_bridged_frame_count)
                run = {.first_index = index, .start_offset = offset - interval};
            run.frame_count = index + 1 - run.first_index;
            run.end_offset = offset;
            if (run.get_duration() > longest.get_duration()) longest = run;
        }
        ++index;
    }
    if (longest.get_duration() < min_slow_run_duration || 2 * longest.frame_count >= index)
        return {};
    return longest;
}

}  // namespace capture
