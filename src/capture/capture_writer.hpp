#pragma once

#include <memory>
#include <thread>

#include "base/channel.hpp"
#include "base/files.hpp"
#include "measure/frame_record.hpp"

namespace capture {

using pacing::Duration;
using pacing::Time;

// The columns that are constant for the frames of one lane in one segment.
struct SegmentMetadata {
    // `lane_number` counts from 1, or is 0 for the single view.
    SegmentMetadata(settings::Settings settings, const settings::PacingSettings& pacing,
                    double monitor_hz, int segment_number, int lane_number);

    int segment;
    int lane;
    bool has_vsync;
    double refresh_hz;
    std::optional<double> target_fps;
    std::string setting_cells;
};

// Records frames to a CSV file. Formatting and writing happen on a background thread.
class CaptureWriter {
public:
    // Throws InputError immediately if `file` cannot be written.
    CaptureWriter(const std::filesystem::path& file, Time start_time);
    CaptureWriter(const CaptureWriter&) = delete;
    CaptureWriter& operator=(const CaptureWriter&) = delete;
    ~CaptureWriter() { enable_write_timeout(); }

    // Ignores a frame that is not valid.
    void add(const measure::FrameRecord& frame,
             std::shared_ptr<const SegmentMetadata> segment) noexcept;
    // Asks the thread to write the remaining frames and commit the file. Does not block.
    void request_stop() noexcept { thread_.request_stop(); }
    // From now on, a write to a pipe without a reader times out.
    void enable_write_timeout() noexcept { has_write_timeout_ = true; }
    // True once the file is committed, or writing has failed.
    bool has_ended() const noexcept { return has_ended_; }
    // Stops and joins the thread. Throws InputError if any frame was not written.
    void finish();

    std::int64_t get_frame_count() const noexcept { return frame_count_; }
    const std::string& get_path() const noexcept { return path_; }

private:
    struct Entry {
        measure::FrameRecord frame;
        std::shared_ptr<const SegmentMetadata> segment;
    };

    void run_writer(const std::stop_token& stop) noexcept;
    void write_queued_frames();
    void flush();

    std::atomic<bool> has_write_timeout_ = false;
    base::OutputFile file_;
    std::string path_;
    Time start_time_;
    base::Channel<Entry> channel_{1 << 16};
    std::int64_t frame_count_ = 0;

    // The thread owns these until it ends.
    std::string buffer_;
    std::optional<std::size_t> first_row_end_offset_;
    std::string error_message_;

    std::atomic<bool> has_ended_ = false;
    std::jthread thread_;
};

}  // namespace capture
