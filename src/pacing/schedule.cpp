#include "schedule.hpp"

#include <algorithm>

#include "tunables.hpp"

namespace pacing {

void Schedule::set_fps(double fps) noexcept {
    fps_ = fps;
    origin_ = last_release_time_;
    frame_count_ = 0;
    has_new_fps_ = true;
}

bool Schedule::keeps_grid(const Wait& wait, Deadlines rule) const noexcept {
    if (!has_started_ || wait.cancelled || rule == Deadlines::relative ||
        rule == Deadlines::variable_refresh)
        return false;
    if (has_new_fps_ && wait.missed) return false;
    if (rule == Deadlines::catch_up) return true;
    if (wait.ended - wait.deadline > std::max(get_period(), tunables::min_catch_up_window))
        return false;
    return !wait.missed || wait.ended - last_punctual_release_time_ <=
                               tunables::max_consecutive_miss_duration + 2 * get_period();
}

void Schedule::record_release(const Wait& wait, Deadlines rule) noexcept {
    const bool is_on_grid = keeps_grid(wait, rule);
    if (is_on_grid) {
        ++frame_count_;
    } else {
        origin_ = wait.ended;
        frame_count_ = 0;
    }
    if (!is_on_grid || !wait.missed) last_punctual_release_time_ = wait.ended;
    last_release_time_ = wait.ended;
    has_started_ = true;
    has_new_fps_ = false;
}

}  // namespace pacing
