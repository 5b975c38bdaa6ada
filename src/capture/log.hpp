// The format-independent representation of a frame log.
#pragma once

#include <cmath>
#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "measure/statistics.hpp"

namespace capture {

using pacing::Duration;
using pacing::Time;

inline constexpr int capture_version = 1;
inline constexpr std::int64_t max_capture_row_count = 50'000'000;
inline constexpr std::uintmax_t max_capture_bytes = std::uintmax_t{8} << 30;
inline constexpr double max_interval_ms = 3'600'000;
inline constexpr double max_duration_ms = 365 * 24 * max_interval_ms;

// The display columns of one row. Absent and invalid values are `unknown`. Rows are stored in this
// compact form, and LogSource decodes each into a FrameRecord.
struct DisplayCells {
    // NaN instead of std::optional, which would make the struct two thirds larger.
    static constexpr float unknown = std::numeric_limits<float>::quiet_NaN();

    Duration interval{};               // Time since the previous displayed frame, or 0.
    float present_delay_ms = unknown;  // From the end of the interval to the display time.
    float latency_ms = unknown;
    float animation_error_ms = unknown;
    bool is_dropped = false;
    bool is_generated = false;  // Interpolated by the driver's frame generation.
    std::optional<bool> is_variable_refresh;
};

// The CPU columns of one row of a pacefire capture.
struct CpuCells {
    float start_interval_ms = 0;
    float cpu_ms = 0;
    float sleep_ms = 0;
    float spin_ms = 0;
    float wait_cpu_ms = 0;
    float swap_ms = 0;
    float input_age_ms = 0;
    float input_lag_ms = 0;
    float step_ms = 0;
    float back_buffer_wait_ms = 0;
    float gpu_ms = DisplayCells::unknown;
    float until_gpu_end_ms = DisplayCells::unknown;
    float driver_cpu_ms = DisplayCells::unknown;
    bool cpu_time_includes_gpu = false;
    bool missed_deadline = false;
    bool is_valid = false;

    // `frame` must have its swap times. It is unchanged unless the cells are valid.
    void write_to(measure::FrameRecord& frame) const noexcept;
};

// From `row` on, an automatic rate had this target. It is 0 for any other rate.
struct TargetChange {
    std::size_t row = 0;
    double fps = 0;
};

// How much of each row to keep. Only a replay needs a pacefire capture's CpuCells, which are half
// of its memory.
enum class RowDetail : std::uint8_t { statistics, replay };

// The CPU and GPU columns of one row of any log.
struct CostCells {
    float cpu_ms = DisplayCells::unknown;
    float gpu_ms = DisplayCells::unknown;
};

struct StreamSummary {
    std::string name;
    std::size_t frame_count = 0;
    std::optional<double> target_fps;
    bool is_compositor = false;
    // lane, start_s and settings are set only for pacefire captures.
    std::optional<int> lane;
    std::optional<double> start_s;
    std::string settings;
    // For a merged stream, the indices of the streams that it concatenates.
    std::vector<std::size_t> part_indices;
};

// What a stream's timestamps revealed about its frame times.
struct TimestampFindings {
    struct Correction {
        std::size_t frame_number = 0;  // From 1.
        double logged_ms = 0;
        double corrected_ms = 0;
    };

    // Times at which rows are missing, and their total.
    std::int64_t gap_count = 0;
    Duration gap_duration{};
    // False spikes, which were replaced by their timestamps' step.
    std::int64_t corrected_count = 0;
    Correction first_correction;
    // Set if the timestamps disagree with most rows, and were therefore ignored.
    std::optional<double> contradicting_span_s;
    bool is_checked = false;  // Whether each row was compared with its timestamp.
};

// The frames of one swap chain with one set of settings.
struct Stream : StreamSummary {
    std::deque<Duration> intervals;
    std::deque<DisplayCells> display_cells;  // One per interval, or empty.
    std::deque<CpuCells> cpu_cells;          // Likewise, with RowDetail::replay.
    std::deque<CostCells> cost_cells;        // Likewise.
    std::deque<Duration> gaps;  // Likewise. The time of the rows that are missing before each.
    // How long the last displayed frame lasted, or 0 if the log does not give it.
    Duration final_display_interval{};
    TimestampFindings timestamps;
    // These three are set only for pacefire captures.
    std::optional<measure::Statistics::CpuTotals> cpu_totals;
    std::deque<float> start_intervals_ms;  // NaN if the row's CPU columns are not valid.
    std::vector<TargetChange> target_changes;
    measure::DisplayModel display{0};  // Only pacefire captures give the refresh rate.
    measure::DisplaySource source = measure::DisplaySource::capture;
    bool logs_animation_error = false;  // If false, a frame's time step is its interval.
    // PresentMon's CPU time is only the frame time less the present call, so it includes the wait
    // of a limiter or for a fence.
    bool cpu_may_include_waits = false;

    std::size_t vsync_row_count = 0;  // Rows whose SyncInterval is positive.
    std::int64_t invalid_cell_count = 0;
    // Streams with the same non-empty value are also concatenated into a stream of that name.
    std::string merged_stream_name;

    Duration get_gap(std::size_t index) const noexcept {
        return gaps.empty() ? Duration{} : gaps[index];
    }
    // Returns `ms`, or NaN if it is outside [min_ms, max_interval_ms], as after a counter wraps.
    // Out-of-range cells are counted.
    double validate_cell(double ms, double min_ms) noexcept {
        const bool is_invalid = ms < min_ms || ms > max_interval_ms;
        if (!is_invalid) return ms;
        ++invalid_cell_count;
        return DisplayCells::unknown;
    }
};

// Summary of a log that is sampled periodically instead of once per frame.
struct SampledLogSummary {
    std::int64_t row_count = 0;
    double duration_s = 0;
    // The bounds of the true average rate.
    double min_fps = 0;
    double max_fps = 0;

    // Empty unless the bounds are within 5% of each other.
    std::optional<double> get_average_fps() const noexcept {
        return max_fps <= 1.05 * min_fps ? std::optional{(min_fps + max_fps) / 2} : std::nullopt;
    }
};

// The rows that were left out, in any stream.
struct SkippedRows {
    std::int64_t count = 0;
    std::vector<std::string> examples;  // The first few, each with its line and its cause.
};

struct LogSummary {
    const char* format = "";
    settings::IntervalType interval_type =
        settings::IntervalType::swaps;  // The events that delimit an interval.
    std::optional<std::int64_t> truncated_line_number;
    std::optional<SampledLogSummary> samples;
    SkippedRows skipped_rows;
    bool unit_assumed = false;
};

struct Capture : LogSummary {
    // By descending frame count, followed by the merged streams. Never empty.
    std::vector<Stream> streams;
    bool default_to_merged = false;
};

}  // namespace capture
