#include "present_time_estimator.hpp"

#include <algorithm>
#include <utility>

namespace display {
namespace {

// The last refresh during the swap's wait, if there was one. A long wait is strong evidence, so it
// allows more for an extrapolated grid.
std::optional<Time> find_release_refresh(const SwapRecord& swap, bool is_long,
                                         const pacing::Grid& grid, Duration tolerance) noexcept {
    const Time refresh_time =
        grid.first_after(swap.end_time + (is_long ? 2 : 1) * tolerance) - grid.period();
    if (refresh_time < swap.end_time - swap.exclude_gpu_time().get_duration() - tolerance)
        return {};
    return refresh_time;
}

}  // namespace

void PresentTimeEstimator::reset() noexcept {
    entries_.clear();
    last_display_time_ = {};
    last_swap_end_time_.reset();
    queue_depth_ = 1;
    depth_state_ = DepthState::unsimulated;
    has_seen_short_wait_ = has_skipped_refresh_ = false;
}

bool PresentTimeEstimator::add_swap(const SwapRecord& swap, double refresh_hz,
                                    const std::optional<pacing::Grid>& grid,
                                    Duration phase_tolerance) noexcept {
    const SwapRecord wait = swap.exclude_gpu_time();
    Entry entry{swap, {}, wait.is_blocking(refresh_hz)};
    const Duration swap_interval = swap.end_time - last_swap_end_time_.value_or(swap.end_time);
    last_swap_end_time_ = swap.end_time;
    has_seen_short_wait_ = has_seen_short_wait_ || (swap.acquire_time && !entry.has_long_wait);

    is_blocking_ = entry.has_long_wait;
    if (grid) {
        const Duration max_short_wait = 2 * nonblocking_swap_duration_ + phase_tolerance;
        entry.has_long_wait = wait.get_duration() > max_short_wait;
        const auto refresh_time =
            find_release_refresh(swap, entry.has_long_wait, *grid, phase_tolerance);
        // A swap that does not block can coincide with a refresh, as it often does under the lock.
        const bool must_block =
            swap.acquire_time == swap.end_time && swap.work_time == Duration{} &&
            predict_release_time(*grid, swap.begin_time) > swap.begin_time + phase_tolerance;
        // A wait of half a period is a refresh even off the grid, which it then shows to be wrong.
        is_blocking_ = refresh_time
                           ? must_block || entry.has_long_wait
                           : entry.has_long_wait && 2 * wait.get_duration() > grid->period();
        has_skipped_refresh_ = has_skipped_refresh_ || (refresh_time && entry.has_long_wait &&
                                                        swap_interval > 3 * grid->period() / 2);
        if (!refresh_time)
            nonblocking_swap_duration_ +=
                (std::min(wait.get_duration(), max_short_wait) - nonblocking_swap_duration_) /
                tunables::nonblocking_average_swap_count;
    }
    // A new grid cannot be extrapolated back further than this.
    while (!entries_.empty() && !entries_[0].display_time &&
           swap.end_time - entries_[0].swap.end_time > tunables::min_validity_period)
        entries_.pop_oldest();
    entries_.push(entry);
    return is_blocking_;
}

bool PresentTimeEstimator::take_drain_request() noexcept {
    if (depth_state_ != DepthState::hidden || !is_blocking_) return false;
    depth_state_ = DepthState::measured;
    return true;
}

void PresentTimeEstimator::record_gpu_end(std::uint64_t frame_id, Time end_time) noexcept {
    record_recent_gpu_end(entries_, frame_id, end_time,
                          [](Entry& entry) -> SwapRecord& { return entry.swap; });
}

Time PresentTimeEstimator::get_display_time(std::ptrdiff_t index) const noexcept {
    if (index < 0) return index == -1 ? last_display_time_ : Time{};
    return entries_[static_cast<std::size_t>(index)].display_time.value_or(Time{});
}

void PresentTimeEstimator::simulate_fixed_refresh(const pacing::Grid& grid,
                                                  Duration phase_tolerance,
                                                  bool is_grid_current) noexcept {
    if (entries_.empty()) return;
    if (depth_state_ == DepthState::unsimulated) depth_state_ = DepthState::hidden;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        Entry& entry = entries_[index];
        const auto signed_index = static_cast<std::ptrdiff_t>(index);
        entry.display_time = pacing::get_next_free_refresh(grid, entry.swap.ready_time,
                                                           get_display_time(signed_index - 1));
        apply_wait(signed_index, grid, phase_tolerance, is_grid_current);
    }
    if (queue_depth_ > 1) depth_state_ = DepthState::measured;
}

