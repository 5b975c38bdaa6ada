#include "lanes/thread_source.hpp"

#include "lanes/scene_clock.hpp"
#include "loop/frame_loop.hpp"
#include "pacing/staged_sleeper.hpp"

namespace lanes {

ThreadSource::ThreadSource(std::unique_ptr<pacing::Clock> clock,
                           const settings::PacingSettings& pacing, double monitor_hz,
                           std::uint32_t seed, Time start_time)
    : thread_{[=, this, owned_clock = std::move(clock)](const std::stop_token& stop) {
          loop::StoppableClock stoppable_clock{owned_clock.get(), stop};
          loop::FrameLoop frame_loop{stoppable_clock};
          frame_loop.configure(pacing, monitor_hz, seed, start_time);
          // The scene's own clock stops in a pause, so the steps for the metrics come from this
          // one.
          SceneClock scene_clock;
          scene_clock.configure(pacing, monitor_hz);
          const loop::FrameLoop::Update update = [&](Duration delta) {
              return scene_clock.advance_time(delta);
          };

          pacing::sleep_until_retrying(stoppable_clock, start_time);
          while (!stop.stop_requested()) {
              if (is_hitch_requested_.exchange(false)) frame_loop.request_hitch();
              frames_.send(frame_loop.run_headless_frame(min_lane_cpu_time, update));
          }
      }} {}

std::optional<measure::FrameRecord> ThreadSource::read_frame(Time time) noexcept {
    const measure::FrameRecord* frame = frames_.peek();
    if (frame == nullptr || frame->swap_end_time > time) return {};
    frames_.pop();
    return *frame;
}

double estimate_core_usage(const settings::PacingSettings& pacing, double monitor_hz) noexcept {
    using pacing::Spin;
    const Spin spin = pacing::get_mode_descriptor(pacing.limiter).spin;
    const measure::DisplayModel model = measure::make_display_model(pacing.model, monitor_hz);
    if (spin == Spin::always && (pacing.is_capped() || !model.has_back_pressure())) return 1;

    double fps = std::max(pacing.resolve_target_fps(monitor_hz), pacing.sweep_fps);
    if (model.has_back_pressure())
        fps = pacing.is_capped() ? std::min(fps, model.refresh_hz) : model.refresh_hz;
    double busy_ms =
        pacing::to_ms(2 * min_lane_cpu_time) + std::max(pacing.load_ms, pacing.jitter_ms / 4);
    if (const auto& profile = pacing.load_file.get_profile())
        busy_ms += pacing::to_ms(profile->mean.cpu_time);
    if (spin == Spin::fixed_margin) busy_ms += pacing.margin_ms + 0.5;
    if (spin == Spin::timer_tick)
        busy_ms += pacing::to_ms(loop::get_timer_tick(pacing.coarse_timer));
    // A hitch uses a whole core while it lasts, and the hitches of two lanes coincide.
    const double hitch_usage = pacing.hitch_every_s > 0 ? 0.5 : 0;
    const double tick_usage = pacing.tick_load_ms * pacing.tick_hz / 1000;
    return std::min(busy_ms * fps / 1000 + hitch_usage + tick_usage, 1.0);
}

}  // namespace lanes
