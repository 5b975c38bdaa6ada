#pragma once

#include "../pacing/ring.hpp"
#include "display/presenter.hpp"
#include "tunables.hpp"

namespace display {

// Joins each frame's CPU times with its GPU timing and its outcome, which arrive some frames later.
// All times are parameters: it reads no clock.
class FrameReporter {
public:
    struct Swap {
        pacing::Tick tick;
        pacing::Duration cpu_time{};
        pacing::Time swap_time;
        double target_fps = 0;
        int swap_interval = 1;
        bool awaits_gpu_timing = false;
        bool awaits_outcome = false;
    };

    void add_swap(const Swap& swap) noexcept;
    void record_gpu_frame(const GpuFrame& frame) noexcept;
    void record_outcome(const pacing::Outcome& outcome, const pacing::Display& display,
                        pacing::Source source) noexcept;
    // A frame is complete when nothing is awaited, or feedback_timeout after its swap.
    std::optional<pacing::FrameReport> take_report(pacing::Time now) noexcept;

private:
    // An uncapped loop at 10,000 fps has about 330 frames pending behind a 60 Hz compositor.
    static constexpr std::size_t max_report_count = 1024;

    struct PendingReport {
        std::uint64_t frame = 0;
        Swap swap;
        pacing::FrameReport report;
    };

    PendingReport* find_report(std::uint64_t frame) noexcept;

    pacing::Ring<PendingReport> reports_{max_report_count};
    std::optional<pacing::Time> last_swap_time_;
    std::optional<pacing::Time> last_display_time_;
    // Both arrive in order, so an earlier frame that still has none never gets one.
    std::uint64_t last_gpu_frame_ = 0;
    std::uint64_t last_outcome_frame_ = 0;
    std::uint64_t last_swapped_frame_ = 0;
};

}  // namespace display
