#include "c_api.hpp"

#include <algorithm>
#include <array>

#include "pacing/frame_stats.hpp"
#include "pacing/timestep.hpp"

// NOLINTBEGIN(readability-identifier-naming): C's names.
struct pacing_timestep {
    pacing::Timestep timestep;
};
struct pacing_stats {
    pacing::FrameStats stats;
};
// NOLINTEND(readability-identifier-naming)

namespace {

using pacing::Duration;
using pacing::Stepping;
using pacing::to_seconds;

static_assert(PACING_VARIABLE_REFRESH == static_cast<int>(pacing::LockStatus::variable_refresh));

// Overwrites the fields of `options` that the C struct has.
pacing::Options merge_options(const pacing_limiter_options& c_options, pacing::Options options) {
    options.mode = c_options.spin ? pacing::Mode::precise : pacing::Mode::sleep;
    options.deadlines = c_options.variable_refresh ? pacing::Deadlines::variable_refresh
                                                   : pacing::Deadlines::absolute;
    options.tune_thread = c_options.tune_thread;
    options.refresh_divisor = c_options.refresh_divisor;
    return options;
}

std::optional<pacing::Time> to_optional_time(std::int64_t ns) {
    if (ns == 0) return {};
    return pacing::Time{Duration{ns}};
}

// Maps any value of `seconds`, NaN included, to a duration that cannot overflow.
Duration to_clamped_duration(double seconds) {
    return pacing::from_seconds(seconds > 0 ? std::min(seconds, 1e6) : 0);
}

std::optional<Duration> to_optional_duration(double seconds) {
    if (seconds >= 0) return to_clamped_duration(seconds);
    return {};
}

pacing_series to_c_series(const pacing::SlidingWindow& window) {
    return {window.data(), static_cast<int>(window.size())};
}

}  // namespace

pacing_limiter_options pacing_default_limiter_options() { return {true, false, true, 0}; }

pacing_limiter* pacing_limiter_create(double fps) {
    const pacing_limiter_options defaults = pacing_default_limiter_options();
    return pacing_limiter_create_with(fps, &defaults);
}

pacing_limiter* pacing_limiter_create_with(double fps, const pacing_limiter_options* options) {
    if (!pacing::is_valid_target(fps)) return nullptr;
    return new pacing_limiter{pacing::Limiter{fps, merge_options(*options, {})}};
}

void pacing_limiter_destroy(pacing_limiter* limiter) { delete limiter; }

double pacing_limiter_wait(pacing_limiter* limiter) {
    return to_seconds(limiter->limiter.wait().delta);
}

double pacing_limiter_begin_frame(pacing_limiter* limiter) {
    return to_seconds(limiter->limiter.begin_frame().delta);
}

void pacing_limiter_end_frame(pacing_limiter* limiter) { limiter->limiter.end_frame(); }

pacing_tick pacing_limiter_last_tick(const pacing_limiter* limiter) {
    const pacing::Tick& tick = limiter->limiter.get_last_tick();
    return {to_seconds(tick.delta), tick.frame, pacing::to_c_time(tick.show_at), tick.late,
            tick.wait.cancelled};
}

bool pacing_limiter_set_target(pacing_limiter* limiter, double fps) {
    if (pacing::is_valid_target(fps)) limiter->limiter.set_target(fps);
    return pacing::is_valid_target(fps);
}

void pacing_limiter_set_options(pacing_limiter* limiter, const pacing_limiter_options* options) {
    limiter->limiter.set_options(merge_options(*options, limiter->limiter.options()));
}

bool pacing_limiter_set_target_miss_rate(pacing_limiter* limiter, double miss_rate) {
    const bool is_valid = miss_rate > 0 && miss_rate < 1;
    pacing::Options options = limiter->limiter.options();
    if (is_valid) options.target_miss_rate = miss_rate;
    limiter->limiter.set_options(options);
    return is_valid;
}

void pacing_limiter_set_automatic_rate(pacing_limiter* limiter, bool enabled) {
    pacing::Options options = limiter->limiter.options();
    options.automatic_rate = enabled;
    limiter->limiter.set_options(options);
}

void pacing_limiter_reset(pacing_limiter* limiter) { limiter->limiter.reset(); }
void pacing_limiter_wake(pacing_limiter* limiter) { limiter->limiter.wake(); }

void pacing_limiter_set_display(pacing_limiter* limiter, double refresh_hz, int64_t refresh_ns,
                                bool vsync) {
    limiter->limiter.set_display({refresh_hz, to_optional_time(refresh_ns), vsync});
}

void pacing_limiter_set_display_timing(pacing_limiter* limiter, const pacing_display* display) {
    limiter->limiter.set_display({display->refresh_hz, to_optional_time(display->refresh_ns),
                                  display->vsync, display->variable_refresh,
                                  display->composition_refresh_count,
                                  display->needs_blocking_swaps});
}

