#pragma once

#include <algorithm>
#include <cstdint>

#include "tunables.hpp"

namespace display {

using pacing::Duration;
using pacing::Time;

// Whether the next back buffer was free when a swap returned.
enum class BackBufferState : std::uint8_t {
    acquired,
    acquired_later,  // The next frame will wait for it, and report that wait.
    unknown,         // The next frame's first draw may block unobserved.
};

// One buffer swap, including any observed wait for the next back buffer.
struct SwapRecord {
    std::uint64_t swap_id = 0;  // Sequential, from 1.
    std::uint64_t frame_id = 0;
    Time begin_time;
    Time end_time;
    Duration work_time{};   // Spent on the next frame, between the swap and that wait.
    Duration sleep_time{};  // Before begin_time, in place of a busy-wait in the swap.
    // When the next back buffer was known to be free.
    std::optional<Time> acquire_time = std::nullopt;
    // The later of begin_time and the GPU's completion, as far as that is known.
    Time ready_time = begin_time;
    bool awaits_gpu_end = false;

    Duration get_duration() const noexcept {
        return end_time - begin_time - work_time + sleep_time;
    }
    bool is_blocking(double refresh_hz) const noexcept {
        return pacing::to_seconds(get_duration()) * refresh_hz >
               tunables::min_blocking_period_fraction;
    }
    // A software rasteriser draws the frame inside the swap, which is no evidence of vsync.
    SwapRecord exclude_gpu_time() const noexcept {
        SwapRecord swap = *this;
        if (ready_time > begin_time && ready_time <= end_time - work_time) {
            swap.begin_time = ready_time;
            swap.sleep_time = {};
        }
        return swap;
    }
    void record_gpu_end(Time gpu_end_time) noexcept {
        ready_time = std::max(begin_time, gpu_end_time);
        awaits_gpu_end = false;
    }
};

// Records `end_time` for the newest of `items` whose swap, from `get_swap`, is that of `frame_id`.
template <typename Items, typename GetSwap>
void record_recent_gpu_end(Items& items, std::uint64_t frame_id, Time end_time,
                           GetSwap get_swap) noexcept {
    const std::size_t item_count = std::min(items.size(), tunables::gpu_query_slot_count);
    for (std::size_t age = 1; age <= item_count; ++age) {
        SwapRecord& swap = get_swap(items[items.size() - age]);
        if (swap.frame_id == frame_id) return swap.record_gpu_end(end_time);
    }
}

}  // namespace display
