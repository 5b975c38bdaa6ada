// The display library's tunable constants. The rate tolerances that it shares with the limiter are
// in pacing/refresh_math.hpp.
#pragma once

#include <cstddef>

#include "../pacing/refresh_math.hpp"

namespace display::tunables {

using pacing::Duration;
using Milliseconds = std::chrono::milliseconds;

// Refresh rate selection.

// A video mode without timing information can report any value. Higher rates count as unknown.
inline constexpr int max_refresh_hz = 2000;
// A video mode's integer rate is rounded or truncated, so the true rate is in [-0.5, +1] Hz of it.
inline constexpr double max_rounding_error_hz = 1.01;
// The centre of that range, and its half-width plus a margin for measurement error.
inline constexpr double video_mode_offset_hz = 0.25;
inline constexpr double video_mode_uncertainty_hz = 0.9;
// Mesa reports the first monitor's rate. A reported rate that differs from the measured rate by
// more than this fraction is another monitor's. It is half the difference of 59.94 and 60 Hz.
inline constexpr double rate_mismatch_tolerance = 0.0005;
// A published rate is replaced when it changes by more than this fraction. The other half of the
// measurement tolerance is left for the error of the measurement itself.
inline constexpr double rate_update_tolerance = pacing::rate_measurement_tolerance / 2;
// Since Windows 11 22H2 DWM follows the fastest monitor. Its phase is used only if its rate is
// within this fraction of the rate of the window's monitor.
inline constexpr double compositor_rate_tolerance = 0.002;

// Correction of a wrong reported rate.

// Lower rates are the timers that stand in for a display that is off, or for a hidden window.
inline constexpr double min_corrected_refresh_hz = 20;
// The noise of the difference of two refresh timestamps.
inline constexpr Duration max_counted_period_error = Milliseconds{1};
// A window of counted refreshes gives the rate to half of video_mode_tolerance.
inline constexpr Duration min_counted_window_duration = Milliseconds{250};
inline constexpr int min_counted_window_sample_count = 4;
// Blocked swaps that are up to this many refreshes apart give the rate.
inline constexpr int max_swap_interval_to_measure = 4;
// The error of a period that is taken from one interval between swaps.
inline constexpr double blocked_swap_rate_tolerance = 0.03;
// Below this, a slow swap without vsync is as regular as refreshes. It allows for 360 Hz.
inline constexpr Duration min_blocked_swap_period = std::chrono::microseconds{2700};
// No refresh falls inside a wait, but the caller wakes late.
inline constexpr double max_wait_periods = 1.1;
// If the refreshes fit the reported rate, it is still a multiple of the true rate if swaps wait for
// this many of its periods. A compositor's lead seldom causes such waits.
inline constexpr double min_contradicting_wait_periods = 1.6;

// Variable refresh.

// Frames for each decision. It exceeds fit_batch_size, so that a fixed display has a grid by then.
inline constexpr int variable_refresh_window_frame_count = 24;
inline constexpr int min_variable_refresh_evidence_count = 4;
// A longer display interval is below the maximum rate. The usual cap at 60 Hz gives 1.017.
inline constexpr double min_variable_interval_periods = 1.01;
// From a frame's completion to its scanout: the flip, the vertical blank and any compositor.
inline constexpr Duration max_variable_refresh_delay = Milliseconds{3};
// Delays within a range of this width are constant, and intervals that span more of it are not.
inline constexpr Duration max_constant_delay_range = Milliseconds{1};
// On a fixed display, chance gives that delay to at most half of the frames.
inline constexpr double min_immediate_fraction = 0.75;

// Recovery of present feedback and of vsync.

// Consecutive valid frames required to re-enable either after a failure, and the backoff of that
// count. Display sleep and window occlusion cause transient failures.
inline constexpr int initial_confirmation_count = 32;
inline constexpr int max_confirmation_count = 1 << 20;
inline constexpr int backoff_factor = 4;

// Present feedback.

// Swaps that an uncapped loop can submit while a slow compositor has reported none of them.
inline constexpr std::size_t max_pending_swap_count = 8192;
// Feedback has stalled when this many swaps have each been unreported for feedback_timeout.
inline constexpr std::size_t stalled_swap_count = 6;
// Also the age at which a refresh timestamp is out of date.
inline constexpr Duration feedback_timeout = Milliseconds{500};
// Compositors may report a refresh that is imminent. A timestamp further ahead is invalid.
inline constexpr Duration max_timestamp_lead = Milliseconds{50};
// A torn frame has the timestamp of the refresh before its swap. An earlier one is invalid.
inline constexpr int max_timestamp_lag_refreshes = 2;
// Consecutive invalid reports that disable the feedback.
inline constexpr int max_invalid_report_count = 3;

// Vsync detection.

// Used for the vsync state alone, when the platform gives no refresh rate (Xvfb reports 0).
inline constexpr double default_refresh_hz = 60;
// No driver queues more frames, so a loop that gets further ahead of the display has no vsync.
inline constexpr double max_queue_depth = 5;
// Adaptive vsync tears a late frame, but not this many consecutive frames.
inline constexpr int tearing_frame_count = 8;
// A swap that takes more than this fraction of a refresh period counts as blocking.
inline constexpr double min_blocking_period_fraction = 0.125;
// The vsync state is re-evaluated after this time and at least this many swaps.
inline constexpr Duration vsync_window_duration = Milliseconds{200};
inline constexpr int min_vsync_window_swap_count = 4;
// Without present feedback, swaps are evidence of vsync if they take this fraction of the frame
// time, which a plain copy does not, and if the frame time is a whole number of refresh periods
// to within this fraction of a period.
inline constexpr double min_throttled_frame_fraction = 0.2;
inline constexpr double refresh_alignment_tolerance = 0.06;

// Estimation of the refresh grid.

// Refresh timestamps per fit.
inline constexpr std::size_t fit_batch_size = 16;
// A locked loop with three buffers never blocks, so it sees no refreshes. After this fraction of
// the grid's validity period it fills the queue for this many timestamps.
inline constexpr double renewal_validity_fraction = 0.35;
inline constexpr std::size_t renewal_batch_size = 4;
// It also keeps the queue full until the fits span this time. One batch gives too rough a period.
inline constexpr Duration min_extrapolated_span = Milliseconds{200};
// A timestamp further from the grid than the smaller of these is an outlier. The limit is above
// typical wake-up latency and well below the shortest refresh period.
inline constexpr Duration max_phase_tolerance = std::chrono::microseconds{500};
inline constexpr int phase_tolerance_period_divisor = 8;
// More outliers than this, in one batch or consecutively, invalidate the grid.
inline constexpr std::size_t max_outlier_count = 4;
// A real display's timestamps are within this divisor of the phase tolerance. A software timer's
// are not, and its grid must last for more batches before it counts as stable.
inline constexpr int jitter_tolerance_divisor = 3;
inline constexpr int jittery_stable_batch_count = 12;
// Each lock to a grid that then breaks costs a few uneven frames, so the required batch count backs
// off up to this value (about a minute at 60 Hz). As many steady batches reset it.
inline constexpr int max_stable_batch_count = 256;
// A fit has about 50 µs of error at each end, so extrapolating it by this multiple of its span
// gives about 300 µs.
inline constexpr int max_extrapolation_factor = 6;
inline constexpr Duration min_validity_period = std::chrono::seconds{1};
// Crystal oscillators drift against each other by about 1 µs per second.
inline constexpr Duration max_validity_period = std::chrono::seconds{120};
// A batch with a longer gap is discarded, because the gap multiplies the error of the period.
inline constexpr Duration max_batch_gap = 2 * min_validity_period;
// The span of timestamps that gives the rate to about 0.01%.
inline constexpr Duration min_rate_measurement_span = std::chrono::seconds{1};

// Estimation of present times.

// Estimates continue this long after the grid is lost, so a brief loss does not change the source.
inline constexpr Duration phase_hold_time = std::chrono::seconds{2};
// Four buffers.
inline constexpr int max_swap_queue_depth = 3;
// A drain skips one refresh, and ends between two, so that the next swap clearly blocks or does
// not.
inline constexpr double drain_periods = 1.25;
// Swaps from before the grid was known that are kept for the simulation.
inline constexpr std::size_t max_simulated_swap_count = 256;
// Swaps in the moving average of the duration of a non-blocking swap.
inline constexpr int nonblocking_average_swap_count = 8;
// A swap's estimate waits for its GPU time for at most this many further swaps.
inline constexpr std::size_t max_pending_estimate_count = 8;

// Drivers that busy-wait.

// The sleep ends this long before the predicted refresh. It covers the error of the grid, and costs
// 4% of a core at 144 Hz.
inline constexpr Duration driver_wake_lead = std::chrono::microseconds{300};
// A call that starts less than this before the refresh can end at it by chance.
inline constexpr Duration min_observed_driver_wait = Milliseconds{1};
// One wait in this many is left to the driver for a quarter of a period.
inline constexpr std::uint64_t driver_wait_verification_interval = 16;

// GPU timing.

// Frames whose queries can be pending. Drivers queue at most four; later frames are not timed.
inline constexpr std::size_t gpu_query_slot_count = 8;
inline constexpr std::size_t max_untaken_gpu_frame_count = 64;
// OpenGL requires 30 bits of a counter that exists. macOS reports 0.
inline constexpr int min_gpu_counter_bit_count = 30;
// Differences of GPU timestamps are taken modulo this many bits (13 days), so they cannot overflow.
inline constexpr int max_gpu_difference_bit_count = 50;
// Reading the GPU's clock synchronizes with a threaded driver, so it is not done every frame. At a
// drift of 100 ppm the clocks diverge by 25 µs in this time.
inline constexpr Duration gpu_clock_calibration_interval = Milliseconds{250};
// A completion time further than this outside the range from submission to poll is invalid.
inline constexpr Duration gpu_clock_tolerance = Milliseconds{1};
// Consecutive invalid results that disable GPU timing.
inline constexpr int max_invalid_gpu_result_count = 32;

// Platform polling.

// A monitor query is a round trip to the display server, which is too slow for every frame.
inline constexpr Duration monitor_poll_interval = Milliseconds{400};
// Feedback is polled after each swap, and at this interval between the swaps of a slow loop.
inline constexpr Duration feedback_poll_interval = Milliseconds{50};
// After this long without a swap, feedback is polled first so that it does not time out.
inline constexpr Duration loop_stall_threshold = feedback_timeout / 2;
// A Wayland window whose frame callback takes longer than this is hidden.
inline constexpr Duration frame_callback_timeout = Milliseconds{250};

}  // namespace display::tunables
