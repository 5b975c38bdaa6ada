#pragma once

#include "present_tracker.hpp"

namespace display {

// Interprets wp_presentation's events. It needs no Wayland connection, so the tests script them.
class WaylandFeedback {
public:
    struct PresentedEvent {
        std::uint64_t swap_id = 0;
        Time display_time;
        Duration period{};  // 0 if the compositor cannot predict the next refresh.
        const void* output = nullptr;
        bool has_vsync_flag = false;
        bool has_hardware_clock_flag = false;
    };

    void add_event(const PresentedEvent& event) noexcept;
    // Passes on the state, and the events since the last call.
    void report_to(PresentTracker& tracker, Time now) noexcept;
    pacing::Source get_source() const noexcept;
    // The current output's last constant rate, which is its maximum under variable refresh, or 0.
    double get_refresh_hz() const noexcept;

private:
    // A flag that takes its first sample at once, and later changes after a run of equal samples.
    class DebouncedFlag {
    public:
        void add_sample(bool sample) noexcept;
        std::optional<bool> get_value() const noexcept { return value_; }

    private:
        std::optional<bool> value_;
        int mismatch_count_ = 0;
    };

    pacing::Ring<PresentReport> reports_{64};
    const void* output_ = nullptr;
    Duration period_{};
    DebouncedFlag has_hardware_clock_;
    DebouncedFlag is_variable_refresh_;
};

// A frame callback paces one frame per refresh. Returns when the next frame may be committed, so
// that the previous one lasts |swap_interval| refreshes. The two times are the previous frame's.
Time get_earliest_commit_time(Time commit_time, Time callback_time, int swap_interval,
                              std::optional<double> refresh_hz) noexcept;

}  // namespace display
