// The library's constants, with units and reasons. The tolerances for comparing rates are in
// refresh_math.hpp, and docs/performance.md gives the effect of each of the sleeper's rules.
#pragma once

#include <cstddef>

#include "pacing/clock.hpp"

namespace pacing::tunables {

using namespace std::chrono_literals;

// Schedule

// A frame that is late by less than this stays on the grid even if the period is shorter, so that
// one scheduler preemption does not lower a high cap's mean rate.
inline constexpr Duration min_catch_up_window = 10ms;
// After missing every deadline for this long, the work or vsync sets the rate. A new grid starts.
inline constexpr Duration max_consecutive_miss_duration = 250ms;
// A timer-paced frame is late after this fraction of a period: about 1 ms at 60 fps.
inline constexpr double late_period_fraction = 1.0 / 16;

// Swap interval

// A target this fraction below a refresh divisor's rate selects it, as 60 does at 60.05 Hz. It is
// under 0.1%, so that 59.94 does not select 60.
inline constexpr double divisor_tolerance_below = 0.0009;
// The same above the rate, as 60 is at 119.88 Hz.
inline constexpr double divisor_tolerance_above = 0.002;

// Frame time prediction

// Frames whose GPU timing or outcome can still be matched. Drivers queue at most four.
inline constexpr std::size_t max_frames_in_flight = 16;
// A GPU time outside this range around the present is on another clock, and would stall the loop.
inline constexpr Duration max_gpu_timing_age = 60s;
inline constexpr Duration max_gpu_timing_lead = 1s;
// Samples behind the typical CPU and GPU times. A step in load is tracked in half as many frames.
inline constexpr std::size_t stage_window_size = 32;
// The longest time, in frame intervals, by which a frame can start before its refresh: a swap
// chain of four buffers. A frame that needs more is repeated whenever it starts.
inline constexpr int max_pipeline_depth = 4;
// A frame submitted within this time after a buffer's release was woken by that release.
inline constexpr Duration buffer_release_wake_time = 500us;

// Peak estimation

// A bucket closes when it has both. The recent buckets then span under 0.5 s from 30 fps up.
inline constexpr Duration min_bucket_duration = 80ms;
inline constexpr int min_bucket_sample_count = 3;
inline constexpr std::size_t recent_bucket_count = 3;
// About 32 s. A peak that recurs within half of this time is always covered.
inline constexpr std::size_t history_bucket_count = 400;
// Covers a frame slightly longer than any in the history.
inline constexpr Duration prediction_headroom = 200us;
// With too few samples for the miss rate, the bound grows by a fraction of the tail's width for
// each factor of e that is missing. The width is that of the highest few peaks: small for a bounded
// load.
inline constexpr double tail_extrapolation_factor = 0.25;
inline constexpr std::ptrdiff_t tail_peak_count = 8;
// With very few samples those peaks span the whole load. The width is at most this fraction of
// (peak - mean).
inline constexpr double max_tail_width_fraction = 0.4;
// The maximum of n samples is short of the true maximum by about 1 / (n + 1) of their range. The
// first frames add this multiple of (peak + scheduler_noise) / (n + 1), at most one interval.
inline constexpr int startup_extrapolation_factor = 4;
inline constexpr Duration scheduler_noise = 500us;
// The range of Options::target_miss_rate.
inline constexpr double min_miss_rate = 1e-5;
inline constexpr double max_miss_rate = 0.1;

// GPU queue pacing

// The fraction of its time for which the GPU may idle so that its queue stays empty.
inline constexpr double gpu_idle_fraction = 0.021;
// Covers a late wake-up when the load has no variance.
inline constexpr Duration min_gpu_queue_margin = 200us;
// Prediction errors behind the margin.
inline constexpr std::size_t gpu_error_window_size = 128;

// Present margin: how long before its refresh a frame must be complete and swapped

// Covers a late wake-up and the swap call where there is no compositor.
inline constexpr Duration min_present_margin = 700us;
// In refresh periods. The initial value covers a compositor that is a whole refresh behind.
inline constexpr double initial_present_margin_periods = 1.5;
inline constexpr int max_present_margin_periods = 3;
// Each frame that is on time removes 1 / this of the margin's excess over its lower bound, and
// each probe 1 / this of the bound.
inline constexpr int present_margin_step_divisor = 8;
// Slacks that differ by less than this are equal, given timestamp jitter.
inline constexpr Duration slack_tolerance = 400us;
// One miss can be the compositor's own hitch. Two within this time mean that the margin is short.
inline constexpr Duration repeated_miss_window = 8s;
// A probe for a shorter margin that fails costs a repeated frame, so probes back off.
inline constexpr Duration initial_probe_backoff = 32s;
inline constexpr Duration max_probe_backoff = 128s;
inline constexpr int probe_backoff_factor = 2;
// The time between the steps of a probe that has not failed yet.
inline constexpr Duration probe_step_interval = 2s;

// Display lock

// Without vsync the swap is aimed at the vertical blanking interval, this long before the refresh.
inline constexpr Duration tearing_present_margin = 150us;
// With a swap interval above 1, the swap is delayed this long past the previous refresh's latch
// time, plus half the present margin, so that it cannot be displayed a refresh early.
inline constexpr Duration early_present_guard = 1ms;
// Without vsync no queue absorbs a slow frame, so the lock needs the slower stage to take under
// this fraction of the interval. The two values are hysteresis.
inline constexpr double max_load_to_hold_phase = 0.8;
inline constexpr double max_load_while_holding_phase = 0.9;
// Valid values of Display::refresh_hz.
inline constexpr double min_refresh_hz = 1;
inline constexpr double max_refresh_hz = 1e4;
// Unless overlapped frames can be measured, a frame that cannot run serially enables overlap for
// this long. Each retry of a serial frame can cost a repeated frame, so retries back off.
inline constexpr Duration initial_overlap_backoff = 500ms;
inline constexpr Duration max_overlap_backoff = 64s;
inline constexpr int overlap_backoff_factor = 4;

// Late frames

// Without a refresh grid, a display interval is late above this multiple of the median interval.
inline constexpr double late_interval_ratio = 1.5;
// The accumulated delay, in refresh periods, that counts as a repeat. The delay rests at -0.5, so
// this is just under one period above that.
inline constexpr double repeat_delay_fraction = 0.45;
// Late frames that wait for a tick to report them.
inline constexpr int max_pending_late_count = 8;

// Automatic rate

// An evaluation window closes when it has both. Two windows fit in 1 s down to 15 fps.
inline constexpr Duration min_rate_window_duration = 300ms;
inline constexpr int min_rate_window_frame_count = 6;
// The rate falls when the load exceeds this fraction of the interval, and rises when the load is
// under the second fraction of the shorter interval.
inline constexpr double max_sustained_load = 1.02;
inline constexpr double max_load_to_raise_rate = 0.96;
// It also falls when a window has this many late frames, and this fraction. A step in load that
// fits the interval makes up to three frames late before the prediction follows it.
inline constexpr int min_late_count_to_lower_rate = 5;
inline constexpr double min_late_fraction_to_lower_rate = 0.1;
// How long the load must fit before the rate rises. It backs off when a higher rate fails within
// rate_confirmation_time, and is reset when the load falls below lighter_load_ratio of that load.
inline constexpr Duration initial_rate_backoff = 1500ms;
inline constexpr Duration max_rate_backoff = 96s;
inline constexpr int rate_backoff_factor = 4;
inline constexpr Duration rate_confirmation_time = 20s;
inline constexpr double lighter_load_ratio = 0.85;
// With variable refresh, adjacent caps differ by this ratio, and a cap must cover all but this
// fraction of the frames, since no queue absorbs the slower ones.
inline constexpr double variable_refresh_step_ratio = 1.04;
inline constexpr double variable_refresh_slow_fraction = 0.07;
// The automatic rate never falls below this.
inline constexpr double min_automatic_fps = 5;

// OversleepEstimator. A tail fraction is the fraction of samples above a quantile.

// The oversleep assumed until there are samples. A timer with a larger median is coarse.
inline constexpr Duration default_oversleep = 250us;
// Samples kept: enough to resolve the 98th percentile, and about 4 s at 60 fps.
inline constexpr std::size_t oversleep_window_size = 256;
// The smallest sample count whose median rejects one outlier.
inline constexpr std::size_t min_median_sample_count = 3;
// Samples needed before a fine timer's margin replaces default_oversleep.
inline constexpr std::size_t min_margin_sample_count = 8;
// The median is raised to what 7 of the last 8 samples reach, to detect a slower timer quickly.
inline constexpr double regime_change_tail_fraction = 0.75;
// A fine timer's margin is p98. p99, p96 and p93 were no cheaper for the same accuracy.
inline constexpr double margin_tail_fraction = 0.02;
// Subtracted from that margin, and so from every spin: half of the 10 µs that counts as exact.
inline constexpr Duration tolerated_wake_error = 5us;
// Spinning cannot compensate for preemption, so that margin is capped at
// p85 + max(tail_extension_factor * (p85 - p50), min_margin_headroom). The maximum of a uniform
// oversleep (timer tick, coalescing) is p85 + 0.43 * (p85 - p50), so the cap covers it.
inline constexpr double margin_cap_tail_fraction = 0.15;
inline constexpr double tail_extension_factor = 0.75;
inline constexpr Duration min_margin_headroom = 25us;
// A uniform distribution's upper bound is about 9/8 of the maximum of 8 samples.
inline constexpr double uniform_bound_factor = 1.125;
// A coarse timer's margin ignores this tail, and anything over this many medians, as preemption.
inline constexpr double preemption_tail_fraction = 0.01;
inline constexpr int preemption_median_ratio = 10;
// The spread is measured from p10 and not the median, because the earliest wake-ups spin longest.
inline constexpr double spread_tail_fraction = 0.9;

// StagedSleeper

// Bucket 0 ends at first_bucket_end and each later bucket's limit doubles. The last is unbounded.
inline constexpr std::size_t sleep_bucket_count = 7;
inline constexpr Duration first_bucket_end = 500us;
// A shorter sleep costs more CPU time than spinning for the same duration.
inline constexpr Duration min_sleep_duration = 20us;
// A stage that is followed by another wakes this many margins early. That time is slept, not spun.
inline constexpr int intermediate_margin_factor = 2;
// A core that idles for no longer than this stays in a shallow idle state, and wakes on time.
inline constexpr Duration final_sleep_duration = 120us;
// The CPU cost of a final sleep, as a multiple of its median oversleep.
inline constexpr double final_sleep_cost_ratio = 0.5;
// While final sleeps are skipped, this many are sampled at this interval, in case they improve.
inline constexpr Duration final_sleep_retry_interval = 8s;
inline constexpr int final_sleep_retry_count = 8;
// Long enough for a core to leave deep idle, and too short for it to re-enter. It must also exceed
// Linux's 50 µs of timer slack, or the interrupt would end the sleep early.
inline constexpr Duration prewake_lead_time = 150us;
// Probes for a recovered timer back off exponentially, because each can make a frame late.
inline constexpr Duration initial_timer_probe_interval = 500ms;
inline constexpr Duration max_timer_probe_interval = 16s;
inline constexpr Duration timer_probe_sleep_duration = 50us;
// The timer has recovered if each of these sleeps ends within margin / timer_recovery_divisor. On a
// coarse tick the first can do so by chance, but the second then waits for a whole tick.
inline constexpr int timer_probe_sleep_count = 3;
inline constexpr int timer_recovery_divisor = 4;

// CpuContentionDetector and the Linux clock

// A larger oversleep is taken as time on the run queue.
inline constexpr Duration run_queue_delay_threshold = 1ms;
// A delay means contention within this many sleeps of another, or of the last short slice.
inline constexpr int contention_window_sleep_count = 64;
// Sleeps that request the short slice after each detection: about 30 s at 60 fps.
inline constexpr int short_slice_sleep_count = 2048;
// The minimum that the kernel accepts.
inline constexpr Duration short_scheduler_slice = 100us;

// Timestep

// Two durations that differ by at most 1 / this are the same rate.
inline constexpr int step_tolerance_divisor = 10;
// The longest frame that `clamp_slow_rates = false` simulates in full: 1 fps plus the tolerance.
inline constexpr Duration max_steady_delta = 1100ms;
// Keeps Steps::count within an int at the minimum tick.
inline constexpr Duration min_tick_duration = 1us;
inline constexpr Duration max_delta_limit = 30min;
// Time constants of `smoothed`, in frames: of the mean, and of draining the accumulator.
inline constexpr int smoothing_frame_count = 32;
inline constexpr int accumulator_drain_frame_count = 64;
// A delta further than mean / outlier_divisor from the mean is an outlier. This many in a row on
// one side restart the mean; a late frame and the short one after it do not.
inline constexpr int outlier_divisor = 4;
inline constexpr int rate_change_outlier_count = 3;
// A delta counts towards the mean as at most this many means, so that a hitch barely moves it.
inline constexpr int max_delta_mean_ratio = 3;
// Bounds of the accumulator, in frames. They absorb one missed frame, alone or alternating with an
// early one. A longer hitch is simulated immediately.
inline constexpr double max_smoothing_lag_frames = 1.1;
inline constexpr double max_smoothing_lead_frames = 0.6;

}  // namespace pacing::tunables
