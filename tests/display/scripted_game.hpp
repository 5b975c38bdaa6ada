#pragma once

#include <deque>

#include "display/present_tracker.hpp"
#include "measure/simulated_display.hpp"
#include "pacing/limiter.hpp"
#include "support/fake_clock.hpp"

namespace support {

struct GameConfig {
    double hz = 59.94;
    int queue_depth = 1;
    bool has_feedback = true;  // If false, only swap timing and the truncated rate are known.
    bool vsync = true;
    int divisor = 1;
    Duration compositor_lead{};
};

// A game, a tracker and a simulated display on a fake clock, connected as in Presenter.
struct ScriptedGame {
    struct Frame {
        pacing::Tick tick;
        Time input_time;
        Time swap_time;
        Time display_time;
        std::optional<Time> estimated_present_time;
    };

    struct Result {
        double latency_ms = 0;
        double max_estimate_error_ms = 0;
        double locked_fraction = 0;
        double fps = 0;
        int uneven_frame_count = 0;  // Frames not displayed for exactly `divisor` refreshes.
    };

    explicit ScriptedGame(const GameConfig& game_config, double fps = 60)
        : config{game_config}, limiter{fps, {.refresh_divisor = game_config.divisor}, clock} {
        clock.timer_model = make_late_timer(15us, 60us);
        tracker.set_vsync_requested(config.vsync);
        set_refresh_rate(config.hz);
    }

    void set_refresh_rate(double hz) {
        config.hz = hz;
        display = {{.refresh_hz = hz, .queue_depth = config.queue_depth}, clock.time + 3ms};
        tracker.set_video_mode_rate(static_cast<int>(hz));
        if (config.has_feedback) tracker.set_reported_rate(hz);
    }

    void run_frame() {
        const pacing::Tick tick = limiter.begin_frame();
        const Time input_time = clock.time;
        clock.time += work();
        limiter.end_frame();
        tracker.begin_swap(tick.frame, clock.time);
        measure::SimulatedDisplay::Decision decision{clock.time, clock.time};
        if (is_vsync_effective) decision = display.present(clock.time + config.compositor_lead);
        // A compositor releases a buffer when it latches the next, before that one is displayed.
        decision.buffer_free_time -= config.compositor_lead;
        frames.push_back({tick, input_time, clock.time, decision.display_time});
        clock.time = std::max(clock.time + 100us, decision.buffer_free_time + wake_latency());
        tracker.end_swap(clock.time);
        if (config.has_feedback) send_feedback();
        while (const auto outcome = tracker.take_outcome()) {
            frames[outcome->frame - 1].estimated_present_time = outcome->shown;
            limiter.report(*outcome);
        }
        limiter.set_display(tracker.get_timing());
    }

    // Models GLX_OML_sync_control: reports the last refresh and the newest displayed frame.
    void send_feedback() {
        const auto get_previous_refresh = [&](Time time) {
            return display.get_grid().first_after(time + 1us) - display.get_grid().period();
        };
        if (const auto refresh = inject_timestamp_fault(get_previous_refresh(clock.time)))
            tracker.report_refresh(*refresh, clock.time);
        std::size_t displayed_count = frames.size();
        while (displayed_count > 0 && frames[displayed_count - 1].display_time > clock.time)
            --displayed_count;
        if (displayed_count == 0) return;
        if (const auto display_time = inject_timestamp_fault(
                get_previous_refresh(frames[displayed_count - 1].display_time)))
            tracker.report_present({displayed_count, *display_time}, clock.time);
    }

    Result run_for(Duration duration) {
        const std::size_t first_index = frames.size();
        for (const Time end = clock.time + duration; clock.time < end;) run_frame();
        const auto frame_count = static_cast<double>(frames.size() - first_index);
        Result result{.fps = frame_count / pacing::to_seconds(duration)};
        for (std::size_t index = first_index; index < frames.size(); ++index) {
            const Frame& frame = frames[index];
            result.latency_ms += pacing::to_ms(frame.display_time - frame.input_time) / frame_count;
            result.locked_fraction += frame.tick.show_at ? 1 / frame_count : 0;
            result.max_estimate_error_ms = std::max(
                result.max_estimate_error_ms,
                std::abs(pacing::to_ms(frame.estimated_present_time.value_or(frame.display_time) -
                                       frame.display_time)));
            if (index > 0 && std::lround(display.get_grid().periods_in(
                                 frame.display_time - frames[index - 1].display_time)) !=
                                 std::max(config.divisor, 1))
                ++result.uneven_frame_count;
        }
        return result;
    }

    GameConfig config;
    FakeClock clock;
    pacing::Limiter limiter;
    display::PresentTracker tracker{config.has_feedback ? pacing::Source::measured
                                                        : pacing::Source::unknown};
    measure::SimulatedDisplay display{{}, {}};
    std::deque<Frame> frames;
    bool is_vsync_effective = config.vsync;
    std::function<Duration()> work = make_uniform_sampler(1ms, 5ms);
    std::function<Duration()> wake_latency = make_uniform_sampler(40us, 160us, 2);
    std::function<std::optional<Time>(Time)> inject_timestamp_fault = [](Time time) {
        return time;
    };
};

}  // namespace support
