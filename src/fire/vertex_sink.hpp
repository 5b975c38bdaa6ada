#pragma once

#include "fire/particle_system.hpp"

namespace fire {

// Receives the particles' positions as they are stepped, so that no second pass copies them.
class VertexSink {
public:
    VertexSink() = default;
    VertexSink(const VertexSink&) = delete;
    VertexSink& operator=(const VertexSink&) = delete;
    virtual ~VertexSink() = default;

    // The two calls bracket a frame's steps. The last step must write to the returned positions.
    virtual StepOptions begin_steps(const ParticleSystem& particles) noexcept = 0;
    virtual void end_steps(const ParticleSystem& particles) noexcept = 0;
};

}  // namespace fire
