#pragma once

#include <atomic>
#include <functional>
#include <thread>

#include "base/channel.hpp"
#include "measure/frame_source.hpp"

namespace lanes {

using pacing::Duration;
using pacing::Time;

// Makes the clock of one lane's thread. It must share its epoch with the window's clock.
using ClockFactory = std::function<std::unique_ptr<pacing::Clock>()>;

// Substitutes for a lane's drawing, and limits an uncapped lane to 20,000 fps.
inline constexpr Duration min_lane_cpu_time = std::chrono::microseconds{50};

// A thread that runs a real limiter and its load, and sends the frame records.
class ThreadSource final : public measure::FrameSource {
public:
    ThreadSource(std::unique_ptr<pacing::Clock> clock, const settings::PacingSettings& pacing,
                 double monitor_hz, std::uint32_t seed, Time start_time);

    std::optional<measure::FrameRecord> read_frame(Time time) noexcept override;
    void request_hitch() noexcept { is_hitch_requested_ = true; }
    void request_stop() noexcept { thread_.request_stop(); }
    // Frames that overflowed the queue because the window did not read them in time.
    std::int64_t get_lost_frame_count() const noexcept { return frames_.get_dropped_count(); }

private:
    base::Channel<measure::FrameRecord> frames_{1 << 15};
    std::atomic<bool> is_hitch_requested_ = false;
    std::jthread thread_;
};

// The fraction of a core that a live lane would use.
double estimate_core_usage(const settings::PacingSettings& pacing, double monitor_hz) noexcept;

}  // namespace lanes