void pacing_limiter_report(pacing_limiter* limiter, uint64_t frame, int64_t shown_ns) {
    limiter->limiter.report({frame, to_optional_time(shown_ns)});
}

void pacing_limiter_report_gpu_timing(pacing_limiter* limiter, uint64_t frame, int64_t submit_ns,
                                      int64_t end_ns) {
    limiter->limiter.report_gpu_timing(
        {frame, pacing::Time{Duration{submit_ns}}, pacing::Time{Duration{end_ns}}});
}

void pacing_limiter_report_back_buffer_wait(pacing_limiter* limiter, double duration_s) {
    limiter->limiter.report_back_buffer_wait(to_clamped_duration(duration_s));
}

pacing_status pacing_limiter_get_status(const pacing_limiter* limiter) {
    const pacing::Status status = limiter->limiter.get_status();
    return {static_cast<pacing_lock_status>(status.lock),
            status.refresh_divisor,
            status.target_fps,
            to_seconds(status.cpu_time),
            to_seconds(status.gpu_time),
            status.needs_overlap};
}

const char* pacing_get_lock_description(pacing_lock_status status) {
    if (static_cast<unsigned>(status) > PACING_VARIABLE_REFRESH) return nullptr;
    return get_description(static_cast<pacing::LockStatus>(status));
}

int64_t pacing_now_ns() {
    thread_local const auto clock = pacing::make_system_clock();
    return clock->now().time_since_epoch().count();
}

double pacing_variable_refresh_cap(double highest_hz) {
    return pacing::variable_refresh_cap(highest_hz);
}

pacing_timestep_options pacing_default_timestep_options() {
    const pacing::TimestepOptions defaults;
    return {PACING_VARIABLE, to_seconds(defaults.tick), to_seconds(defaults.longest_frame)};
}

pacing_timestep* pacing_timestep_create(const pacing_timestep_options* options) {
    constexpr std::array steppings{Stepping::variable, Stepping::smoothed, Stepping::fixed,
                                   Stepping::interpolated};
    const auto stepping = static_cast<std::size_t>(options->stepping);
    if (stepping >= steppings.size() || !(options->tick_s > 0) || !(options->longest_frame_s > 0))
        return nullptr;
    return new pacing_timestep{
        pacing::Timestep{{steppings[stepping], to_clamped_duration(options->tick_s),
                          to_clamped_duration(options->longest_frame_s)}}};
}

void pacing_timestep_destroy(pacing_timestep* timestep) { delete timestep; }

pacing_steps pacing_timestep_advance(pacing_timestep* timestep, double delta_s) {
    return pacing_timestep_advance_capped(timestep, delta_s, 0);
}

pacing_steps pacing_timestep_advance_capped(pacing_timestep* timestep, double delta_s,
                                            double target_fps) {
    const pacing::Steps steps =
        timestep->timestep.advance(to_clamped_duration(delta_s), target_fps);
    return {steps.count, to_seconds(steps.each), steps.blend()};
}

pacing_stats* pacing_stats_create() { return new pacing_stats; }
void pacing_stats_destroy(pacing_stats* stats) { delete stats; }
void pacing_stats_add(pacing_stats* stats, const pacing_limiter* limiter) {
    stats->stats.add(limiter->limiter.get_last_tick());
}
void pacing_stats_add_report(pacing_stats* stats, const pacing_frame_report* report) {
    stats->stats.add_report(
        {report->frame, to_clamped_duration(report->frame_time_s),
         to_clamped_duration(report->cpu_time_s), to_optional_duration(report->gpu_time_s),
         to_optional_duration(report->latency_s), report->repeat_count, report->is_dropped,
         static_cast<pacing::Source>(report->display_source)});
}
void pacing_stats_clear(pacing_stats* stats) { stats->stats.clear(); }

pacing_figures pacing_stats_figures(const pacing_stats* stats) {
    const pacing::FrameStats& all = stats->stats;
    return {all.frames(), all.late_frames(), to_seconds(all.elapsed()), all.fps().value_or(0),
            all.low_1_percent_fps().value_or(0)};
}

double pacing_stats_percentile_s(const pacing_stats* stats, int percent) {
    return to_seconds(stats->stats.percentile(percent).value_or(Duration{}));
}

int64_t pacing_stats_get_repeated_frame_count(const pacing_stats* stats) {
    return stats->stats.get_repeated_frame_count();
}

pacing_series pacing_stats_get_recent_frame_times(const pacing_stats* stats) {
    return to_c_series(stats->stats.get_recent_frame_times());
}

pacing_series pacing_stats_get_recent_gpu_times(const pacing_stats* stats) {
    return to_c_series(stats->stats.get_recent_gpu_times());
}

pacing_series pacing_stats_get_recent_latencies(const pacing_stats* stats) {
    return to_c_series(stats->stats.get_recent_latencies());
}
