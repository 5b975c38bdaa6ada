#pragma once

#include <deque>
#include <map>
#include <string_view>

#include "display/gl_calls.hpp"
#include "display/platform.hpp"
#include "support/fake_clock.hpp"

namespace support {

// A window library, a two-buffer driver and a monitor on a fake clock. get_proc_address has no
// user data, so only one instance may exist at a time.
struct ScriptedWindow {
    struct Frame {
        Time flip_time;  // When the swap completed. A compositor displays the frame later.
        std::optional<Time> reported_time;
    };

    ScriptedWindow() { instance = this; }
    ScriptedWindow(const ScriptedWindow&) = delete;
    ScriptedWindow& operator=(const ScriptedWindow&) = delete;
    virtual ~ScriptedWindow() { instance = nullptr; }

    virtual void set_swap_interval(int interval) { driver_swap_interval = interval; }
    virtual void swap_buffers() {
        if (driver_swap_interval != 0) clock.time = grid.first_after(clock.time);
        frames.push_back({clock.time});
        clock.time += wake_latency();
    }

    template <typename Lambda>
    void add_function(std::string_view name, Lambda lambda) {
        functions[name] = reinterpret_cast<pacing_gl_function>(+lambda);
    }

    pacing_window make_callbacks() {
        pacing_window window{};
        window.swap_buffers = [](void*) { instance->swap_buffers(); };
        window.set_swap_interval = [](void*, int interval) {
            instance->set_swap_interval(interval);
        };
        window.get_proc_address = [](const char* name) { return instance->functions[name]; };
        window.get_video_mode_hz = [](void*, void*) {
            return static_cast<int>(1 / instance->grid.period_s);
        };
        window.is_fullscreen = [](void*) { return instance->is_fullscreen; };
        return window;
    }

    // Runs a plain vsync loop, with the calls that PresenterCore makes.
    void run_for(Duration duration, display::Platform& platform) {
        if (!tracker) {
            tracker.emplace(platform.get_feedback_source());
            platform.set_swap_interval(1);
            tracker->set_vsync_requested(true);
        }
        platform.poll_monitor(*tracker);
        for (const Time end_time = clock.time + duration; clock.time < end_time;) {
            clock.time += 3ms;
            platform.swap_buffers(tracker->begin_swap(frames.size() + 1, clock.time));
            tracker->end_swap(clock.time);
            platform.poll_feedback(*tracker);
            while (const auto outcome = tracker->take_outcome())
                frames.at(outcome->frame - 1).reported_time = outcome->shown;
        }
    }

    // The refreshes from a recent frame's flip to its reported display time.
    double get_reported_delay() const {
        const Frame& frame = frames.at(frames.size() - 5);
        return grid.periods_in(frame.reported_time.value() - frame.flip_time);
    }

    Time get_last_refresh_time(const pacing::Grid& refreshes) const {
        return refreshes.at(std::floor(refreshes.periods_in(clock.time - refreshes.origin)));
    }

    static inline ScriptedWindow* instance = nullptr;
    FakeClock clock;
    pacing::Grid grid{clock.time + 3ms, 1 / 59.94};
    UniformSampler wake_latency = make_uniform_sampler(40us, 160us);
    std::map<std::string_view, pacing_gl_function> functions;
    std::optional<display::PresentTracker> tracker;
    std::deque<Frame> frames;
    int driver_swap_interval = 0;
    bool is_fullscreen = false;
};

}  // namespace support
