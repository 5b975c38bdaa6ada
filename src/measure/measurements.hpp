#pragma once

#include "measure/metrics.hpp"
#include "measure/recent_rates.hpp"
#include "measure/refresh_strip.hpp"

namespace measure {

// Everything that is measured from one frame stream. A copy is a pinned or frozen run.
struct Measurements {
    base::Text title;
    Statistics statistics;
    History history;
    RecentRatesMeter meter;
    std::optional<Time> first_frame_time;  // Since the last reset.
    Time graph_end_time;

    // Starts a new segment. The history continues.
    void reset(const base::Text& new_title, std::optional<double> target_fps,
               const DisplayModel& display) noexcept {
        title = new_title;
        statistics.reset(target_fps, display);
        meter.notify_setting_changed();
        history.reset_drift();
        first_frame_time.reset();
    }

    // Adds `frame` to everything but the statistics.
    void plot(const FrameRecord& frame) noexcept {
        if (frame.is_valid() && !first_frame_time) first_frame_time = frame.swap_end_time;
        history.add(frame, statistics.get_target_fps());
        meter.add(frame);
        graph_end_time = std::max(graph_end_time, history.get_newest_time());
    }

    RefreshStrip get_refresh_strip(Time end) const noexcept {
        return make_refresh_strip(history, end, statistics.get_display());
    }

    MetricInputs get_metric_inputs(const settings::Settings& settings,
                                   const settings::SystemInfo& system) const noexcept {
        return {statistics, settings.interval_type, system.get_refresh_hz()};
    }
};

}  // namespace measure
