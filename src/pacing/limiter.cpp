#include "pacing/limiter.hpp"

#include <atomic>
#include <stdexcept>
#include <string>

#include "forwarding_clock.hpp"
#include "frame_planner.hpp"

namespace pacing {
namespace {

double validate_target(double fps, [[maybe_unused]] double fallback_fps) {
    if (is_valid_target(fps)) return fps;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw std::invalid_argument{"pacing::Limiter: fps is " + std::to_string(fps) +
                                "; expected 0, or 0.001 to 1000000"};
#else
    return fallback_fps;
#endif
}

// Turns a wake() into a cancelled wait, whether that is sleeping or spinning.
class WakeableClock final : public ForwardingClock {
public:
    using ForwardingClock::ForwardingClock;

    bool sleep_until(Time until) noexcept override {
        return !take_wake_request() && ForwardingClock::sleep_until(until) && !take_wake_request();
    }
    bool spin_once(Time deadline) noexcept override {
        return !take_wake_request() && ForwardingClock::spin_once(deadline);
    }

    void wake() noexcept override {
        has_wake_request_ = true;
        ForwardingClock::wake();
    }

private:
    bool take_wake_request() noexcept {
        return has_wake_request_ && has_wake_request_.exchange(false);
    }

    std::atomic<bool> has_wake_request_{false};
};

Wait make_empty_wait(Time now) noexcept { return {now, now, now, now}; }

}  // namespace

const char* get_description(LockStatus status) noexcept {
    switch (status) {
        case LockStatus::locked: return "locked to the display";
        case LockStatus::no_frame_pair: return "the loop does not start frames just in time";
        case LockStatus::unsupported_mode: return "the limiter is not precise";
        case LockStatus::unsupported_deadlines: return "the deadlines are not absolute";
        case LockStatus::no_refresh_rate: return "the refresh rate is unknown";
        case LockStatus::vsync_off: return "vsync is off";
        case LockStatus::not_a_refresh_divisor: return "the target is not a refresh divisor";
        case LockStatus::no_refresh_phase: return "the refresh phase is unknown";
        case LockStatus::overloaded: return "the load exceeds the frame interval";
        case LockStatus::variable_refresh: return "the display has variable refresh";
    }
    return "";
}

// Carries out the planner's waits.
struct Limiter::State {
    State(double fps, const Options& options, Clock* borrowed_clock)
        : owned_clock{borrowed_clock != nullptr ? nullptr : make_system_clock()},
          clock{borrowed_clock != nullptr ? borrowed_clock : owned_clock.get()},
          planner{validate_target(fps, 0), options} {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { undo_tuning(); }

    void apply_tuning() noexcept {
        if (has_fine_timer) return;
        has_fine_timer = clock.tune(planner.get_options().tune_thread ? planner.get_mode().tuning
                                                                      : Tuning::none);
    }

    void undo_tuning() noexcept {
        if (has_fine_timer) clock.tune(Tuning::none);
        has_fine_timer.reset();
    }

    Wait run_wait(FramePlanner::WaitPlan (FramePlanner::*make_plan)(Time) noexcept) noexcept {
        apply_tuning();
        const Time now = clock.now();
        auto [end_time, is_exact] = (planner.*make_plan)(now);
        Wait wait = make_empty_wait(now);
        wait.deadline = end_time;
        if (now >= end_time) return wait;
        const auto sleep = planner.get_mode().sleep;
        wait.cancelled = !sleep({clock, sleeper, planner.get_options(), has_fine_timer == true,
                                 is_exact, now, end_time});
        wait.sleep_ended = wait.ended = clock.now();
        if (!is_exact && sleep == sleep_in_stages) end_time -= tunables::default_oversleep;
        while (!wait.cancelled && wait.ended < end_time) {
            wait.cancelled = !clock.spin_once(end_time);
            wait.ended = clock.now();
        }
        return wait;
    }

    bool waits_only_before_input() const noexcept {
        return planner.get_mode().wait_point == WaitPoint::before_input;
    }

    std::unique_ptr<Clock> owned_clock;
    WakeableClock clock;
    std::optional<bool> has_fine_timer;  // Empty until the thread is tuned.
    StagedSleeper sleeper;
    FramePlanner planner;
    Tick last_tick;
};

Limiter::Limiter(double fps, const Options& options)
    : state_{std::make_unique<State>(fps, options, nullptr)} {}
Limiter::Limiter(double fps, const Options& options, Clock& clock)
    : state_{std::make_unique<State>(fps, options, &clock)} {}
Limiter::Limiter(Limiter&&) noexcept = default;
Limiter& Limiter::operator=(Limiter&&) noexcept = default;
Limiter::~Limiter() = default;

Tick Limiter::wait() noexcept {
    return state_->last_tick =
               state_->planner.record_release(state_->run_wait(&FramePlanner::plan_release));
}

Tick Limiter::begin_frame() noexcept {
    if (state_->waits_only_before_input()) return wait();
    return state_->last_tick =
               state_->planner.record_start(state_->run_wait(&FramePlanner::plan_start));
}

Wait Limiter::end_frame() noexcept {
    if (state_->waits_only_before_input()) return make_empty_wait(state_->clock.now());
    return state_->planner.record_swap(state_->run_wait(&FramePlanner::plan_swap));
}

void Limiter::set_display(const Display& display) noexcept { state_->planner.set_display(display); }
void Limiter::report(const Outcome& outcome) noexcept { state_->planner.record_outcome(outcome); }
void Limiter::report_gpu_timing(const GpuTiming& timing) noexcept {
    const Time now = state_->clock.now();
    const auto is_plausible = [now](Time time) {
        return time > now - tunables::max_gpu_timing_age &&
               time < now + tunables::max_gpu_timing_lead;
    };
    if (is_plausible(timing.submit_time) && is_plausible(timing.end_time))
        state_->planner.record_gpu_timing(timing);
}
void Limiter::report_back_buffer_wait(Duration duration) noexcept {
    state_->planner.record_back_buffer_wait(duration);
}

void Limiter::wake() noexcept { state_->clock.wake(); }
void Limiter::set_target(double fps) { state_->planner.set_target(validate_target(fps, target())); }

void Limiter::set_options(const Options& options) noexcept {
    if (options == this->options()) return;
    state_->undo_tuning();
    state_->planner.set_options(options);
}

void Limiter::reset() noexcept {
    state_->undo_tuning();
    state_->sleeper = {};
    state_->planner.reset();
}

void Limiter::forget_work() noexcept { state_->planner.clear_predictions(); }

std::uint64_t Limiter::frame() const noexcept { return state_->planner.get_frame(); }
const Tick& Limiter::get_last_tick() const noexcept { return state_->last_tick; }
double Limiter::target() const noexcept { return state_->planner.get_target(); }
const Options& Limiter::options() const noexcept { return state_->planner.get_options(); }
Status Limiter::get_status() const noexcept { return state_->planner.get_status(); }

}  // namespace pacing
