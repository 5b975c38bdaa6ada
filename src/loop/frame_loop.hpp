#pragma once

#include "loop/clocks.hpp"
#include "loop/logged_load.hpp"
#include "loop/simulated_driver.hpp"
#include "loop/simulated_load.hpp"
#include "loop/surface.hpp"

namespace loop {

// The game loop. It runs a frame around the library's limiter, and timestamps each stage.
class FrameLoop {
public:
    // Takes the time to simulate, and returns the time by which the image advanced.
    using Update = std::function<Duration(Duration delta)>;

    explicit FrameLoop(pacing::Clock& clock) : clock_{&clock}, limiter_{60, {}, clock_} {}

    // The window, every live lane, `compare` and `tune` run this.
    measure::FrameRecord run_frame(Surface& surface, const Update& update);
    // A frame that draws nothing, and takes at least `min_cpu_time`.
    measure::FrameRecord run_headless_frame(Duration min_cpu_time = {}, const Update& update = {});
    // Feedback from the real GPU and display. A simulated swap chain replaces both.
    void report_gpu(const measure::GpuReport& report) noexcept;
    void report(const pacing::Outcome& outcome) noexcept {
        if (!driver_.has_back_pressure()) limiter_.report(outcome);
    }

    // Call the rest only between frames.

    // The next frame is transitional. `start_time` is when it will run, if not now.
    void configure(const settings::PacingSettings& pacing, double monitor_hz, std::uint32_t seed,
                   std::optional<Time> start_time = {});
    // Resets the limiter, after a gap that is not a frame.
    void restart() noexcept;
    // For a stall that the lab causes. Also discards the frames that catch up after it.
    void discard_next_frame() noexcept;
    // The same, if the time since the last frame exceeds a threshold.
    void discard_frame_if_stalled() noexcept;
    void request_hitch() noexcept { load_.set_hitch_requested(true); }

    const SimulatedDriver& get_simulated_driver() const noexcept { return driver_; }
    const LoggedLoad& get_logged_load() const noexcept { return logged_load_; }
    pacing::Status get_limiter_status() const noexcept { return limiter_.get_status(); }
    // It varies during a sweep, and with an automatic rate.
    double get_current_target_fps() const noexcept {
        const double fps = limiter_.get_status().target_fps;
        return pacing_.target.is_automatic && fps > 0 ? fps : limiter_.target();
    }
    const settings::PacingSettings& get_pacing() const noexcept { return pacing_; }

private:
    pacing::Display get_display_timing(const Surface& surface) const;
    void update_sweep();
    void wait_before_input() noexcept;
    void run_load() noexcept;
    void wait_for_back_buffer(Surface& surface);
    bool draw_and_submit(Surface& surface);
    void submit(Surface& surface);
    void wait_before_swap() noexcept;
    void swap(Surface& surface, bool is_drawn);
    bool has_logged_cost() const noexcept { return logged_load_.is_active() && !is_first_frame_; }
    bool needs_overlap() const noexcept;
    void finish_frame() noexcept;

    template <typename Call>
    void call_driver(const Surface& surface, const Call& call);
    void record_wait(const pacing::Wait& wait, std::optional<Duration> cpu_time_before) noexcept;
    bool spin_until(Time end_time) noexcept;
    void block_until(Time end_time) noexcept;
    void discard_current_frame() noexcept;

    CoarseClock clock_;
    pacing::Limiter limiter_;
    settings::PacingSettings pacing_;
    double target_fps_ = 0;
    Time sweep_start_time_;
    SimulatedLoad load_;
    LoggedLoad logged_load_;
    SimulatedDriver driver_{{}, {}};
    Duration measured_gpu_time_{};  // Of the newest reported frame.

    measure::FrameRecord frame_;
    measure::FrameValidity next_validity_ = measure::FrameValidity::discarded;
    Time catch_up_end_time_;
    bool is_first_frame_ = true;
};

}  // namespace loop
