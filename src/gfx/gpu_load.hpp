#pragma once

#include <cstdint>

#include "gfx/fullscreen_quad.hpp"
#include "gfx/load_calibration.hpp"
#include "gfx/program.hpp"
#include "gfx/query_ring.hpp"
#include "gfx/render_target.hpp"

namespace gfx {

// Adds shader work of a given GPU duration to a frame, in an off-screen target.
//
// The cost is calibrated continuously from GL_TIMESTAMP queries. If the driver has no working
// timestamps, it is calibrated once, by a blocking run of about 60 ms, and does not follow later
// changes of the GPU's clock.
class GpuLoad {
public:
    // Needs a current context. Leaves the default framebuffer bound.
    GpuLoad();

    // Submits about `duration_ms` of work without waiting for it. Makes no GL call unless
    // `duration_ms` is positive. Leaves the default framebuffer bound and the scissor test
    // disabled. The viewport, program, vertex array and blend state are not restored.
    void draw(double duration_ms) noexcept;

private:
    enum class Timing : std::uint8_t { timestamps, needs_blocking_run, fixed };

    void submit(const LoadPlan& plan) const noexcept;
    void submit_with_timestamps(const LoadPlan& plan) noexcept;
    void poll_timestamps() noexcept;
    void calibrate_blocking() noexcept;

    Program program_;
    FullscreenQuad quad_;
    RenderTarget target_{glm::ivec2{LoadCalibration::target_size}, GL_RGBA8};
    LoadCalibration calibration_;
    Timing timing_ = has_timestamp_queries() ? Timing::timestamps : Timing::needs_blocking_run;
    // A start timestamp has no plan, and the end timestamp that follows it has one.
    QueryRing<std::optional<LoadPlan>, 16> queries_;
    GLuint64 start_ns_ = 0;
    int consecutive_invalid_count_ = 0;
};

}  // namespace gfx
