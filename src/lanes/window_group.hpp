#pragma once

#include "lanes/stream_group.hpp"
#include "lanes/window_source.hpp"
#include "loop/frame_loop.hpp"

namespace lanes {

// The stream of the window's own loop. It has a scene only in the single view, but is always
// measured. `frame_loop` and `system` must outlive it.
class WindowGroup final : public StreamGroup {
public:
    WindowGroup(loop::FrameLoop& frame_loop, const settings::SystemInfo& system,
                FrameStream::FrameCallback on_frame)
        : frame_loop_{frame_loop}, system_{system}, stream_{std::move(on_frame)} {}

    FrameStream& get_stream() noexcept { return stream_; }
    const FrameStream& get_stream() const noexcept { return stream_; }
    std::span<FrameStream> get_streams() noexcept override { return {&stream_, 1}; }
    std::span<const FrameStream> get_streams() const noexcept override { return {&stream_, 1}; }
    const settings::PacingSettings& get_pacing(std::size_t) const noexcept override {
        return frame_loop_.get_pacing();
    }
    int get_lane_number(std::size_t) const noexcept override { return 0; }
    Duration get_latest_input_time() const noexcept override { return source_.get_playback_time(); }

    // Creates the scene if there is none.
    void configure(const settings::Settings& settings) override;
    Duration advance(Time now, Duration delta, bool is_paused) noexcept override;
    void request_hitch() noexcept override { frame_loop_.request_hitch(); }

    // Configures the loop and the display, and starts a new segment of the metrics.
    void set_pacing(const settings::PacingSettings& pacing, settings::Vsync vsync,
                    std::uint32_t seed);
    // Call after the frame's swap.
    void submit_frame(const measure::FrameRecord& frame) noexcept;
    // Passes the surface's GPU and display reports to the limiter and the stream.
    void collect_feedback(loop::Surface& surface, Time now) noexcept;

private:
    loop::FrameLoop& frame_loop_;
    const settings::SystemInfo& system_;
    WindowSource source_;
    FrameStream stream_;
};

}  // namespace lanes
