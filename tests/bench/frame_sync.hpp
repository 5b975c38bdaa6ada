// What the two pipeline benchmarks share: the CPU load, and a queue of fences.
#pragma once

#include <pacefire_glad.h>

#include <deque>
#include <random>

#include "pacing/clock.hpp"

namespace bench {

// Milliseconds, uniform on mean_ms plus or minus jitter_ms.
struct Load {
    double mean_ms = 0;
    double jitter_ms = 0;

    double sample_ms(std::mt19937& rng) const {
        return mean_ms + jitter_ms * std::uniform_real_distribution{-1.0, 1.0}(rng);
    }
};

inline void busy_wait(pacing::Clock& clock, double duration_ms) {
    for (const pacing::Time end_time = clock.now() + pacing::from_ms(duration_ms);
         clock.now() < end_time;) {
    }
}

class FenceQueue {
public:
    // Fences the current frame, and waits until at most `max_frames_in_flight` are unfinished.
    void limit_frames_in_flight(std::size_t max_frames_in_flight) {
        constexpr GLuint64 timeout_ns = 5'000'000'000;
        fences_.push_back(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
        glFlush();
        for (; fences_.size() > max_frames_in_flight; fences_.pop_front()) {
            glClientWaitSync(fences_.front(), 0, timeout_ns);
            glDeleteSync(fences_.front());
        }
    }

private:
    std::deque<GLsync> fences_;
};

}  // namespace bench
