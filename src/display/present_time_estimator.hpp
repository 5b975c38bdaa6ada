#pragma once

#include "../pacing/ring.hpp"
#include "swap_record.hpp"

namespace display {

// Estimates display times by simulating the driver's FIFO swap chain. Each frame takes the first
// free refresh after it is ready, which is a lower bound. The next back buffer is free once all but
// queue depth - 1 of the swapped frames have been displayed, so each observed wait for one corrects
// the simulation. A buffer that is free too early proves a deeper queue.
class PresentTimeEstimator {
public:
    // Forgets the swaps and the queue depth.
    void reset() noexcept;

    // Call it once for every swap. Returns whether `swap` blocked until a refresh.
    bool add_swap(const SwapRecord& swap, double refresh_hz,
                  const std::optional<pacing::Grid>& grid, Duration phase_tolerance) noexcept;
    void record_gpu_end(std::uint64_t frame_id, Time end_time) noexcept;

    // Each updates the display times. The first includes the swaps from before `grid` was known.
    void simulate_fixed_refresh(const pacing::Grid& grid, Duration phase_tolerance,
                                bool is_grid_current) noexcept;
    void simulate_variable_refresh(Duration min_period, bool has_vsync) noexcept;
    // Removes the oldest simulated frame that no later swap can correct.
    std::optional<pacing::Outcome> take_outcome() noexcept;

    // The frames that can wait for the display: 1 with two buffers, 2 with three.
    int get_queue_depth() const noexcept { return queue_depth_; }
    // Every swap blocks while the queue is full, whatever its depth. If no swap has shown a spare
    // buffer, only draining the queue can rule one out. This returns true once for that.
    bool take_drain_request() noexcept;
    // Before the first simulation, this is a guess from the durations of the waits.
    bool has_spare_buffer() const noexcept {
        return depth_state_ == DepthState::unsimulated ? has_seen_short_wait_ : queue_depth_ > 1;
    }
    // Whether a swap that followed an idle refresh has had to wait for the next one.
    bool has_skipped_refresh() const noexcept { return has_skipped_refresh_; }
    // When the next back buffer is free at the earliest, after a swap at `swap_time`.
    Time predict_release_time(const pacing::Grid& grid, Time swap_time) const noexcept;

private:
    enum class DepthState : std::uint8_t { unsimulated, hidden, measured };

    struct Entry {
        SwapRecord swap;
        std::optional<Time> display_time;
        bool has_long_wait = false;  // Longer than a swap that does not block.
        bool is_torn = false;
    };

    Time get_display_time(std::ptrdiff_t index) const noexcept;
    void apply_wait(std::ptrdiff_t index, const pacing::Grid& grid, Duration tolerance,
                    bool is_grid_current) noexcept;

    pacing::Ring<Entry> entries_{tunables::max_simulated_swap_count};
    Time last_display_time_;  // Of the frame before entries_[0].
    std::optional<Time> last_swap_end_time_;
    Duration nonblocking_swap_duration_{};  // A moving average.
    int queue_depth_ = 1;
    DepthState depth_state_ = DepthState::unsimulated;
    bool has_seen_short_wait_ = false;
    bool has_skipped_refresh_ = false;
    bool is_blocking_ = false;  // Of the newest swap.
};

}  // namespace display
