#include "gfx/pass_timer.hpp"

#include <gtest/gtest.h>

#include "gfx/fake_gpu.hpp"
#include "gfx/gl_test.hpp"

namespace {

using fire::Pass;
using support::FakeGpu;

class PassTiming : public support::GlTest {
protected:
    // Each frame has `step_count` particle passes of 1 ms, and a composite pass of 3 ms. Every
    // other frame has a blur of 4 ms. The GPU also spends 7 ms outside the passes.
    fire::PassTotals run_frames(int frame_count, int step_count = 2) {
        gfx::PassTimer timer{false};
        const auto run_pass = [&](Pass pass, GLuint64 time_ms) {
            timer.begin_pass(pass);
            gpu.time_ns += time_ms * 1'000'000;
        };
        fire::PassTotals totals;
        for (int frame = 0; frame < frame_count; ++frame, ++gpu.frame_index) {
            if (frame % 2 == 0) run_pass(Pass::blur, 4);
            for (int step = 0; step < step_count; ++step) {
                run_pass(Pass::particles, 1);
                timer.end_pass();
                gpu.time_ns += 7'000'000;
            }
            run_pass(Pass::composite, 3);
            totals.accumulate(timer.end_frame());
        }
        EXPECT_EQ(gpu.stall_count, 0);
        EXPECT_EQ(gpu.flush_count, 0);
        return totals;
    }

    FakeGpu gpu;
};

TEST_F(PassTiming, MeansAreCorrectWithAndWithoutTimestamps) {
    for (const int counter_bits : {64, 0}) {
        gpu.counter_bits = counter_bits;
        const fire::PassTotals totals = run_frames(400);
        EXPECT_EQ(totals.get_mean_ms(Pass::particles), 2);
        EXPECT_EQ(totals.get_mean_ms(Pass::composite), 3);
        EXPECT_NEAR(totals.get_mean_ms(Pass::blur).value(), 2, 0.2);
    }
}

TEST_F(PassTiming, ReportsNothingAndDoesNotWaitIfResultsNeverArrive) {
    gpu.latency_frames = FakeGpu::infinite_latency;
    EXPECT_EQ(run_frames(400).get_mean_ms(Pass::composite), std::nullopt);
}

TEST_F(PassTiming, FrameWithMorePassesThanQueriesDoesNotOverflowTheRing) {
    gpu.latency_frames = 20;
    const double particles_ms = run_frames(60, 500).get_mean_ms(Pass::particles).value();
    EXPECT_NEAR(particles_ms, 95, 1);
}

}  // namespace
