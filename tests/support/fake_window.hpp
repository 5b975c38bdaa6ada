#pragma once

#include "support/lockstep.hpp"
#include "support/test_window.hpp"

namespace support {

// A window on a fake clock, whose driver gives no feedback and may override the vsync setting.
// Its lanes' threads catch up with that clock at the start of each frame.
struct FakeWindow : TestWindow<FakeClock> {
    explicit FakeWindow(std::string_view spec = "") : FakeWindow{parse_settings(spec)} {}
    explicit FakeWindow(const settings::Settings& settings, int core_count = 8,
                        Duration recording_duration = lanes::default_recording_duration,
                        const std::shared_ptr<Lockstep>& threads = std::make_shared<Lockstep>())
        : TestWindow{std::make_unique<FakeClock>(),
                     settings,
                     {.reported_refresh_hz = 60, .core_count = core_count},
                     {[threads] { return threads->make_clock(); }, recording_duration}},
          lane_threads{threads} {}

    void read_input() override {
        clock.time += std::exchange(next_input_duration, 0ns);
        lane_threads->advance_to(clock.time);
    }
    bool draw() override {
        clock.time += get_draw_time();
        return true;
    }
    bool swap(std::uint64_t, bool) override {
        if (forced_vsync.value_or(session.get_settings().vsync != settings::Vsync::off))
            clock.time = make_tick_timer(pacing::from_seconds(
                1 / session.get_system_info().get_refresh_hz()))({}, clock.time + 1ns);
        return true;
    }
    measure::PlatformState get_platform_state() const override {
        return {.vsync_state = reported_vsync_state};
    }

    measure::MetricSet run_for(Duration duration) {
        for (const Time end = clock.time + duration; clock.time < end;) run_frame();
        return get_metrics();
    }

    std::shared_ptr<Lockstep> lane_threads;
    std::function<Duration()> get_draw_time = [] { return 2ms; };
    std::optional<bool> forced_vsync;
    Duration next_input_duration{};
    // The presenter's vsync state, whose detection the display tests cover.
    pacing::VsyncState reported_vsync_state = pacing::VsyncState::unknown;
};

}  // namespace support
