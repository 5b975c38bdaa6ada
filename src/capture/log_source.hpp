#pragma once

#include <memory>

#include "capture/log.hpp"
#include "measure/animation_error.hpp"
#include "measure/frame_source.hpp"

namespace capture {

// Decodes the rows of one stream into frame records, in a loop. The stream must not be empty.
class LogSource final : public measure::FrameSource {
public:
    LogSource(std::shared_ptr<const Stream> stream, Time start_time) noexcept
        : stream_{std::move(stream)}, time_{start_time}, last_display_time_{start_time} {}

    measure::FrameRecord read_next_frame() noexcept;
    std::optional<measure::FrameRecord> read_frame(Time time) noexcept override {
        const Time end_time = time_ + get_replayed_gap() + stream_->intervals[next_index_];
        return end_time <= time ? std::optional{read_next_frame()} : std::nullopt;
    }
    bool is_replay() const noexcept override { return true; }
    void skip_to(Time time) noexcept override { time_ = time; }

    // The frame at `index` begins `position` after the start of the stream.
    void seek(std::size_t index, Duration position) noexcept {
        next_index_ = index;
        position_ = position;
    }
    Duration get_position() const noexcept { return position_; }

private:
    // A replay waits out missing rows, but not a long pause in the recording.
    Duration get_replayed_gap() const noexcept {
        return std::min<Duration>(stream_->get_gap(next_index_), std::chrono::seconds{1});
    }
    void decode_display_cells(measure::FrameRecord& frame) noexcept;

    std::shared_ptr<const Stream> stream_;
    std::size_t next_index_ = 0;
    Duration position_{};
    Time time_;
    Time last_display_time_;
    measure::AnimationErrorTracker animation_error_;
};

}  // namespace capture
