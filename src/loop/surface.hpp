#pragma once

#include "measure/display_backend.hpp"

namespace loop {

// The source of a frame's input and the target of its image: a window, or a substitute for one.
class Surface {
public:
    Surface() = default;
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;
    virtual ~Surface() = default;

    virtual void read_input() = 0;
    // Blocks if the driver would block the frame's first draw.
    virtual void wait_for_back_buffer() {}
    // Issues the frame's commands. Returns false if it was cancelled to handle input.
    virtual bool draw() = 0;
    // Adds shader work, and flushes the commands. Returns whether a GpuReport will follow.
    virtual bool submit(std::uint64_t /*frame_id*/, double /*gpu_load_ms*/) { return false; }
    virtual void wait_for_gpu() {}
    // Unless `needs_overlap`, it may also wait for the next back buffer. Returns false if there is
    // nothing to swap.
    virtual bool swap(std::uint64_t frame_id, bool needs_overlap) = 0;

    // The user's statement that the monitor has variable refresh.
    virtual void assume_variable_refresh(bool /*is_assumed*/) {}

    // If false, the loop models the GPU.
    virtual bool has_gpu() const { return false; }
    virtual measure::PlatformState get_platform_state() const { return {}; }
    virtual std::optional<measure::GpuReport> pop_gpu_report() { return {}; }
    virtual std::optional<pacing::Outcome> pop_outcome() { return {}; }
};

}  // namespace loop
