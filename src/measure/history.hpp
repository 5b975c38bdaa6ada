#pragma once

#include <span>

#include "base/text.hpp"
#include "measure/sample.hpp"
#include "pacing/ring.hpp"

namespace measure {

// A displayed frame, or several that tore in within half a millisecond.
struct DisplaySample {
    Time time;
    float animation_error_ms = 0;
    bool is_torn = false;
    bool follows_dropped_frame = false;
    bool is_contiguous = false;  // No frame was discarded since the previous sample.
};

// A label on the graph, for a change of setting.
struct Marker {
    Time time;
    base::Text label;
};

// Recent frames, for plots. Frames that are closer than a plot can resolve are merged on arrival,
// which bounds memory and drawing time at any frame rate.
class History {
public:
    static constexpr std::size_t timeline_frame_count = 4;

    void add(const FrameRecord& frame, std::optional<double> target_fps) noexcept;
    void clear() noexcept;
    void reset_drift() noexcept { drift_ = {}; }
    // A marker that closely follows another replaces it, so that a slider drag leaves only one.
    void add_marker(Time time, const base::Text& label) noexcept;

    // Merges the frames of the `span` before `end` into `columns`. Returns the first's start time.
    Time downsample(Time end, Duration span, std::span<Sample> columns) const noexcept;
    const pacing::Ring<Sample>& get_samples() const noexcept { return fine_samples_; }
    const pacing::Ring<DisplaySample>& get_display_samples() const noexcept {
        return display_samples_;
    }
    const pacing::Ring<Marker>& get_markers() const noexcept { return markers_; }
    // A few consecutive frames, which are replaced seldom enough to be readable.
    const pacing::Ring<FrameRecord>& get_timeline() const noexcept { return timeline_; }
    Time get_oldest_time() const noexcept {
        return coarse_samples_.empty() ? Time{} : coarse_samples_[0].time;
    }
    Time get_newest_time() const noexcept {
        return fine_samples_.empty() ? Time{} : fine_samples_.back().time;
    }

private:
    static constexpr std::size_t sample_capacity = 8192;

    void add_display_sample(const FrameRecord& frame) noexcept;
    void add_to_timeline(const FrameRecord& frame) noexcept;

    pacing::Ring<Sample> fine_samples_{sample_capacity};
    pacing::Ring<Sample> coarse_samples_{sample_capacity};
    pacing::Ring<DisplaySample> display_samples_{sample_capacity};
    pacing::Ring<Marker> markers_{32};
    pacing::Ring<FrameRecord> newest_frames_{timeline_frame_count};
    pacing::Ring<FrameRecord> timeline_{timeline_frame_count};
    Duration drift_{};
    // Both are since the last displayed frame.
    bool has_dropped_frame_ = false;
    bool has_discarded_frame_ = false;
};

}  // namespace measure
