#include "measure/metrics.hpp"

namespace measure {
namespace {

using namespace std::chrono_literals;
using pacing::to_ms;
using pacing::to_seconds;
using Id = MetricId;
using In = const MetricInputs&;

const Distribution& get_intervals(In in) { return in.statistics.get_intervals(in.interval_type); }
const Distribution& get_errors(In in) { return in.statistics.get_errors(in.interval_type); }
const Distribution& get_display_intervals(In in) {
    return in.statistics.get_intervals(IntervalType::displayed);
}
const Statistics::CpuTotals& get_cpu_totals(In in) { return in.statistics.get_cpu_totals(); }
const Statistics::DisplayTotals& get_display_totals(In in) {
    return in.statistics.get_display_totals();
}
double get_frame_count(In in) { return static_cast<double>(get_intervals(in).count()); }
double get_elapsed_s(In in) {
    return to_seconds(in.statistics.get_intervals(IntervalType::swaps).sum());
}
// The time for which a log has no rows.
Duration get_gap_time(In in) {
    return in.statistics.get_series().get_duration() -
           in.statistics.get_intervals(IntervalType::swaps).sum();
}
double to_percent_of_elapsed(Duration total, In in) {
    return 100 * to_seconds(total) / get_elapsed_s(in);
}
double to_us(Duration duration) { return to_ms(duration) * 1000; }

bool is_always_available(In) { return true; }
bool is_capped(In in) { return in.statistics.get_target_fps().has_value(); }
bool has_frames(In in) { return get_intervals(in).sum() > 0ns; }
bool has_errors(In in) { return has_frames(in) && is_capped(in); }
bool has_monitor(In in) { return has_frames(in) && in.monitor_hz; }
bool has_cpu_times(In in) {
    return has_frames(in) && get_cpu_totals(in).frame_count > 0 && get_elapsed_s(in) > 0;
}
bool has_separate_cpu_time(In in) {
    return has_frames(in) && !get_cpu_totals(in).cpu_time_includes_gpu;
}
bool has_driver_cpu_time(In in) {
    return has_cpu_times(in) && get_cpu_totals(in).driver_cpu_time.count > 0;
}
bool has_deadlines(In in) { return has_cpu_times(in) && is_capped(in); }
bool has_motion(In in) { return has_cpu_times(in) && get_cpu_totals(in).new_image_count > 0; }
bool has_display_intervals(In in) { return get_display_intervals(in).count() > 0; }
bool has_display_results(In in) {
    // Missing rows may be another tool's dropped frames, as with PresentMon's --exclude_dropped.
    // Under 1% of the duration is more likely a few invalid rows.
    const bool may_omit_dropped = get_cpu_totals(in).frame_count == 0 &&
                                  100 * to_seconds(get_gap_time(in)) > get_elapsed_s(in);
    return (has_display_intervals(in) && !may_omit_dropped) ||
           get_display_totals(in).dropped_count > 0;
}
bool has_refresh_rate(In in) {
    return has_display_intervals(in) && in.statistics.get_display().refresh_hz > 0;
}
// A paused scene has no animation to be in error.
bool has_animation(In in) {
    return has_display_intervals(in) && (get_cpu_totals(in).frame_count == 0 || has_motion(in));
}

// clang-format off
constexpr auto descriptors = std::to_array<MetricDescriptor>({
    {Id::frames, "frames", "Frames", "", 0, is_always_available,
     [](In in) -> Metric { return get_frame_count(in); },
     "Frames measured since the last change of setting."},
    {Id::duration_s, "duration_s", "Duration", "s", 2, has_frames,
     [](In in) -> Metric { return to_seconds(get_intervals(in).sum() + get_gap_time(in)); },
     "The sum of their frame times, and any time for which a log has no rows."},
    {Id::target_fps, "target_fps", "Target", "fps", 3, is_always_available,
     [](In in) -> Metric { return in.statistics.get_target_fps(); },
     "The frame rate that the limiter aims for; with auto, the latest."},
    {Id::target_ms, "target_ms", "Target period", "ms", 5, is_capped,
     [](In in) -> Metric { return 1000 / *in.statistics.get_target_fps(); },
     "One second divided by the target."},
    {Id::avg_fps, "avg_fps", "Average", "fps", 2, has_frames,
     [](In in) -> Metric { return get_intervals(in).rate(); },
     "The frame count divided by the duration, not the mean of each frame's rate."},
    {Id::mean_ms, "mean_ms", "Frame time", "ms", 2, has_frames,
     [](In in) -> Metric { return to_ms(get_intervals(in).sum()) / get_frame_count(in); },
     "The mean frame time."},
    {Id::min_ms, "min_ms", "Shortest", "ms", 3, has_frames,
     [](In in) -> Metric { return to_ms(get_intervals(in).shortest()); },
     "The shortest frame time."},
    {Id::p50_ms, "p50_ms", "p50", "ms", 3, has_frames,
     [](In in) -> Metric { return to_ms(get_intervals(in).percentile(50)); },
     "The median frame time."},
    {Id::p99_ms, "p99_ms", "p99", "ms", 3, has_frames,
     [](In in) -> Metric { return to_ms(get_intervals(in).percentile(99)); },
     "99% of the frame times are no longer than this."},
    {Id::max_ms, "max_ms", "Longest", "ms", 3, has_frames,
     [](In in) -> Metric { return to_ms(get_intervals(in).longest()); },
     "The longest frame time."},
    {Id::low1_fps, "low1_fps", "1% low", "fps", 2, has_frames,
     [](In in) -> Metric { return get_intervals(in).rate_of_longest(100); },
     "The average rate of the slowest 1% of frames, rounded up to whole frames; needs 100 frames."},
    {Id::low01_fps, "low01_fps", "0.1% low", "fps", 2, has_frames,
     [](In in) -> Metric { return get_intervals(in).rate_of_longest(1000); },
     "The same for the slowest 0.1%; needs 1,000 frames."},
    {Id::stutters, "stutters", "Stutters", "", 0, has_frames,
     [](In in) -> Metric { return in.statistics.get_stutter_count(in.interval_type); },
     StutterCounter::definition},
    {Id::error_p50_us, "error_p50_us", "Median error", "µs", 1, has_errors,
     [](In in) -> Metric { return to_us(get_errors(in).percentile(50)); },
     "The median pacing error, which is a frame time's distance from the target period."},
    {Id::error_p95_us, "error_p95_us", "p95 error", "µs", 1, has_errors,
     [](In in) -> Metric { return to_us(get_errors(in).percentile(95)); },
     "95% of the frame times are this close to the target period."},
    {Id::error_p99_us, "error_p99_us", "p99 error", "µs", 1, has_errors,
     [](In in) -> Metric { return to_us(get_errors(in).percentile(99)); },
     "99% of the frame times are this close to the target period."},
    {Id::error_max_us, "error_max_us", "Worst error", "µs", 1, has_errors,
     [](In in) -> Metric { return to_us(get_errors(in).longest()); },
     "The largest distance of a frame time from the target period."},
    {Id::within_10us_percent, "within_10us_percent", "Within 10 µs", "%", 1, has_errors,
     [](In in) -> Metric { return 100 * (static_cast<double>(get_errors(in).count_up_to(10us)) / get_frame_count(in)); },
     "The percentage of frame times within 10 µs of the target period."},
    {Id::start_error_p95_us, "start_error_p95_us", "Start error", "µs", 1, has_deadlines,
     [](In in) -> Metric { return to_us(in.statistics.get_errors(IntervalType::starts).percentile(95)); },
     "The p95 error, measured from one frame's start to the next."},
    {Id::missed, "missed", "Missed", "", 0, has_deadlines,
     [](In in) -> Metric { return get_cpu_totals(in).missed_count; },
     "Frames whose deadline had passed before the limiter could wait for it."},
    {Id::wait_cpu_us, "wait_cpu_us", "CPU per wait", "µs", 0, has_cpu_times,
     [](In in) -> Metric { return 1000 * *get_cpu_totals(in).wait_cpu_time.get_ms(); },
     "The thread's CPU time inside the limiter in each frame; on Windows, the busy-wait time."},
    {Id::wait_cpu_percent, "wait_cpu_percent", "CPU waiting", "%", 2, has_cpu_times,
     [](In in) -> Metric { return to_percent_of_elapsed(get_cpu_totals(in).wait_cpu_time.sum, in); },
     "The percentage of one core used inside the limiter; on Windows, the busy-wait time."},
    {Id::swap_cpu_percent, "swap_cpu_percent", "CPU in swap", "%", 1, has_driver_cpu_time,
     [](In in) -> Metric { return to_percent_of_elapsed(get_cpu_totals(in).driver_cpu_time.sum, in); },
     "The percentage of one core used in the swap and in the driver's other waits. It is high if the driver busy-waits. Windows does not give it."},
    {Id::busy_percent, "busy_percent", "Busy", "%", 0, has_cpu_times,
     [](In in) -> Metric { return to_percent_of_elapsed(get_cpu_totals(in).cpu_time.sum + get_cpu_totals(in).wait_cpu_time.sum + get_cpu_totals(in).driver_cpu_time.sum, in); },
     "The percentage of time spent on the frame's CPU work or using CPU in the limiter or the swap."},
    {Id::work_ms, "work_ms", "Work", "ms", 2, has_cpu_times,
     [](In in) -> Metric { return get_cpu_totals(in).work_time.get_ms(); },
     "The mean time from reading input until the GPU has finished the frame, without any waiting."},
    {Id::cpu_ms, "cpu_ms", "CPU time", "ms", 2, has_separate_cpu_time,
     [](In in) -> Metric { return get_cpu_totals(in).cpu_time.get_ms(); },
     "The mean time from reading input until the frame is submitted to the GPU, without any wait for a back buffer."},
    {Id::gpu_ms, "gpu_ms", "GPU time", "ms", 2, has_frames,
     [](In in) -> Metric { return get_cpu_totals(in).gpu_time.get_ms(); },
     "The mean time that the GPU works on a frame. In a lane and in compare, it is modelled."},
    {Id::input_age_ms, "input_age_ms", "Input to present", "ms", 2, has_cpu_times,
     [](In in) -> Metric { return get_cpu_totals(in).input_to_present.get_ms(); },
     "The mean time from reading input until the swap returns."},
    {Id::speed_percent, "speed_percent", "Game speed", "%", 1, has_motion,
     [](In in) -> Metric { return to_percent_of_elapsed(get_cpu_totals(in).simulated_time, in); },
     "Simulated time as a percentage of wall time."},
    {Id::longest_step_ms, "longest_step_ms", "Longest step", "ms", 1, has_motion,
     [](In in) -> Metric { return to_ms(get_cpu_totals(in).max_step); },
     "The most simulated time by which one frame has advanced."},
    {Id::pictures_per_s, "pictures_per_s", "New images", "/s", 1, has_motion,
     [](In in) -> Metric { return static_cast<double>(get_cpu_totals(in).new_image_count) / get_elapsed_s(in); },
     "Frames per second in which the simulation advanced."},
    {Id::refreshes_per_frame, "refreshes_per_frame", "Refreshes/frame", "", 2, has_monitor,
     [](In in) -> Metric { return *in.monitor_hz / *get_intervals(in).rate(); },
     "The monitor's refresh rate, or an assumed 60 Hz, divided by the average frame rate."},
    {Id::shown_fps, "shown_fps", "Shown", "fps", 2, has_display_intervals,
     [](In in) -> Metric { return get_display_intervals(in).rate(); },
     "The number of displayed frames divided by their duration."},
    {Id::shown_max_ms, "shown_max_ms", "Longest shown", "ms", 2, has_display_intervals,
     [](In in) -> Metric { return to_ms(get_display_intervals(in).longest()); },
     "The longest time for which one frame was displayed."},
    {Id::dropped, "dropped", "Dropped", "", 0, has_display_results,
     [](In in) -> Metric { return get_display_totals(in).dropped_count; },
     "Frames that were never displayed."},
    {Id::held, "held", "Repeated", "", 0, has_refresh_rate,
     [](In in) -> Metric { return get_display_totals(in).repeated_count; },
     "Frames that were displayed for more refreshes than the whole number that the target gives each; with variable refresh, for more than one."},
    {Id::latency_ms, "latency_ms", "Input latency", "ms", 2, has_display_intervals,
     [](In in) -> Metric { return get_display_totals(in).input_latency.get_ms(); },
     "The mean time from reading input until the display starts to show the frame."},
    {Id::animation_error_ms, "animation_error_ms", "Animation error", "ms", 2, has_animation,
     [](In in) -> Metric { return get_display_totals(in).absolute_animation_error.get_ms(); },
     "The mean difference between a displayed frame's simulation step and its display interval. It is seen as judder."},
    {Id::frames_shown, "frames_shown", "In this window", "", 0, is_always_available,
     [](In in) -> Metric { return in.drawn_frame_count; },
     "How many of a live lane's frames this window drew."},
    {Id::race_s, "race_s", "Race time", "s", 2, is_always_available,
     [](In in) -> Metric { return in.race_s; },
     "The wall time that the enemy last took to cross 600 units."},
    {Id::wall_passes, "wall_passes", "Through the wall", "", 0, is_always_available,
     [](In in) -> Metric { return in.wall_pass_count; },
     "How many times one step has moved the player through the wall."},
});
// clang-format on

static_assert(descriptors.size() == metric_count);
static_assert(std::ranges::all_of(descriptors, [](const MetricDescriptor& descriptor) {
    return &descriptor == &descriptors[std::to_underlying(descriptor.id)];
}));

}  // namespace

MetricSet::MetricSet(const MetricInputs& inputs) noexcept
    : display_source_{inputs.statistics.get_display_totals().source},
      is_variable_refresh_{inputs.statistics.get_display_totals().is_variable_refresh} {
    std::ranges::transform(descriptors, values_.begin(), [&](const MetricDescriptor& descriptor) {
        return descriptor.is_available(inputs) ? descriptor.compute(inputs) : std::nullopt;
    });
}

std::span<const MetricDescriptor> get_metric_descriptors() noexcept { return descriptors; }

const MetricDescriptor& get_metric(MetricId id) noexcept {
    return descriptors[std::to_underlying(id)];
}

std::optional<MetricId> find_metric(std::string_view key) noexcept {
    for (const MetricDescriptor& descriptor : descriptors) {
        if (base::equals_ignore_case(descriptor.key, key)) return descriptor.id;
    }
    return {};
}

base::Text format_metric(MetricId id, const MetricSet& metrics) noexcept {
    const Metric value = metrics[id];
    const std::string_view unit = get_metric(id).unit;
    if (!value) return base::Text{"n/a"};
    if (unit == "µs" && *value >= 1000) return base::Text{"{:.2f} ms", *value / 1000};
    // Large values have no decimals, so that they fit the same width as small ones.
    const int decimal_count = *value >= 1000               ? 0
                              : unit == "µs" && *value < 1 ? 2
                                                           : get_metric(id).decimal_count;
    const bool has_space = !unit.empty() && unit != "%" && unit != "/s";
    return base::Text{"{:.{}f}{}{}", *value, decimal_count, has_space ? " " : "", unit};
}

}  // namespace measure
