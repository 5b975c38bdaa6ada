#pragma once

#include "pacing/limiter.hpp"
#include "support/fake_clock.hpp"

namespace support {

// A game loop on a fake clock, just after its first frame.
struct PacedLoop {
    struct Result {
        int frame_count = 0;
        int exact_count = 0;  // Intervals within 10 µs of the period.
        Duration elapsed_time{};
        Duration spin_time{};
        std::int64_t sleep_count = 0;

        double get_fps() const { return frame_count / pacing::to_seconds(elapsed_time); }
        double get_exact_fraction() const { return static_cast<double>(exact_count) / frame_count; }
        double get_sleeps_per_frame() const {
            return static_cast<double>(sleep_count) / frame_count;
        }
        double get_spin_fraction() const {
            return pacing::to_seconds(spin_time) / pacing::to_seconds(elapsed_time);
        }
    };

    explicit PacedLoop(double fps, const pacing::Options& options = {})
        : limiter{fps, options, clock} {
        limiter.wait();
    }

    Result run_frames(int frame_count) {
        const Time start_time = clock.time;
        const Duration initial_spin_time = clock.spin_time;
        const std::int64_t initial_sleep_count = clock.sleep_count;
        const Duration period =
            pacing::from_seconds(limiter.target() > 0 ? 1 / limiter.target() : 0);
        int exact_count = 0;
        for (int frame = 0; frame < frame_count; ++frame) {
            clock.time += sample_work_time();
            if (std::chrono::abs(limiter.wait().delta - period) <= 10us) ++exact_count;
        }
        return {frame_count, exact_count, clock.time - start_time,
                clock.spin_time - initial_spin_time, clock.sleep_count - initial_sleep_count};
    }

    int count_frames_in(Duration duration) {
        const Time end_time = clock.time + duration;
        int frame_count = 0;
        for (run_frames(1); clock.time <= end_time; run_frames(1)) ++frame_count;
        return frame_count;
    }

    FakeClock clock;
    pacing::Limiter limiter;
    std::function<Duration()> sample_work_time = [] { return 0ns; };
};

}  // namespace support
