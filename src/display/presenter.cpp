#include "display/presenter.hpp"

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <utility>

#include "gl_context.hpp"
#include "presenter_state.hpp"

namespace display {
namespace {

pacing_window validate_window(const pacing_window& window) {
    const char* const missing_callback = find_missing_callback(window);
    if (missing_callback == nullptr) return window;
    const std::string message = std::string{"display::Presenter: window."} + missing_callback +
                                " is null; expected a function";
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw std::invalid_argument{message};
#else
    std::fprintf(stderr, "%s\n", message.c_str());
    std::abort();
#endif
}

}  // namespace

Presenter::State::State(const pacing_window& window)
    : core{*clock, query_gl_context(window), make_platform(window, *clock)} {}

Presenter::Presenter(const pacing_window& window, int swap_interval)
    : state_{std::make_unique<State>(validate_window(window))} {
    set_swap_interval(swap_interval);
}

Presenter::~Presenter() = default;

void Presenter::present(pacing::Limiter& limiter) noexcept {
    end_drawing(limiter.frame());
    state_->core.finish_untimed_frame(limiter.get_status().needs_overlap);
    limiter.end_frame();
    present_now(limiter);
}

void Presenter::present_now(pacing::Limiter& limiter) noexcept {
    PresenterCore& core = state_->core;
    if (!core.has_ended_drawing()) end_drawing(limiter.frame());
    core.assume_variable_refresh(state_->is_variable_refresh_assumed ||
                                 limiter.options().deadlines ==
                                     pacing::Deadlines::variable_refresh);
    const pacing::Status status = limiter.get_status();
    const pacing::Tick& tick = limiter.get_last_tick();
    const Time swap_time = state_->clock->now();
    if (swap_buffers(tick.frame, status.needs_overlap)) limiter.report_back_buffer_wait({});
    const Duration cpu_time =
        state_->submit_time - tick.wait.ended - std::exchange(state_->back_buffer_wait, {});
    FrameReporter& reporter = state_->reporter;
    reporter.add_swap({tick, std::max(cpu_time, Duration{}), swap_time, status.target_fps,
                       state_->swap_interval, has_gpu_timing(),
                       source() != pacing::Source::unknown});
    hidden();
    // Taking the first outcome polls the GPU too, so no outcome precedes its frame's GPU timing.
    auto outcome = take_outcome();
    while (const auto frame = core.take_queued_gpu_frame()) {
        limiter.report_gpu_timing(frame->timing);
        reporter.record_gpu_frame(*frame);
    }
    for (; outcome; outcome = take_outcome()) {
        limiter.report(*outcome);
        reporter.record_outcome(*outcome, timing(), source());
    }
    limiter.set_display(timing());
}

std::optional<pacing::FrameReport> Presenter::take_frame_report() noexcept {
    return state_->reporter.take_report(state_->clock->now());
}

void Presenter::set_swap_interval(int interval) noexcept {
    state_->swap_interval = interval;
    state_->core.set_swap_interval(interval);
}
void Presenter::assume_variable_refresh(bool is_assumed) noexcept {
    state_->is_variable_refresh_assumed = is_assumed;
    state_->core.assume_variable_refresh(is_assumed);
}
void Presenter::begin_drawing() noexcept { state_->core.begin_drawing(); }
Duration Presenter::acquire_back_buffer() noexcept {
    return state_->back_buffer_wait = state_->core.acquire_back_buffer();
}
void Presenter::end_drawing(std::uint64_t frame) noexcept {
    state_->submit_time = state_->clock->now();
    state_->core.end_drawing(frame);
}
bool Presenter::swap_buffers(std::uint64_t frame, bool needs_overlap) noexcept {
    return state_->core.swap_buffers(frame, needs_overlap);
}
void Presenter::swap(std::uint64_t frame) noexcept { state_->core.swap_serially(frame); }
std::optional<GpuFrame> Presenter::take_gpu_frame() noexcept {
    return state_->core.take_gpu_frame();
}
bool Presenter::has_gpu_timing() const noexcept { return state_->core.has_gpu_timing(); }
std::optional<pacing::Outcome> Presenter::take_outcome() noexcept {
    return state_->core.take_outcome();
}
bool Presenter::hidden() noexcept { return state_->core.is_hidden(); }
std::optional<double> Presenter::refresh_hz() const noexcept {
    return state_->core.get_tracker().get_refresh_hz();
}
pacing::Display Presenter::timing() const noexcept {
    return state_->core.get_tracker().get_timing();
}
pacing::Source Presenter::source() const noexcept {
    return state_->core.get_tracker().get_source();
}
pacing::VsyncState Presenter::get_vsync_state() const noexcept {
    return state_->core.get_tracker().get_vsync_state();
}

}  // namespace display
