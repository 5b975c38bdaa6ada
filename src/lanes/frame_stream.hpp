#pragma once

#include <functional>

#include "lanes/scene.hpp"
#include "measure/frame_source.hpp"
#include "measure/measurements.hpp"

namespace lanes {

// The path of every frame: from a source, through a display backend, to the metrics, the history,
// the scene and any capture. The single view is one stream, and each lane is another.
class FrameStream {
public:
    using FrameCallback = std::function<void(const measure::FrameRecord&)>;

    // `on_frame` receives each completed frame that is not a replay.
    explicit FrameStream(FrameCallback on_frame = {}) : on_frame_{std::move(on_frame)} {}

    // Starts a new segment of the metrics. Frames that began before `start_time` are transitional.
    void reset_metrics(std::optional<Time> start_time, const base::Text& title,
                       std::optional<double> target_fps) noexcept;
    // Reads at most `max_count` frames that `source` has by `time`, and returns their count.
    int read_frames(measure::FrameSource& source, Time time,
                    int max_count = std::numeric_limits<int>::max()) noexcept;
    // Processes the frames whose display fields are final by `time`.
    void complete_frames(Time time) noexcept;

    // The window's stream has no scene while it draws lanes.
    void set_scene(std::optional<Scene> scene) noexcept { scene_ = std::move(scene); }
    // Completed frames are added to the scene's log, with `epoch` as playback time 0, if it is set.
    void set_scene_epoch(std::optional<Time> epoch) noexcept { scene_epoch_ = epoch; }
    // Counts frames that the window has drawn, for the frames_shown metric.
    void add_drawn_frames(std::int64_t count) noexcept {
        drawn_frame_count_ = drawn_frame_count_.value_or(0) + count;
    }
    // While frozen, the visible measurements are a snapshot, and measuring continues.
    void set_frozen(bool is_frozen);

    measure::DisplayBackend& get_display() noexcept { return display_; }
    const measure::DisplayBackend& get_display() const noexcept { return display_; }
    Scene& get_scene() noexcept { return *scene_; }
    const Scene& get_scene() const noexcept { return *scene_; }
    bool has_scene() const noexcept { return scene_.has_value(); }
    measure::Measurements& get_measurements() noexcept { return measurements_; }
    const measure::Measurements& get_measurements() const noexcept { return measurements_; }
    const measure::Measurements& get_visible_measurements() const noexcept {
        return snapshot_ ? *snapshot_ : measurements_;
    }

    // Of the visible measurements.
    measure::MetricSet compute_metrics(const settings::Settings& settings,
                                       const settings::SystemInfo& system) const noexcept;
    // Empty until the rates meter has a reading.
    std::optional<measure::Bottleneck> get_bottleneck(double monitor_hz) const noexcept;

private:
    FrameCallback on_frame_;
    measure::DisplayBackend display_;
    measure::Measurements measurements_;
    std::optional<measure::Measurements> snapshot_;
    std::optional<Scene> scene_;
    std::optional<Time> scene_epoch_;
    std::optional<Time> segment_start_time_;
    std::optional<std::int64_t> drawn_frame_count_;
    bool is_replay_ = false;  // Of the last source, whose frames may still be in `display_`.
};

}  // namespace lanes
