#pragma once

#include "display/presenter.hpp"
#include "gfx/gpu_load.hpp"
#include "gfx/window.hpp"
#include "loop/surface.hpp"

namespace app {

// Connects the frame loop to a window's GPU and display. `draw_frame` has Surface::draw's contract.
class WindowSurface final : public loop::Surface {
public:
    WindowSurface(gfx::Window& window, display::Presenter& presenter,
                  std::function<bool()> draw_frame)
        : window_{window}, presenter_{presenter}, draw_frame_{std::move(draw_frame)} {}

    void read_input() override { window_.poll_events(); }
    void wait_for_back_buffer() override { presenter_.acquire_back_buffer(); }
    bool draw() override {
        presenter_.begin_drawing();
        return draw_frame_();
    }
    bool submit(std::uint64_t frame_id, double gpu_load_ms) override {
        gpu_load_.draw(gpu_load_ms);
        presenter_.end_drawing(frame_id);
        return presenter_.has_gpu_timing();
    }
    void wait_for_gpu() override { window_.finish(); }
    bool swap(std::uint64_t frame_id, bool needs_overlap) override {
        presenter_.swap_buffers(frame_id, needs_overlap);
        return true;
    }

    void assume_variable_refresh(bool is_assumed) override {
        presenter_.assume_variable_refresh(is_assumed);
    }

    bool has_gpu() const override { return true; }
    measure::PlatformState get_platform_state() const override {
        return {presenter_.timing(), presenter_.source(), presenter_.get_vsync_state()};
    }
    std::optional<measure::GpuReport> pop_gpu_report() override {
        return presenter_.take_gpu_frame().transform([](const display::GpuFrame& frame) {
            return measure::GpuReport{frame.timing.frame, frame.timing.submit_time,
                                      frame.start_time, frame.timing.end_time};
        });
    }
    std::optional<pacing::Outcome> pop_outcome() override { return presenter_.take_outcome(); }

private:
    gfx::Window& window_;
    display::Presenter& presenter_;
    std::function<bool()> draw_frame_;
    gfx::GpuLoad gpu_load_;
};

}  // namespace app
