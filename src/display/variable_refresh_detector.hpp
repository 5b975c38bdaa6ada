#pragma once

#include "feedback_matcher.hpp"

namespace display {

// Recognises variable refresh from present feedback: frames are displayed as soon as they are
// ready, at times that fit no fixed refresh. At its maximum rate such a display cannot be told from
// a fixed one, so those frames are no evidence.
class VariableRefreshDetector {
public:
    bool is_variable() const noexcept { return is_variable_; }
    // The display time of the newest frame that waited for a refresh.
    Time get_last_waiting_time() const noexcept { return last_waiting_time_; }

    // For a frame that did not tear. `min_period` is that of the maximum refresh rate.
    void record_frame(const PresentReport& report, Time ready_time, Duration min_period,
                      bool has_fixed_refreshes) noexcept;

private:
    struct Range {
        Duration min = Duration::max();
        Duration max{};

        void include(Duration value) noexcept {
            min = std::min(min, value);
            max = std::max(max, value);
        }
        Duration get_width() const noexcept { return max - min; }
    };

    struct Window {
        Range delays;     // Of the slow frames, from completion to display.
        Range intervals;  // Of the slow frames.
        int frame_count = 0;
        int slow_count = 0;                // Frames that were displayed below the maximum rate.
        int immediate_count = 0;           // Those of them that did not wait for a refresh.
        bool has_skipped_refresh = false;  // An interval was two or more whole periods.
    };

    Window window_;
    std::optional<PresentReport> last_report_;
    Time last_waiting_time_;
    bool is_variable_ = false;
};

}  // namespace display
