#pragma once

#include "loop/frame_loop.hpp"
#include "measure/metrics.hpp"

namespace loop {

using pacing::Duration;
using pacing::Time;

// Runs every limiter on the same seeded load, in interleaved rounds after a warm-up round. The
// owner of the loop applies get_pacing() and passes each frame to add().
class Comparison {
public:
    struct Result {
        pacing::Mode mode;
        measure::MetricSet metrics;
    };

    static constexpr std::size_t mode_count = pacing::modes.size();

    static constexpr Duration default_duration = std::chrono::seconds{15};

    // Removes hitches and the simulated display, and puts the wait at the start of the frame.
    static settings::PacingSettings make_baseline_settings(
        settings::PacingSettings pacing) noexcept;

    Comparison(const settings::PacingSettings& base, double monitor_hz, std::uint32_t seed,
               Duration duration);

    // Of the current trial.
    settings::PacingSettings get_pacing() const noexcept;
    std::uint32_t get_seed() const noexcept {
        return seed_ + static_cast<std::uint32_t>(get_round_index());
    }
    // Returns true if `frame` ends the trial. Frames that are still in flight are then
    // transitional.
    bool add(const measure::FrameRecord& frame) noexcept;
    // With a GPU load, latency runs until the modelled GPU has finished, as on a tearing display.
    void run_headless_trial(FrameLoop& frame_loop);
    bool is_done() const noexcept { return get_round_index() > round_count_; }
    double get_progress() const noexcept;

    // Such as "60 fps, load 4 ± 2 ms".
    base::Text get_title() const noexcept;
    // Frame times are measured where the wait ends.
    settings::IntervalType get_interval_type() const noexcept {
        return base_.wait_at == settings::WaitAt::start ? settings::IntervalType::starts
                                                        : settings::IntervalType::swaps;
    }
    bool has_gpu_load() const noexcept { return loop::has_gpu_load(base_); }
    // With a GPU load, they include input latency.
    std::span<const measure::MetricId> get_table_columns() const noexcept;
    std::array<Result, mode_count> get_results() const noexcept;
    const measure::Statistics& get_statistics(std::size_t mode_index) const noexcept {
        return statistics_[mode_index];
    }
    base::LongText get_recommendation() const noexcept;

private:
    int get_round_index() const noexcept { return trial_index_ / static_cast<int>(mode_count); }

    settings::PacingSettings base_;
    double monitor_hz_;
    double target_fps_;
    std::uint32_t seed_;
    int round_count_;  // Without the warm-up.
    Duration trial_duration_;
    int trial_index_ = 0;
    int trial_frame_count_ = 0;
    Duration trial_elapsed_{};
    std::array<measure::Statistics, mode_count> statistics_;
};

inline std::string_view get_mode_name(pacing::Mode mode) noexcept {
    return pacing::get_mode_descriptor(mode).name;
}

}  // namespace loop
