#include "gfx/gpu_load.hpp"

#include "gfx/fake_gpu.hpp"
#include "gfx/gl_test.hpp"

namespace {

using GpuLoad = support::GlTest;

// Returns the modelled GPU time of the last frame, in milliseconds.
double run_load(gfx::GpuLoad& load, support::FakeGpu& gpu, int frame_count, double duration_ms) {
    GLuint64 start_ns = 0;
    for (int frame = 0; frame < frame_count; ++frame, ++gpu.frame_index) {
        start_ns = gpu.time_ns;
        load.draw(duration_ms);
    }
    return static_cast<double>(gpu.time_ns - start_ns) / 1e6;
}

TEST_F(GpuLoad, CalibratesFromTimestampsWithoutBlocking) {
    support::FakeGpu gpu;
    gfx::GpuLoad load;
    for (const double ns_per_work : {0.1, 0.3}) {
        gpu.ns_per_work = ns_per_work;
        EXPECT_NEAR(run_load(load, gpu, 30, 12), 12, 0.3);
    }
    EXPECT_EQ(gpu.stall_count, 0);
}

TEST_F(GpuLoad, DrawsWhileAllQueriesArePending) {
    support::FakeGpu gpu;
    gpu.latency_frames = support::FakeGpu::infinite_latency;
    gfx::GpuLoad load;
    EXPECT_GT(run_load(load, gpu, 30, 12), 0);
    EXPECT_EQ(gpu.stall_count, 0);
}

TEST_F(GpuLoad, DoesNothingAtZero) {
    support::FakeGpu gpu;
    gpu.counter_bits = 0;
    gfx::GpuLoad load;
    gpu.draw_count = 0;
    run_load(load, gpu, 3, 0);
    EXPECT_EQ(gpu.draw_count, 0);
    EXPECT_EQ(gpu.stall_count, 0);
}

TEST_F(GpuLoad, BlocksOnlyOnceWithoutWorkingTimestamps) {
    for (const int counter_bits : {0, 64}) {
        support::FakeGpu gpu;
        gpu.counter_bits = counter_bits;
        gpu.has_frozen_timestamps = true;
        gfx::GpuLoad load;
        run_load(load, gpu, counter_bits == 0 ? 1 : 12, 1);
        EXPECT_GT(std::exchange(gpu.stall_count, 0), 0);
        EXPECT_GT(run_load(load, gpu, 20, 1), 0);
        EXPECT_EQ(gpu.stall_count, 0);
    }
}

TEST_F(GpuLoad, ShadesOffScreen) {
    gfx::GpuLoad load;
    const gfx::GlHandle query = gfx::make_query();
    window.clear({0.2F, 0.4F, 0.6F});
    const gfx::Image expected = window.read_framebuffer();
    glBeginQuery(GL_SAMPLES_PASSED, query.get_name());
    load.draw(2);
    glEndQuery(GL_SAMPLES_PASSED);

    GLint framebuffer = -1;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    EXPECT_EQ(framebuffer, 0);
    GLint sample_count = 0;
    glGetQueryObjectiv(query.get_name(), GL_QUERY_RESULT, &sample_count);
    EXPECT_GE(sample_count, gfx::LoadCalibration::target_size);
    EXPECT_EQ(window.read_framebuffer().rgb, expected.rgb);
}

}  // namespace
