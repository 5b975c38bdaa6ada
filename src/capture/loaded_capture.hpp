#pragma once

#include "capture/capture_reader.hpp"
#include "capture/frame_costs.hpp"
#include "capture/log_source.hpp"
#include "measure/metrics.hpp"

namespace capture {

struct LoadOptions {
    // From 1. 0 selects the stream with the most frames that is not the desktop compositor's.
    int stream = 0;
    // Receives the frames if the log has no display columns, or if `is_model_forced`.
    std::optional<measure::DisplayModel> model;
    bool is_model_forced = false;
    std::optional<double> target_fps;          // Overrides the log's.
    RowDetail detail = RowDetail::statistics;  // For reading a file.

    bool operator==(const LoadOptions&) const = default;
};

// One stream of a capture, ready to replay or report.
struct LoadedCapture : LogSummary {
    std::vector<StreamSummary> streams;
    std::size_t stream_index = 0;
    std::shared_ptr<const Stream> frames;
    measure::Statistics statistics;  // Empty if the log is sampled.
    CostSummary costs;               // Likewise.
    // Only some parts of a merged stream have display columns, so all of them are ignored.
    bool has_partial_display_data = false;

    const StreamSummary& get_stream() const noexcept { return streams[stream_index]; }
    // The index of the merged stream that contains the selected one.
    std::optional<std::size_t> find_merged_stream() const noexcept;
    // Such as "game.exe, the busiest of 3 streams".
    std::string describe_selection() const;
    // One sentence for each kind of row or cell that was left out or corrected.
    std::vector<std::string> describe_defects() const;
    // What a sampled log gives, and how to log every frame. It has no full stop.
    std::string describe_samples() const;
    bool has_missing_rows() const noexcept;
    // Throws InputError if the log is sampled. `operation` is a verb, such as "chart".
    void require_frames(const std::filesystem::path& file, std::string_view operation) const;
    measure::MetricSet compute_metrics() const;
    // Moves `source` to the frame that is in progress at `position`.
    void seek(LogSource& source, Duration position) const noexcept;
};

// Both throw InputError.
LoadedCapture load_capture(Capture capture, const std::filesystem::path& name,
                           const LoadOptions& options = {}, const std::stop_token& stop = {});
LoadedCapture load_capture(const std::filesystem::path& file, const LoadOptions& options = {},
                           const std::stop_token& stop = {}, const ProgressCallback& progress = {});

// The costs of the stream that load_capture() selects for LoadOptions::stream. Both throw
// InputError, also if the log is sampled.
FrameCosts load_frame_costs(Capture capture, const std::filesystem::path& name, int stream = 0);
FrameCosts load_frame_costs(const std::filesystem::path& file, int stream = 0,
                            const std::stop_token& stop = {},
                            const ProgressCallback& progress = {});

}  // namespace capture
