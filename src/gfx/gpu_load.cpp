#include "gfx/gpu_load.hpp"

#include <chrono>

#include "embedded_shaders.hpp"
#include "gfx/validation.hpp"

namespace gfx {
namespace {

// Timestamps are abandoned after this many consecutive intervals that are not positive.
constexpr int max_invalid_count = 8;
// Enough samples for the estimate to go from its initial value to the fastest GPU's.
constexpr int blocking_sample_count = 16;

}  // namespace

GpuLoad::GpuLoad()
    : program_{{"fullscreen.vert", embedded::fullscreen_vert},
               {"gpu_load.frag", embedded::gpu_load_frag}} {
    // Drivers compile a shader at its first draw, which must not be part of a measurement.
    submit({.draw_count = 1, .row_count = 1, .iteration_count = 1});
}

void GpuLoad::draw(double duration_ms) noexcept {
    if (!(duration_ms > 0)) return;
    if (timing_ == Timing::timestamps) poll_timestamps();
    if (timing_ == Timing::needs_blocking_run) calibrate_blocking();
    const LoadPlan plan = calibration_.make_plan(duration_ms);
    const bool is_timed = timing_ == Timing::timestamps && queries_.get_free_count() >= 2;
    is_timed ? submit_with_timestamps(plan) : submit(plan);
}

void GpuLoad::submit(const LoadPlan& plan) const noexcept {
    target_.bind_framebuffer();
    glViewport(0, 0, LoadCalibration::target_size, plan.row_count);
    glDisable(GL_SCISSOR_TEST);
    program_.use();
    program_.set("iteration_count", plan.iteration_count);
    for (int index = 0; index < plan.draw_count; ++index) {
        // A watchdog times each command buffer, so each draw gets its own.
        if (index > 0) glFlush();
        // With blending, a tile-based GPU cannot discard the earlier draws as hidden.
        quad_.draw(Blend::additive);
    }
    assert_gl_state("the GPU load pass");
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void GpuLoad::submit_with_timestamps(const LoadPlan& plan) noexcept {
    glQueryCounter(queries_.push(std::nullopt), GL_TIMESTAMP);
    // A tile-based renderer, such as llvmpipe, writes a timestamp once per tile. In one batch with
    // the draw, the interval would cover only the last tile.
    glFlush();
    submit(plan);
    glQueryCounter(queries_.push(plan), GL_TIMESTAMP);
    // Submit the end timestamp now, or it would include the CPU's time until the next flush.
    glFlush();
}

void GpuLoad::poll_timestamps() noexcept {
    while (const auto result = queries_.pop()) {
        if (!result->tag) {
            start_ns_ = result->value;
            continue;
        }
        const double measured_ms =
            result->value > start_ns_ ? static_cast<double>(result->value - start_ns_) / 1e6 : 0;
        const bool is_valid = calibration_.record_sample(*result->tag, measured_ms);
        consecutive_invalid_count_ = is_valid ? 0 : consecutive_invalid_count_ + 1;
    }
    if (consecutive_invalid_count_ >= max_invalid_count) timing_ = Timing::needs_blocking_run;
}

void GpuLoad::calibrate_blocking() noexcept {
    using Clock = std::chrono::steady_clock;
    glFinish();
    for (int sample = 0; sample < blocking_sample_count; ++sample) {
        const LoadPlan plan = calibration_.make_plan(LoadCalibration::max_draw_ms);
        const auto start_time = Clock::now();
        submit(plan);
        glFinish();
        const std::chrono::duration<double, std::milli> elapsed = Clock::now() - start_time;
        calibration_.record_sample(plan, elapsed.count());
    }
    timing_ = Timing::fixed;
}

}  // namespace gfx
