// Turns rows of any format into a Stream. The rules that do not depend on the format are here.
#pragma once

#include "capture/timestamp_check.hpp"

namespace capture {

// The display columns of one row. Absent values are NaN.
struct DisplayRow {
    double interval_ms = DisplayCells::unknown;
    double present_delay_ms = DisplayCells::unknown;
    double latency_ms = DisplayCells::unknown;
    double animation_error_ms = DisplayCells::unknown;
    bool is_dropped = false;
};

struct StreamLayout {
    std::optional<TimestampColumn> timestamps;
    bool has_display = false;
    // A row's display interval is how long its own frame was displayed, not the previous one.
    bool is_display_interval_own = false;
};

// For each row, call add_frame(), and then the other add_ functions that the format has.
class StreamBuilder {
public:
    explicit StreamBuilder(const StreamLayout& layout) : layout_{layout} {}

    Stream& get_stream() noexcept { return stream_; }
    double get_total_ms() const noexcept { return total_ms_; }

    // Throws RowError, and adds nothing, if `interval_ms` is not a valid frame time.
    void add_frame(double interval_ms, double timestamp, bool is_generated = false);
    void add_costs(double cpu_ms, double gpu_ms);
    // For a log without CPU times: the CPU was busy between one present call and the next.
    void add_costs_from_present(double in_present_ms, double gpu_ms);
    // Returns the stored cells.
    DisplayCells& add_display(const DisplayRow& row, double min_present_delay_ms = 0);

    // Sets `samples` if the stream is sampled.
    Stream finish(std::optional<SampledLogSummary>& samples);

private:
    bool has_own_generated_intervals() const;
    void fold_generated_intervals();
    void shift_display_intervals();
    void validate_display_intervals();

    StreamLayout layout_;
    Stream stream_;
    std::deque<float> timestamp_steps_;
    double last_timestamp_ = DisplayCells::unknown;
    double last_in_present_ms_ = DisplayCells::unknown;
    double total_ms_ = 0;
    std::size_t generated_count_ = 0;
    bool has_seen_row_ = false;
};

// Also removes generated frames, which exist only on the display.
void remove_display_cells(Stream& stream);

}  // namespace capture
