#include "platform_wayland_feedback.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "platform_tunables.hpp"

namespace display {

void WaylandFeedback::DebouncedFlag::add_sample(bool sample) noexcept {
    mismatch_count_ = sample == value_ ? 0 : mismatch_count_ + 1;
    if (value_ && mismatch_count_ < tunables::wayland_state_change_frame_count) return;
    value_ = sample;
    mismatch_count_ = 0;
}

void WaylandFeedback::add_event(const PresentedEvent& event) noexcept {
    if (std::exchange(output_, event.output) != event.output) {
        period_ = {};
        is_variable_refresh_ = {};
    }
    const bool has_period = event.period > Duration{};
    if (has_period) period_ = event.period;
    has_hardware_clock_.add_sample(event.has_hardware_clock_flag);
    // A real display with no period has variable refresh, as Mutter and KWin report it. A nested or
    // remote output with none has an unknown rate. Some compositors give a period even under
    // variable refresh, so one means a fixed rate only from a compositor that has omitted it.
    const bool is_variable = !has_period && event.has_vsync_flag && event.has_hardware_clock_flag;
    if (is_variable || is_variable_refresh_.get_value().has_value())
        is_variable_refresh_.add_sample(is_variable);
    reports_.push({event.swap_id, event.display_time, true});
}

void WaylandFeedback::report_to(PresentTracker& tracker, Time now) noexcept {
    if (reports_.empty()) return;
    tracker.set_feedback_source(get_source());
    tracker.set_reported_variable_refresh(is_variable_refresh_.get_value());
    tracker.set_reported_rate(get_refresh_hz());
    while (!reports_.empty()) {
        const PresentReport report = reports_.pop_oldest();
        tracker.report_refresh(report.display_time, now);
        tracker.report_present(report, now);
    }
}

// Without the hw_clock flag, a time is the compositor's own estimate.
pacing::Source WaylandFeedback::get_source() const noexcept {
    return has_hardware_clock_.get_value().value_or(true) ? pacing::Source::measured
                                                          : pacing::Source::estimated;
}

double WaylandFeedback::get_refresh_hz() const noexcept {
    return period_ > Duration{} ? 1 / pacing::to_seconds(period_) : 0;
}

// The first limit lets the compositor's earlier deadlines pass. The second applies where refreshes
// follow the commits, as with variable refresh.
Time get_earliest_commit_time(Time commit_time, Time callback_time, int swap_interval,
                              std::optional<double> refresh_hz) noexcept {
    const double refresh_count = std::abs(static_cast<double>(swap_interval));
    if (refresh_count <= 1) return {};
    const auto to_duration = [&](double period_count) {
        return pacing::from_seconds(period_count /
                                    refresh_hz.value_or(tunables::default_refresh_hz));
    };
    return std::max(
        callback_time + to_duration(refresh_count - 1 + tunables::swap_interval_margin_fraction),
        commit_time + to_duration(refresh_count - tunables::swap_interval_margin_fraction));
}

}  // namespace display
