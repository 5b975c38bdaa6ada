#pragma once

#include <cmath>

#include "fire/pass.hpp"
#include "pacing/clock.hpp"

namespace measure {

// The pass times of one fire.
class PassStatistics {
public:
    // `is_measured` is false for a frame that the window's metrics exclude after a reset. It then
    // restarts the totals. The recent means include it, so that they follow a dragged slider.
    // While `is_paused`, they are the totals of the last frame that was timed.
    void add(const fire::PassTotals& frame, pacing::Time time, bool is_measured,
             bool is_paused) noexcept {
        is_measured ? totals_.accumulate(frame) : void(totals_ = {});
        if (is_paused) return recent_.replace_measured(frame);
        const double elapsed_s = pacing::to_seconds(time - std::exchange(last_time_, time));
        decayed_totals_.accumulate(frame,
                                   std::exp(-std::min(elapsed_s, max_decay_s) / time_constant_s));
        if (time < next_reading_time_) return;
        recent_ = decayed_totals_;
        next_reading_time_ = time + reading_interval;
    }

    const fire::PassTotals& get_totals() const noexcept { return totals_; }
    // Exponentially weighted. It changes seldom enough to be readable.
    const fire::PassTotals& get_recent() const noexcept { return recent_; }

private:
    static constexpr double time_constant_s = 0.3;
    // Keeps the weights from underflowing after a long gap.
    static constexpr double max_decay_s = 2;
    static constexpr pacing::Duration reading_interval = std::chrono::milliseconds{200};

    fire::PassTotals totals_;
    fire::PassTotals decayed_totals_;
    fire::PassTotals recent_;
    pacing::Time last_time_;
    pacing::Time next_reading_time_;
};

// What the window's renderer reports about all of its fires.
struct RenderMetrics {
    // Adds one fire's means per frame.
    void add_fire(const fire::PassTotals& totals) noexcept {
        const auto add = [](std::optional<double>& sum, std::optional<double> value) {
            if (value) sum = sum.value_or(0) + *value;
        };
        for (std::size_t index = 0; index < fire::pass_count; ++index)
            add(pass_ms[index], totals.get_mean_ms(static_cast<fire::Pass>(index)));
        add(uploaded_byte_count, totals.get_mean_uploaded_bytes());
    }

    std::array<std::optional<double>, fire::pass_count> pass_ms;
    std::optional<double> uploaded_byte_count;
    std::optional<double> render_scale;  // Empty if no fire is drawn.
    bool is_full_detail = false;
};

}  // namespace measure
