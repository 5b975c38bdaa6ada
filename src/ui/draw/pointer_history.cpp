#include "ui/draw/pointer_history.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ui {
namespace {

using namespace std::chrono_literals;

constexpr pacing::Duration idle_timeout = 2s;
constexpr pacing::Duration sweep_period = 1600ms;

ImVec2 get_sweep_position(pacing::Duration time) {
    const double angle = 2 * std::numbers::pi * pacing::to_seconds(time % sweep_period) /
                         pacing::to_seconds(sweep_period);
    return {0.5F + 0.38F * static_cast<float>(std::sin(angle)),
            0.5F - 0.27F * static_cast<float>(std::cos(angle))};
}

}  // namespace

void PointerHistory::add_sample(pacing::Duration time, std::optional<ImVec2> mouse) noexcept {
    if (!samples_.empty() && time <= samples_.back().time) return;
    if (mouse &&
        (!last_move_ || mouse->x != last_move_->position.x || mouse->y != last_move_->position.y))
        last_move_ = {time, *mouse};
    is_sweeping_ = !mouse || !last_move_ || time - last_move_->time > idle_timeout;
    samples_.push({time, is_sweeping_ ? get_sweep_position(time) : *mouse});
}

ImVec2 PointerHistory::get_position(pacing::Duration time) const noexcept {
    if (samples_.empty()) return get_sweep_position(time);
    const std::size_t next = samples_.upper_bound(time, &Sample::time);
    if (next == 0 || next == samples_.size())
        return samples_[std::min(next, samples_.size() - 1)].position;
    const Sample& from = samples_[next - 1];
    const Sample& to = samples_[next];
    const auto fraction = static_cast<float>(pacing::to_seconds(time - from.time) /
                                             pacing::to_seconds(to.time - from.time));
    return {std::lerp(from.position.x, to.position.x, fraction),
            std::lerp(from.position.y, to.position.y, fraction)};
}

}  // namespace ui
