#include "ui/views/lanes_status.hpp"

#include <algorithm>

#include "measure/cap_advice.hpp"

namespace ui {
namespace {

// Whether a lane's display rate is not a divisor of the real monitor's refresh rate, which adds
// judder.
bool has_monitor_judder(const lanes::LaneGroup& lanes, const settings::SystemInfo& system) {
    return std::ranges::any_of(lanes.get_streams(), [&](const lanes::FrameStream& lane) {
        const auto fps = lane.get_measurements().statistics.get_target_fps();
        const double hz = lane.get_display().get_model().refresh_hz;
        return measure::find_nearest_even_cap(lane.get_display().get_model().is_variable()
                                                  ? std::min(fps.value_or(hz), hz)
                                                  : hz,
                                              system.get_refresh_hz())
            .has_value();
    });
}

}  // namespace

base::LongText format_lanes_status(const Context& context, const lanes::LaneGroup& lanes) {
    const settings::SystemInfo& system = context.session.get_system_info();
    const bool is_sequential_requested =
        context.settings.lane_execution == settings::LaneExecution::sequential;
    base::LongText text;
    if (lanes.is_slow_motion())
        return text.append("Slow motion: the last seconds, {:g} times slower",
                           context.settings.slow_motion);
    if (context.view.is_paused()) text.append("Paused. ");
    if (lanes.get_phase() == lanes::LaneGroup::Phase::recording) {
        text.append(
            "Recording lane {} alone, so that none disturbs another. Then they replay together",
            settings::get_lane_letter(std::min(lanes.get_recording_index(), lanes.size() - 1)));
    } else if (lanes.get_phase() == lanes::LaneGroup::Phase::replaying) {
        text.append("Replay: each lane was recorded alone");
        if (!is_sequential_requested)
            text.append(", as together they need more than {} core{}", system.core_count,
                        system.core_count == 1 ? "" : "s");
    } else if (!lanes.has_live_lane()) {
        text.append("Replay of a capture");
    } else {
        text.append("Live: each lane waits on its own thread");
        if (lanes::is_cpu_oversubscribed(context.settings, system)) {
            text.append(", and with too few cores they disturb each other");
        } else if (system.is_software_renderer) {
            text.append("; the software renderer can delay them");
        }
    }
    if (has_monitor_judder(lanes, system))
        text.append(". Your monitor adds judder of its own; S shows it in slow motion");
    if (lanes.get_lost_frame_count() > 0)
        text.append(" ({} frames lost to a stalled window)", lanes.get_lost_frame_count());
    return text;
}

}  // namespace ui
