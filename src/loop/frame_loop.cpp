#include "loop/frame_loop.hpp"

#include <cmath>

namespace loop {
namespace {

using namespace std::chrono_literals;
using measure::FrameValidity;
using settings::GpuSync;
using settings::WaitAt;

// Handling a key takes microseconds, unless it copies a run or creates a particle system.
constexpr Duration stall_threshold = 500us;
// The limiter is back on schedule well within this time, unless the work itself is too slow.
constexpr Duration max_catch_up_duration = 100ms;

}  // namespace

measure::FrameRecord FrameLoop::run_frame(Surface& surface, const Update& update) {
    // Wait, unless the wait comes before the swap.
    surface.assume_variable_refresh(pacing_.target.variable_refresh && !pacing_.model.is_enabled());
    limiter_.set_display(get_display_timing(surface));
    if (pacing_.is_sweeping()) update_sweep();
    wait_before_input();

    // Input. Input latency is measured from here.
    surface.read_input();
    if (clock_.now() - frame_.start_time > event_poll_stall_threshold) discard_current_frame();

    // Update. The timestep turns the delta into simulation steps.
    if (update) frame_.step = update(frame_.delta);
    run_load();

    // Draw. The GPU works on this frame while the CPU goes on, unless gpu-sync is finish.
    wait_for_back_buffer(surface);
    const bool is_drawn = draw_and_submit(surface);

    // Present, after the rest of the wait. With vsync, the swap waits too.
    wait_before_swap();
    swap(surface, is_drawn);
    finish_frame();
    return frame_;
}

measure::FrameRecord FrameLoop::run_headless_frame(Duration min_cpu_time, const Update& update) {
    struct HeadlessSurface final : Surface {
        HeadlessSurface(FrameLoop& owner, Duration cpu_time)
            : loop{owner}, min_cpu_time{cpu_time} {}
        void read_input() override {}
        bool draw() override { return loop.spin_until(loop.frame_.start_time + min_cpu_time); }
        bool swap(std::uint64_t, bool) override { return false; }

        FrameLoop& loop;
        Duration min_cpu_time;
    } surface{*this, min_cpu_time};
    return run_frame(surface, update);
}

void FrameLoop::configure(const settings::PacingSettings& pacing, double monitor_hz,
                          std::uint32_t seed, std::optional<Time> start_time) {
    // The oversleep that was learned for one timer is wrong for another.
    if (pacing.coarse_timer != pacing_.coarse_timer) restart();
    pacing_ = pacing;
    target_fps_ = pacing.resolve_target_fps(monitor_hz);
    sweep_start_time_ = start_time.value_or(clock_.now());

    const measure::DisplayModel model = measure::make_display_model(pacing.model, monitor_hz);
    if (driver_.get_display().get_model() != model || start_time)
        driver_ = {model, start_time.value_or(clock_.now())};

    // A fixed divisor follows the real monitor's measured rate, and is not for a simulated display.
    const bool follows_monitor =
        !pacing.is_sweeping() && !driver_.has_back_pressure() && !pacing.model.has_own_rate();
    const bool is_automatic = pacing.target.is_automatic && !pacing.is_sweeping();
    limiter_.set_target(target_fps_);
    limiter_.set_options(
        {.mode = pacing.limiter,
         .deadlines = pacing.has_variable_refresh_cap() ? pacing::Deadlines::variable_refresh
                                                        : pacing.deadlines,
         .hybrid_margin = pacing::from_ms(pacing.margin_ms),
         .refresh_divisor = follows_monitor || is_automatic ? pacing.get_min_refresh_divisor() : 0,
         .automatic_rate = is_automatic});
    limiter_.forget_work();
    clock_.set_timer(pacing.coarse_timer);
    load_.restart(seed);
    logged_load_.restart(pacing.load_file.get_profile());
    next_validity_ = std::max(next_validity_, FrameValidity::transitional);
}

void FrameLoop::restart() noexcept {
    limiter_.reset();
    load_.set_hitch_requested(false);
    is_first_frame_ = true;
    next_validity_ = FrameValidity::discarded;
}

void FrameLoop::discard_next_frame() noexcept {
    next_validity_ = FrameValidity::discarded;
    catch_up_end_time_ = clock_.now() + max_catch_up_duration;
}

void FrameLoop::discard_frame_if_stalled() noexcept {
    if (clock_.now() - frame_.swap_end_time > stall_threshold) discard_next_frame();
}

void FrameLoop::discard_current_frame() noexcept {
    frame_.validity = FrameValidity::discarded;
    discard_next_frame();
}

void FrameLoop::report_gpu(const measure::GpuReport& report) noexcept {
    measured_gpu_time_ = report.end_time - report.start_time;
    logged_load_.record_gpu_time(report.frame_id, measured_gpu_time_);
    if (pacing_.gpu_sync == GpuSync::automatic && !driver_.has_back_pressure())
        limiter_.report_gpu_timing({report.frame_id, report.submit_time, report.end_time});
}

pacing::Display FrameLoop::get_display_timing(const Surface& surface) const {
    if (driver_.has_back_pressure()) return driver_.get_timing();
    const pacing::Display timing = surface.get_platform_state().timing;
    // An automatic rate needs a refresh rate to divide, even an assumed or a simulated one.
    const bool needs_model_rate =
        pacing_.target.is_automatic && (timing.refresh_hz == 0 || pacing_.model.has_own_rate());
    return needs_model_rate ? pacing::Display{driver_.get_display().get_model().refresh_hz}
                            : timing;
}

void FrameLoop::update_sweep() {
    const double phase =
        std::abs(std::remainder(pacing::to_seconds(clock_.now() - sweep_start_time_) /
                                    pacing::to_seconds(settings::sweep_period),
                                1.0));
    limiter_.set_target(std::lerp(target_fps_, pacing_.sweep_fps, 2 * phase));
}

void FrameLoop::record_wait(const pacing::Wait& wait,
                            std::optional<Duration> cpu_time_before) noexcept {
    const auto cpu_time_after = clock_.cpu_time();
    const Duration spin_time = wait.ended - wait.sleep_ended;
    frame_.sleep_time += wait.sleep_ended - wait.began;
    frame_.spin_time += spin_time;
    // Where the thread's CPU time is too coarse, the busy-wait time substitutes for it.
    frame_.wait_cpu_time +=
        cpu_time_before && cpu_time_after ? *cpu_time_after - *cpu_time_before : spin_time;
    frame_.missed_deadline = frame_.missed_deadline || wait.missed;
    if (wait.cancelled) discard_current_frame();
}

void FrameLoop::wait_before_input() noexcept {
    frame_ = {.validity = std::exchange(next_validity_, FrameValidity::valid),
              .previous_start_time = frame_.start_time,
              .previous_swap_end_time = frame_.swap_end_time};
    if (pacing_.wait_at == WaitAt::present) {
        frame_.start_time = clock_.now();
        frame_.delta = frame_.get_start_interval();
    } else {
        const auto cpu_time_before = clock_.cpu_time();
        const auto tick =
            pacing_.wait_at == WaitAt::start ? limiter_.wait() : limiter_.begin_frame();
        frame_.start_time = clock_.now();
        record_wait(tick.wait, cpu_time_before);
        frame_.is_locked = limiter_.get_status().lock == pacing::LockStatus::locked;
        // A wait is cancelled to handle a key quickly. Simulating a long delta would delay that.
        frame_.delta = tick.wait.cancelled ? 0ns : tick.delta;
    }

    frame_.id = limiter_.frame();
    frame_.input_time = frame_.start_time - pacing::from_ms(pacing_.input_lag_ms);
    if (is_first_frame_) {
        frame_.previous_start_time = frame_.previous_swap_end_time = frame_.start_time;
        frame_.delta = 0ns;
    }
}

bool FrameLoop::spin_until(Time end_time) noexcept {
    while (clock_.now() < end_time) {
        if (!clock_.spin_once(end_time)) return false;
    }
    return true;
}

void FrameLoop::run_load() noexcept {
    // The first frame sets the schedule's phase. Without a load, that is the same in every lane.
    if (is_first_frame_) {
        // The next swap would appear late by the load that this frame skips.
        if (pacing_.load_ms + pacing_.jitter_ms + pacing_.tick_load_ms > 0 ||
            logged_load_.is_active())
            next_validity_ = FrameValidity::discarded;
        return;
    }
    const Time now = clock_.now();
    const SimulatedLoad::Work work = load_.generate(pacing_, now, frame_.step, frame_.is_valid());
    Time end_time = now + work.cpu_time;
    if (has_logged_cost()) {
        logged_load_.begin_frame(frame_.id, {work.cpu_time, pacing::from_ms(pacing_.gpu_load_ms)});
        end_time = std::max(end_time, frame_.start_time + logged_load_.get_cpu_time_before_draw());
    }
    // A cancelled hitch is still a real spike. A cancelled load does not represent the setting.
    if (!spin_until(end_time) && !work.is_hitch) discard_current_frame();
}

// Runs a call that can block in a real driver, and counts its CPU time.
template <typename Call>
void FrameLoop::call_driver(const Surface& surface, const Call& call) {
    const auto cpu_time_before = surface.has_gpu() ? clock_.cpu_time() : std::nullopt;
    call();
    if (!cpu_time_before) return;
    frame_.driver_cpu_time = frame_.driver_cpu_time.value_or(0ns) +
                             clock_.cpu_time().value_or(*cpu_time_before) - *cpu_time_before;
}

void FrameLoop::wait_for_back_buffer(Surface& surface) {
    if (surface.has_gpu()) {
        const Time start_time = clock_.now();
        call_driver(surface, [&] { surface.wait_for_back_buffer(); });
        frame_.back_buffer_wait_time = clock_.now() - start_time;
    }
    limiter_.report_back_buffer_wait(frame_.back_buffer_wait_time);
}

// Returns false if the drawing was cancelled.
bool FrameLoop::draw_and_submit(Surface& surface) {
    const Time draw_start_time = clock_.now();
    const bool is_drawn = surface.draw();
    if (!is_drawn) discard_current_frame();
    const Duration draw_time = clock_.now() - draw_start_time;
    if (has_logged_cost() && is_drawn &&
        !spin_until(frame_.start_time + frame_.back_buffer_wait_time +
                    logged_load_.get_cpu_time_before_submit()))
        discard_current_frame();
    const Time submit_start_time = clock_.now();
    submit(surface);
    if (has_logged_cost())
        logged_load_.record_cpu_times(draw_time, frame_.cpu_end_time - submit_start_time,
                                      frame_.get_cpu_time());
    return is_drawn;
}

void FrameLoop::submit(Surface& surface) {
    const Duration gpu_load =
        has_logged_cost() ? logged_load_.get_gpu_load() : pacing::from_ms(pacing_.gpu_load_ms);
    const bool will_report = surface.submit(frame_.id, pacing::to_ms(gpu_load));
    frame_.cpu_end_time = clock_.now();
    // A simulated swap chain needs the GPU's end time now, so it takes the last measured duration.
    if (surface.has_gpu() ? driver_.has_back_pressure() : has_gpu_load(pacing_)) {
        const Duration gpu_time =
            has_logged_cost() ? logged_load_.predict_gpu_time() : measured_gpu_time_;
        driver_.submit(frame_, will_report ? gpu_time : gpu_load);
    } else {
        frame_.is_gpu_pending = will_report;
    }
    if (pacing_.gpu_sync != GpuSync::finish) return;
    call_driver(surface, [&] { surface.wait_for_gpu(); });
    if (frame_.gpu_end_time) block_until(*frame_.gpu_end_time);
    frame_.gpu_wait_time = clock_.now() - frame_.cpu_end_time;
}

void FrameLoop::wait_before_swap() noexcept {
    frame_.swap_start_time = clock_.now();
    if (pacing_.wait_at != WaitAt::start) {
        const auto cpu_time_before = clock_.cpu_time();
        const pacing::Wait wait =
            pacing_.wait_at == WaitAt::present ? limiter_.wait().wait : limiter_.end_frame();
        frame_.swap_start_time = clock_.now();
        record_wait(wait, cpu_time_before);
    }
}

// For a wait in the simulated driver.
void FrameLoop::block_until(Time end_time) noexcept {
    while (clock_.now() < end_time) {
        if (!clock_.sleep_until_exactly(end_time)) return discard_current_frame();
    }
}

// Whether the CPU may start the next frame before this one is displayed. Only the limiters that
// pace the GPU know when it need not; for the others, that is left to the driver.
bool FrameLoop::needs_overlap() const noexcept {
    if (pacing_.gpu_sync == GpuSync::finish) return false;
    const bool is_paced =
        pacing_.gpu_sync == GpuSync::automatic &&
        pacing::get_mode_descriptor(pacing_.limiter).deadline == pacing::DeadlineRule::from_options;
    return !is_paced || limiter_.get_status().needs_overlap;
}

void FrameLoop::swap(Surface& surface, bool is_drawn) {
    frame_.swap_end_time = frame_.swap_start_time;
    if (driver_.has_back_pressure() || frame_.gpu_end_time) {
        const Time return_time = driver_.present(frame_);
        if (return_time > frame_.swap_start_time) {
            block_until(return_time);
            frame_.swap_end_time = clock_.now();
        }
        driver_.send_feedback(limiter_, frame_.swap_end_time,
                              pacing_.gpu_sync == GpuSync::automatic);
    }
    if (!is_drawn) return;
    call_driver(surface, [&] {
        if (surface.swap(frame_.id, needs_overlap())) frame_.swap_end_time = clock_.now();
    });
}

void FrameLoop::finish_frame() noexcept {
    is_first_frame_ = false;
    if (pacing_.is_sweeping() || (pacing_.target.is_automatic && pacing_.is_capped()))
        frame_.varying_target_fps = get_current_target_fps();
    const bool is_catching_up = frame_.validity == FrameValidity::discarded &&
                                frame_.missed_deadline && frame_.swap_end_time < catch_up_end_time_;
    if (is_catching_up) next_validity_ = FrameValidity::discarded;
}

}  // namespace loop