// Corrects the queue depth and the display times by what the swap at `index` waited for.
void PresentTimeEstimator::apply_wait(std::ptrdiff_t index, const pacing::Grid& grid,
                                      Duration tolerance, bool is_grid_current) noexcept {
    const auto get_entry = [this](std::ptrdiff_t at) -> Entry& {
        return entries_[static_cast<std::size_t>(at)];
    };
    const auto get_earliest_display_time = [&](std::ptrdiff_t at, Duration lead) {
        return at < 0 ? get_display_time(at)
                      : pacing::get_next_free_refresh(grid, get_entry(at).swap.ready_time + lead,
                                                      get_display_time(at - 1));
    };
    const auto get_released_index = [&] { return index - queue_depth_ + 1; };

    const SwapRecord& swap = get_entry(index).swap;
    const bool has_long_wait = get_entry(index).has_long_wait;
    const auto refresh_time = find_release_refresh(swap, has_long_wait, grid, tolerance);
    const bool has_blocked = has_long_wait && refresh_time;
    const bool ends_at_refresh = has_blocked && swap.end_time - *refresh_time <= 2 * tolerance;
    // A long wait that ends between refreshes was preempted, or the grid is out of date.
    const bool is_short =
        !has_long_wait ||
        (!refresh_time && 2 * swap.exclude_gpu_time().get_duration() < grid.period());
    if (is_grid_current && (ends_at_refresh || (swap.acquire_time && is_short))) {
        const Time free_time =
            (ends_at_refresh ? swap.end_time : *swap.acquire_time) + 2 * tolerance;
        while (queue_depth_ < tunables::max_swap_queue_depth &&
               get_earliest_display_time(get_released_index(), -tolerance) > free_time)
            ++queue_depth_;
    }
    if (!has_blocked || (!ends_at_refresh && queue_depth_ > 1) || get_released_index() < 0) return;

    // No compositor's lead explains a frame that was this late, so the swap waited for a later one.
    if (const std::ptrdiff_t released = get_released_index();
        is_grid_current && queue_depth_ > 1 && !get_entry(released).swap.awaits_gpu_end &&
        get_earliest_display_time(released, grid.period()) < *refresh_time - tolerance &&
        get_earliest_display_time(released + 1, {}) < *refresh_time + tolerance) {
        --queue_depth_;
        depth_state_ = DepthState::hidden;
    }
    if (get_earliest_display_time(get_released_index(), -tolerance) > *refresh_time + tolerance)
        return;
    get_entry(get_released_index()).display_time = refresh_time;
    for (std::ptrdiff_t later = get_released_index() + 1; later <= index; ++later)
        get_entry(later).display_time = get_earliest_display_time(later, {});
}

void PresentTimeEstimator::simulate_variable_refresh(Duration min_period, bool has_vsync) noexcept {
    Time previous_time = last_display_time_;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        Entry& entry = entries_[index];
        const Time scanout_time = std::max(entry.swap.ready_time, previous_time + min_period);
        entry.is_torn = !has_vsync && scanout_time > entry.swap.ready_time;
        previous_time = has_vsync ? scanout_time : entry.swap.ready_time;
        entry.display_time = previous_time;
    }
}

std::optional<pacing::Outcome> PresentTimeEstimator::take_outcome() noexcept {
    if (entries_.size() < static_cast<std::size_t>(queue_depth_)) return {};
    const Entry& entry = entries_[0];
    if (!entry.display_time ||
        (entry.swap.awaits_gpu_end && entries_.size() <= tunables::max_pending_estimate_count))
        return {};
    last_display_time_ = std::max(*entry.display_time, entry.swap.begin_time);
    const pacing::Outcome outcome{entry.swap.frame_id, last_display_time_, entry.is_torn};
    entries_.pop_oldest();
    return outcome;
}

Time PresentTimeEstimator::predict_release_time(const pacing::Grid& grid,
                                                Time swap_time) const noexcept {
    const auto newest_index = static_cast<std::ptrdiff_t>(entries_.size()) - 1;
    if (queue_depth_ > 1) return get_display_time(newest_index - queue_depth_ + 2);
    return pacing::get_next_free_refresh(grid, swap_time, get_display_time(newest_index));
}

}  // namespace display
