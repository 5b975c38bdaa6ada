#pragma once

#include "measure/frame_record.hpp"
#include "measure/simulated_pipeline.hpp"
#include "pacing/ring.hpp"

namespace loop {

// Runs a loop's frames through a simulated GPU and swap chain, and gives the limiter the feedback
// that a driver would. Its swap blocks until the next back buffer is free.
class SimulatedDriver {
public:
    SimulatedDriver(const measure::DisplayModel& model, pacing::Time first_frame_time)
        : pipeline_{{model}, measure::get_first_refresh_time(model, first_frame_time)} {}

    const measure::SimulatedDisplay& get_display() const noexcept {
        return pipeline_.get_display();
    }
    // If false, the display does not affect the loop, and a DisplayBackend simulates it later.
    bool has_back_pressure() const noexcept {
        return get_display().get_model().has_back_pressure();
    }

    pacing::Display get_timing() const noexcept {
        if (get_display().get_model().is_variable()) return {};
        return {get_display().get_model().refresh_hz, get_display().get_grid().origin, true};
    }

    // Sets the GPU fields of `frame`.
    void submit(measure::FrameRecord& frame, pacing::Duration gpu_time) noexcept {
        const auto [start_time, end_time] = pipeline_.submit(frame.cpu_end_time, gpu_time);
        frame.gpu_start_time = start_time;
        frame.gpu_end_time = end_time;
    }

    // Sets the display fields of `frame` if has_back_pressure(). Returns when the swap returns.
    pacing::Time present(measure::FrameRecord& frame) noexcept {
        const auto [decision, return_time] = pipeline_.present(frame.swap_start_time);
        if (frame.gpu_end_time)
            gpu_timings_.push({frame.id, frame.cpu_end_time, *frame.gpu_end_time});
        if (has_back_pressure()) {
            decision.write_to(frame);
            outcomes_.push({frame.id, decision.display_time});
        }
        // While the queues fill, or the lock converges, latency is not yet in its steady state.
        constexpr int lock_warm_up_frame_count = 30;
        if (++frame_count_ <= (frame.is_locked ? lock_warm_up_frame_count
                                               : get_display().get_model().queue_depth + 2))
            frame.validity = measure::FrameValidity::discarded;
        return return_time;
    }

    // Passes on what has happened by `now`.
    void send_feedback(pacing::Limiter& limiter, pacing::Time now, bool includes_gpu) noexcept {
        while (!gpu_timings_.empty() && gpu_timings_[0].end_time <= now) {
            const pacing::GpuTiming timing = gpu_timings_.pop_oldest();
            if (includes_gpu) limiter.report_gpu_timing(timing);
        }
        while (!outcomes_.empty() && outcomes_[0].shown <= now)
            limiter.report(outcomes_.pop_oldest());
    }

private:
    measure::SimulatedPipeline pipeline_;
    pacing::Ring<pacing::GpuTiming> gpu_timings_{8};
    pacing::Ring<pacing::Outcome> outcomes_{8};
    std::int64_t frame_count_ = 0;
};

}  // namespace loop
