#pragma once

#include "measure/frame_record.hpp"

namespace measure {

// No platform reports the lower end of a real display's variable range. This is the most common.
inline constexpr int assumed_min_refresh_hz = 48;

struct DisplayModel {
    double refresh_hz = 60;  // 0 if unknown, as for most logs.
    bool tearing = false;
    // The number of frames that may wait for a refresh. 0 is mailbox mode, which never blocks.
    int queue_depth = 0;
    // If not 0, the refresh rate is variable: a scanout starts when a frame arrives, or at this
    // rate.
    double min_refresh_hz = 0;
    bool is_min_rate_assumed = false;

    bool is_variable() const noexcept { return min_refresh_hz > 0; }
    bool has_fixed_refresh() const noexcept { return refresh_hz > 0 && !is_variable(); }
    bool has_back_pressure() const noexcept { return queue_depth > 0 && !tearing; }
    Duration get_scanout_duration() const noexcept { return pacing::from_seconds(1 / refresh_hz); }
    bool operator==(const DisplayModel&) const = default;
};

DisplayModel make_display_model(const settings::ModelSettings& settings,
                                double monitor_hz) noexcept;
// A capture's display has no queue, because back pressure cannot delay logged frames.
DisplayModel make_display_model(const settings::LaneSettings& lane, double monitor_hz) noexcept;

// Takes the times at which frames are ready, and decides when each is displayed.
class SimulatedDisplay {
public:
    struct Decision {
        Time display_time;
        Time buffer_free_time;  // The earliest time at which the next frame has a back buffer.
        bool replaces_previous = false;
        std::optional<Duration> scanout_offset;  // Set if the frame tears.

        void write_to(FrameRecord& frame) const noexcept {
            frame.display_source = DisplaySource::modelled;
            frame.display_time = display_time;
            frame.scanout_offset = scanout_offset;
            frame.is_torn = scanout_offset.has_value();
        }
    };

    // `refresh_time` is that of any refresh, and sets the phase.
    SimulatedDisplay(const DisplayModel& model, Time refresh_time) noexcept
        : model_{model}, grid_{refresh_time, 1 / model.refresh_hz} {}

    Decision present(Time ready_time) noexcept;
    const DisplayModel& get_model() const noexcept { return model_; }
    const pacing::Grid& get_grid() const noexcept { return grid_; }

private:
    Time find_last_scanout(Time now) noexcept;

    DisplayModel model_;
    pacing::Grid grid_;
    std::array<Time, 4> display_times_{};  // The newest first.
    Time variable_scanout_time_;           // The newest that has started or is scheduled.
    bool last_frame_tore_ = false;
};

// The first refresh follows the first frame by this fraction of a period. It is far from simple
// fractions, so that microseconds of jitter never move a frame across a refresh at common rates.
inline constexpr double initial_refresh_phase = 0.29;

inline Time get_first_refresh_time(const DisplayModel& model, Time first_frame_time) noexcept {
    return first_frame_time + pacing::from_seconds(initial_refresh_phase / model.refresh_hz);
}

}  // namespace measure
