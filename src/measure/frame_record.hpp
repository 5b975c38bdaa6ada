#pragma once

#include <array>
#include <optional>
#include <utility>

#include "settings/settings.hpp"

namespace measure {

using pacing::Duration;
using pacing::Time;
using settings::IntervalType;

inline constexpr std::array interval_types{IntervalType::swaps, IntervalType::starts,
                                           IntervalType::displayed};

// Whether a frame is included in the statistics. Enumerators are ordered by severity, so std::max
// combines two values.
enum class FrameValidity : std::uint8_t {
    valid,
    transitional,  // It began under other settings. It is plotted, but not counted.
    discarded,     // It was cancelled, or stalled by the lab itself. It is not plotted either.
};

// Where display times come from, in order of increasing reliability.
enum class DisplaySource : std::uint8_t { none, modelled, estimated, measured, capture };

constexpr const char* get_source_name(DisplaySource source) noexcept {
    constexpr std::array names{"none", "modelled", "estimated", "measured", "capture"};
    return names[std::to_underlying(source)];
}

// One frame, from input to display. Every graph, metric and capture row is derived from it.
// A FrameSource sets the CPU fields, and a DisplayBackend completes the GPU and display fields.
struct FrameRecord {
    std::uint64_t id = 0;  // pacing::Tick::frame, by which the platform reports on the frame.
    FrameValidity validity = FrameValidity::valid;
    // If false, the frame is from a log that has only the swap times.
    bool has_cpu_times = true;
    bool cpu_time_includes_gpu = false;  // A capture from 0.2.0 has only their sum.

    // CPU timestamps, in chronological order within each group.
    Time previous_start_time;
    Time previous_swap_end_time;
    std::optional<Time> input_time;  // `start_time` minus any emulated latency. Most logs lack it.
    Time start_time;
    Time cpu_end_time;  // When the frame's commands were submitted to the GPU.
    Time swap_start_time;
    Time swap_end_time;
    // Waits in the driver outside the swap: before the first draw, and for gpu-sync finish.
    Duration back_buffer_wait_time{};
    Duration gpu_wait_time{};
    // The thread's CPU time in those waits and in the swap. Empty where that clock is too coarse.
    std::optional<Duration> driver_cpu_time;

    // The limiter. Each duration is the sum of the waits before the input and before the swap.
    Duration sleep_time{};
    Duration spin_time{};
    Duration wait_cpu_time{};
    double varying_target_fps = 0;  // With a sweep or an automatic rate, and otherwise 0.
    bool missed_deadline = false;
    bool is_locked = false;  // It was started just in time for a refresh.

    // The simulation.
    Duration delta{};  // The time that the loop passed to the timestep.
    Duration step{};   // The simulated time by which the image advanced.

    // The GPU. The times are empty if it is neither measured nor modelled.
    std::optional<Time> gpu_start_time;
    std::optional<Time> gpu_end_time;
    bool is_gpu_pending = false;

    // The display. These are pending while `display_source` is none.
    DisplaySource display_source = DisplaySource::none;
    std::optional<Time> display_time;  // Empty if the frame was dropped.
    std::optional<Time> previous_display_time;
    std::optional<Duration> scanout_offset;   // From the start of the scanout to the tear.
    std::optional<Duration> animation_error;  // The simulation step minus the display interval.
    bool is_torn = false;
    // Whether the display's refreshes followed the frames. Empty if that is not known.
    std::optional<bool> is_variable_refresh;
    bool is_display_logged = false;  // A log supplied all of these, so they are final.
    bool is_generated = false;  // By the driver: it was displayed, but the game did not present it.

    bool is_valid() const noexcept { return validity == FrameValidity::valid; }
    bool is_pending() const noexcept { return display_source == DisplaySource::none; }
    bool is_dropped() const noexcept { return !is_pending() && !display_time; }

    Duration get_swap_interval() const noexcept { return swap_end_time - previous_swap_end_time; }
    Duration get_start_interval() const noexcept { return start_time - previous_start_time; }
    std::optional<Duration> get_interval(IntervalType type) const noexcept {
        if (type == IntervalType::displayed) {
            if (!display_time || !previous_display_time) return {};
            return *display_time - *previous_display_time;
        }
        if (is_generated) return {};
        return type == IntervalType::swaps ? get_swap_interval() : get_start_interval();
    }
    Duration get_cpu_time() const noexcept {
        return cpu_end_time - start_time - back_buffer_wait_time;
    }
    std::optional<Duration> get_gpu_time() const noexcept {
        if (!gpu_start_time || !gpu_end_time) return {};
        return *gpu_end_time - *gpu_start_time;
    }
    // CPU time, and the GPU time that follows it. The GPU can start before the last command.
    Duration get_work_time() const noexcept {
        if (!get_gpu_time()) return get_cpu_time();
        return get_cpu_time() +
               std::max(*gpu_end_time - std::max(*gpu_start_time, cpu_end_time), Duration{});
    }
    // When the frame was both swapped and complete on the GPU.
    Time get_ready_time() const noexcept {
        return std::max(swap_end_time, gpu_end_time.value_or(swap_end_time));
    }
    Duration get_swap_time() const noexcept { return swap_end_time - swap_start_time; }
    Duration get_input_to_present() const noexcept {
        return swap_end_time - input_time.value_or(swap_end_time);
    }
    std::optional<Duration> get_input_latency() const noexcept {
        if (!display_time || !input_time) return {};
        return *display_time - *input_time;
    }
    // When the frame left the pipeline: its display time, or else the end of its swap.
    Time get_end_time() const noexcept { return display_time.value_or(swap_end_time); }

    void mark_dropped(DisplaySource source) noexcept {
        display_source = source;
        display_time = previous_display_time = std::nullopt;
        scanout_offset = animation_error = std::nullopt;
        is_torn = false;
    }

    // Moves the frame to another timeline, as for a replay.
    void shift_by(Duration offset) noexcept {
        for (Time* time : {&previous_start_time, &previous_swap_end_time, &start_time,
                           &cpu_end_time, &swap_start_time, &swap_end_time})
            *time += offset;
        for (std::optional<Time>* time :
             {&input_time, &gpu_start_time, &gpu_end_time, &display_time, &previous_display_time}) {
            if (*time) **time += offset;
        }
    }
};

// A frame of which only the swap times are known. It is assumed to simulate its own interval.
inline FrameRecord make_swap_only_record(Time previous_swap_time, Duration interval) noexcept {
    const Time swap_time = previous_swap_time + interval;
    return {.has_cpu_times = false,
            .previous_start_time = previous_swap_time,
            .previous_swap_end_time = previous_swap_time,
            .start_time = swap_time,
            .cpu_end_time = swap_time,
            .swap_start_time = swap_time,
            .swap_end_time = swap_time,
            .delta = interval,
            .step = interval};
}

}  // namespace measure
