#pragma once

#include <span>
#include <vector>

#include "measure/sample.hpp"

namespace measure {

struct SlowFrame {
    Duration start_offset{};  // From the start of the run.
    Duration interval{};
};

// The five longest intervals, in descending order.
class TopFrames {
public:
    void add(Duration end_offset, Duration interval) noexcept;
    std::span<const SlowFrame> get_frames() const noexcept { return {frames_.data(), count_}; }

private:
    std::array<SlowFrame, 5> frames_{};
    std::size_t count_ = 0;
};

// A run of any length in fixed memory, with every spike kept. Times are from the start of the run.
class DownsampledSeries {
public:
    static constexpr std::size_t max_bucket_count = 512;

    void add(const FrameRecord& frame) noexcept;
    void add_gap(Duration gap) noexcept { duration_ += gap; }
    void add_final_display_interval(Duration start_offset, Duration interval) noexcept;
    void clear() noexcept;

    std::span<const Sample> get_buckets() const noexcept {
        return {buckets_.data(), last_index_ + 1};
    }
    Duration get_bucket_width() const noexcept { return bucket_width_; }
    Duration get_duration() const noexcept { return duration_; }
    std::span<const SlowFrame> get_longest_presented() const noexcept {
        return longest_presented_.get_frames();
    }
    std::span<const SlowFrame> get_longest_displayed() const noexcept {
        return longest_displayed_.get_frames();
    }

private:
    static constexpr Duration initial_bucket_width = std::chrono::microseconds{100};

    void double_bucket_width() noexcept;

    std::vector<Sample> buckets_ = std::vector<Sample>(max_bucket_count);
    std::size_t last_index_ = 0;
    Duration bucket_width_ = initial_bucket_width;
    Duration duration_{};
    TopFrames longest_presented_;
    TopFrames longest_displayed_;
};

}  // namespace measure
