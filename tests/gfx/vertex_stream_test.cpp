#include "gfx/vertex_stream.hpp"

#include <gtest/gtest.h>

#include <cstring>

#include "fire/thread_pool.hpp"
#include "gfx/fake_gpu.hpp"
#include "gfx/gl_test.hpp"
#include "support/allocations.hpp"
#include "support/fake_clock.hpp"

namespace {

using namespace support;

class VertexStreaming : public GlTest {
protected:
    void step_into_stream(Duration delta) {
        particles.step(delta, stream.begin_steps(particles));
        stream.end_steps(particles);
    }

    bool is_buffer_current() const {
        const std::size_t count = particles.get_settings().particle_count;
        std::vector<std::uint32_t> expected(2 * count);
        particles.pack_positions({expected.data(), count});
        std::memcpy(&expected[count], particles.get_launch_velocities().data(), 4 * count);
        std::vector<std::uint32_t> actual(2 * count);
        stream.bind_buffer();
        glGetBufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(8 * count), actual.data());
        return actual == expected;
    }

    FakeGpu gpu;
    fire::ThreadPool thread_pool{2};
    gfx::VertexStream stream{&thread_pool};
    fire::ParticleSystem particles{{.particle_count = 10'003}};
};

TEST_F(VertexStreaming, BufferMatchesTheParticlesAfterAnyStepsAndAnyGpuLatency) {
    auto sample_delta = make_uniform_sampler(0ms, 200ms);
    for (; gpu.frame_index < 300; ++gpu.frame_index) {
        gpu.latency_frames = gpu.frame_index / 10 % 6;
        if (gpu.frame_index % 70 == 69)
            particles.configure(
                {&fire::burst, gpu.frame_index == 139 ? 5 : 1000 + gpu.frame_index});
        if (gpu.frame_index % 7 == 0) {
            particles.step(30 * sample_delta());
            stream.synchronise(particles);
        } else {
            step_into_stream(sample_delta());
        }
        ASSERT_TRUE(is_buffer_current()) << gpu.frame_index;
    }
    EXPECT_EQ(gpu.stall_count, 0);
}

TEST_F(VertexStreaming, BufferThatTheGpuMayReadIsOrphanedAndNotOverwritten) {
    gpu.latency_frames = FakeGpu::infinite_latency;
    for (int frame = 0; frame < 10; ++frame) {
        step_into_stream(16ms);
        // Only new storage needs all of the velocities.
        EXPECT_EQ(stream.end_frame().uploaded_byte_count, 8 * 10'003);
    }
    EXPECT_EQ(gpu.stall_count, 0);
}

TEST_F(VertexStreaming, UploadsPositionsAndRespawnedVelocitiesOncePerStep) {
    gpu.latency_frames = 1;
    for (; gpu.frame_index < 5; ++gpu.frame_index) {
        stream.end_frame();
        step_into_stream(16ms);
    }
    // Two buffers alternate, and 3.2% of the flame's particles respawn in two frames.
    EXPECT_NEAR(stream.end_frame().uploaded_byte_count / 10'003, 4 * 1.032, 0.02);
    stream.synchronise(particles);
    EXPECT_EQ(stream.end_frame().uploaded_byte_count, 0);
}

TEST_F(VertexStreaming, ThreadedStepDoesNotAllocate) {
    particles.configure({.particle_count = 400'000});
    const fire::StepOptions options = stream.begin_steps(particles);
    const std::int64_t allocation_count = get_allocation_count();
    for (int step = 0; step < 10; ++step) particles.step(16ms, options);
    stream.end_steps(particles);
    EXPECT_EQ(get_allocation_count(), allocation_count);
}

}  // namespace
