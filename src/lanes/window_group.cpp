#include "lanes/window_group.hpp"

#include "settings/descriptions.hpp"

namespace lanes {

void WindowGroup::configure(const settings::Settings& settings) {
    constexpr std::size_t window_log_capacity = 1 << 10;
    if (!stream_.has_scene())
        stream_.set_scene(Scene{Simulation{settings.particles}, window_log_capacity});
    stream_.get_scene().get_simulation().configure(settings, settings.pacing,
                                                   system_.get_refresh_hz());
}

Duration WindowGroup::advance(Time now, Duration delta, bool is_paused) noexcept {
    if (is_paused) return {};
    const loop::SimulatedDriver& driver = frame_loop_.get_simulated_driver();
    const auto& backend_display = stream_.get_display().get_simulated_display();
    const measure::SimulatedDisplay* display = driver.has_back_pressure() ? &driver.get_display()
                                               : backend_display          ? &*backend_display
                                                                          : nullptr;
    return source_.advance_scene(stream_.get_scene(), delta, now, display);
}

void WindowGroup::set_pacing(const settings::PacingSettings& pacing, settings::Vsync vsync,
                             std::uint32_t seed) {
    const double monitor_hz = system_.get_refresh_hz();
    frame_loop_.configure(pacing, monitor_hz, seed);
    stream_.get_display().configure(measure::make_display_model(pacing.model, monitor_hz),
                                    pacing.model.is_enabled());
    base::Text title = settings::describe_pacing(pacing);
    if (vsync != settings::Vsync::off) title.append(", vsync");
    // The frame loop marks its own transitional frame, so no start time is needed.
    stream_.reset_metrics({}, title, pacing.get_nominal_target_fps(monitor_hz));
    if (stream_.has_scene()) source_.configure(stream_.get_scene(), pacing, monitor_hz);
}

void WindowGroup::submit_frame(const measure::FrameRecord& frame) noexcept {
    source_.push_frame(frame);
    stream_.read_frames(source_, frame.swap_end_time);
}

void WindowGroup::collect_feedback(loop::Surface& surface, Time now) noexcept {
    while (const auto report = surface.pop_gpu_report()) {
        frame_loop_.report_gpu(*report);
        source_.report_gpu(*report);
        stream_.get_display().report_gpu(*report);
    }
    stream_.complete_frames(now);
    while (const auto outcome = surface.pop_outcome()) {
        frame_loop_.report(*outcome);
        stream_.get_display().report(*outcome);
        stream_.complete_frames(now);
    }
    stream_.get_display().set_platform_state(surface.get_platform_state());
}

}  // namespace lanes
