#pragma once

#include <algorithm>
#include <array>

#include "measure/simulated_display.hpp"

namespace measure {

// Where a driver blocks the CPU while the swap chain has no free back buffer.
enum class BlockPoint : std::uint8_t {
    swap,  // The swap returns when the next back buffer is free.
    draw,  // The swap returns at once, and the next frame's first draw blocks.
};

struct PipelineModel {
    // Vsync is a display with back pressure. Without it, frames tear or replace each other.
    DisplayModel display;
    BlockPoint block_point = BlockPoint::swap;
    // The swap blocks while more than this many frames are unfinished on the GPU: 0 to 3.
    int max_frames_in_flight = 2;
    // How long before a refresh a compositor needs a complete frame.
    Duration compositor_lead{};

    bool operator==(const PipelineModel&) const = default;
};

// A driver, a GPU and a display. It is handed times and returns decisions, and never reads a clock
// or allocates. For each frame, call submit() and then present().
class SimulatedPipeline {
public:
    struct GpuInterval {
        Time start_time;
        Time end_time;
    };

    struct PresentResult {
        SimulatedDisplay::Decision decision;
        Time swap_return_time;  // When the driver releases the CPU.
    };

    SimulatedPipeline(const PipelineModel& model, Time refresh_time) noexcept
        : model_{model}, display_{model.display, refresh_time} {}

    // When a first draw that is issued at `now` returns.
    Time get_draw_return_time(Time now) const noexcept { return std::max(now, buffer_free_time_); }

    // Queues GPU work behind earlier work and the back buffer. A frame may submit several times.
    GpuInterval submit(Time submit_time, Duration gpu_time) noexcept {
        const Time start_time = std::max({submit_time, gpu_idle_time_, buffer_free_time_});
        gpu_idle_time_ = start_time + gpu_time;
        return {start_time, gpu_idle_time_};
    }

    // The frame reaches the display when it is swapped and its GPU work is complete.
    PresentResult present(Time swap_time) noexcept {
        const Time ready_time = std::max({swap_time, gpu_idle_time_, buffer_free_time_});
        SimulatedDisplay::Decision decision = display_.present(
            ready_time + (model_.display.tearing ? Duration{} : model_.compositor_lead));
        std::ranges::rotate(frames_, frames_.end() - 1);
        frames_.front() = {gpu_idle_time_, decision.display_time};

        if (model_.display.has_back_pressure())
            buffer_free_time_ = get_frame(model_.display.queue_depth - 1).display_time;
        decision.buffer_free_time = std::max(swap_time, buffer_free_time_);
        const Time buffer_wait_end_time =
            model_.block_point == BlockPoint::swap ? decision.buffer_free_time : swap_time;
        return {decision, std::max(buffer_wait_end_time,
                                   get_frame(model_.max_frames_in_flight).gpu_end_time)};
    }

    // When the GPU finishes all the work that has been submitted, which glFinish() waits for.
    Time get_gpu_idle_time() const noexcept { return gpu_idle_time_; }
    const PipelineModel& get_model() const noexcept { return model_; }
    const SimulatedDisplay& get_display() const noexcept { return display_; }
    const pacing::Grid& get_grid() const noexcept { return display_.get_grid(); }

private:
    struct PresentedFrame {
        Time gpu_end_time;
        Time display_time;
    };

    const PresentedFrame& get_frame(int age) const noexcept {
        return frames_[std::clamp(age, 0, static_cast<int>(frames_.size()) - 1)];
    }

    PipelineModel model_;
    SimulatedDisplay display_;
    std::array<PresentedFrame, 4> frames_{};  // The newest first.
    Time gpu_idle_time_;
    Time buffer_free_time_;
};

}  // namespace measure
