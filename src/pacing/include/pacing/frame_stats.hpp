// Metrics for a HUD, computed as the lab computes its own.
//
//     pacing::FrameStats stats;
//     stats.add(limiter.wait());
//     if (stats.elapsed() > 2s) { show(stats.fps(), stats.late_frames()); stats.clear(); }
#pragma once

#include "pacing/distribution.hpp"
#include "pacing/frame_report.hpp"
#include "pacing/limiter.hpp"
#include "pacing/sliding_window.hpp"

namespace pacing {

/// Covers every tick since clear(), in fixed memory. Only construction allocates. A metric is empty
/// until it has enough frames.
class FrameStats {
public:
    /// The number of frames in each sliding window, unless the constructor is given another.
    static constexpr std::size_t default_window_size = 240;

    FrameStats() : FrameStats{default_window_size} {}
    explicit FrameStats(std::size_t window_size)
        : recent_frame_times_{window_size},
          recent_gpu_times_{window_size},
          recent_latencies_{window_size} {}

    /// The delta of a tick whose wait was cancelled is not a frame time, and is left out.
    void add(const Tick& tick) noexcept {
        late_frames_ += tick.late ? 1 : 0;
        if (tick.wait.cancelled) return;
        deltas_.add(tick.delta);
        recent_frame_times_.add(tick.delta);
    }

    /// Optional, in addition to add(). It supplies the GPU times, latencies and repeated frames.
    void add_report(const FrameReport& report) noexcept {
        if (report.gpu_time) recent_gpu_times_.add(*report.gpu_time);
        if (report.latency) recent_latencies_.add(*report.latency);
        repeated_frame_count_ += report.repeat_count > 0 ? 1 : 0;
    }

    /// Leaves the sliding windows unchanged, so that a graph has no gap.
    void clear() noexcept {
        deltas_.clear();
        late_frames_ = repeated_frame_count_ = 0;
    }

    std::int64_t frames() const noexcept { return deltas_.count(); }
    std::int64_t late_frames() const noexcept { return late_frames_; }
    Duration elapsed() const noexcept { return deltas_.sum(); }
    std::optional<double> fps() const noexcept { return deltas_.rate(); }
    /// The average rate of the slowest 1% of frames. It needs 100.
    std::optional<double> low_1_percent_fps() const noexcept {
        return deltas_.rate_of_longest(100);
    }

    /// Within 0.1%. 100 gives the longest frame, exactly.
    std::optional<Duration> percentile(int percent) const noexcept {
        if (frames() == 0 || percent < 0 || percent > 100) return {};
        return deltas_.percentile(percent);
    }

    /// The frames that were displayed for more refreshes than the target implies.
    std::int64_t get_repeated_frame_count() const noexcept { return repeated_frame_count_; }
    const SlidingWindow& get_recent_frame_times() const noexcept { return recent_frame_times_; }
    const SlidingWindow& get_recent_gpu_times() const noexcept { return recent_gpu_times_; }
    const SlidingWindow& get_recent_latencies() const noexcept { return recent_latencies_; }

private:
    Distribution deltas_{10, 7};
    std::int64_t late_frames_ = 0;
    std::int64_t repeated_frame_count_ = 0;
    SlidingWindow recent_frame_times_;
    SlidingWindow recent_gpu_times_;
    SlidingWindow recent_latencies_;
};

}  // namespace pacing
