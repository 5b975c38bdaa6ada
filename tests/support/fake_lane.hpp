#pragma once

#include "lanes/lane_group.hpp"
#include "loop/frame_loop.hpp"
#include "support/fake_clock.hpp"

namespace support {

// A lane's loop and stream without a thread, on a fake clock and a 60 Hz monitor.
struct FakeLane final : measure::FrameSource {
    FakeLane(const settings::LaneSettings& lane, settings::Settings all_settings)
        : settings{std::move(all_settings)},
          stream{
              lanes::make_lane_stream(lane, settings, 60, lanes::Simulation{settings.particles})} {
        frame_loop.configure(lane.pacing, 60, 1, start_time);
        scene_clock.configure(lane.pacing, 60);
        lanes::restart_lane_display(stream, start_time);
        stream.set_scene_epoch(start_time);
    }

    std::optional<measure::FrameRecord> read_frame(Time time) noexcept override {
        if (clock.time >= time) return {};
        return frame_loop.run_headless_frame(lanes::min_lane_cpu_time, [this](Duration delta) {
            return scene_clock.advance_time(delta);
        });
    }

    measure::MetricSet run_for(Duration duration) {
        stream.read_frames(*this, clock.time + duration);
        return stream.compute_metrics(settings, {});
    }

    const lanes::Scanout& get_scanout_at(Duration time) {
        stream.get_scene().rewind_to(time);
        return stream.get_scene().get_scanout();
    }

    FakeClock clock;
    Time start_time = clock.time;
    loop::FrameLoop frame_loop{clock};
    lanes::SceneClock scene_clock;
    settings::Settings settings;
    lanes::FrameStream stream;
};

}  // namespace support
