#pragma once

#include <array>
#include <chrono>
#include <memory>

#include "fire/pass.hpp"
#include "fire/vertex_sink.hpp"
#include "gfx/gl_handle.hpp"

namespace gfx {

// Streams one particle system through a ring of vertex buffers. Each holds all packed positions,
// then all launch velocities. The step writes the positions into unsynchronised mapped memory, and
// only the velocities of respawned particles follow. Mapped memory is never read.
//
// A fence guards each buffer that the GPU may still read. Nothing waits for a fence: that would
// limit the driver's queue, which is the frame limiter's decision.
class VertexStream final : public fire::VertexSink {
public:
    // `thread_pool` may be null, and must otherwise outlive the stream.
    explicit VertexStream(fire::ThreadPool* thread_pool = nullptr) : thread_pool_{thread_pool} {}

    fire::StepOptions begin_steps(const fire::ParticleSystem& particles) noexcept override;
    void end_steps(const fire::ParticleSystem& particles) noexcept override;
    // Uploads `particles`, unless the current buffer already holds their state.
    void synchronise(const fire::ParticleSystem& particles) noexcept;

    // Binds the current buffer to GL_ARRAY_BUFFER.
    void bind_buffer() const noexcept;
    // Returns the update and upload times and the bytes since the last call, as one frame.
    fire::PassTotals end_frame() noexcept;

private:
    using Clock = std::chrono::steady_clock;

    struct FenceDeleter {
        void operator()(GLsync fence) const noexcept { glDeleteSync(fence); }
    };

    struct Slot {
        GlHandle buffer = make_buffer();
        std::unique_ptr<std::remove_pointer_t<GLsync>, FenceDeleter> fence;
        // What the buffer holds. A particle_count of 0 means that its contents are undefined.
        fire::ParticleSettings settings{.particle_count = 0};
        double time_s = 0;
    };

    void acquire_slot(const fire::ParticleSystem& particles) noexcept;
    bool upload_velocities(const fire::ParticleSystem& particles) noexcept;
    // Attributes the time since the last call to `pass`.
    void record_time(fire::Pass pass) noexcept;

    fire::ThreadPool* thread_pool_;
    // Most recently used first. A slot has no storage until the GPU is far enough behind to need
    // it.
    std::array<Slot, 4> slots_;
    fire::PassTotals totals_;
    Clock::time_point pass_start_time_;
    bool is_mapped_ = false;
};

}  // namespace gfx
