#pragma once

#include <chrono>

#include "fire/pass.hpp"
#include "gfx/query_ring.hpp"

namespace gfx {

// Which frames are timed. `sparse` is one in four, or every one at a low frame rate.
enum class PassSampling : std::uint8_t { none, sparse, every_frame };

// Times the GPU's passes without waiting for it. It uses timestamps, or else GL_TIME_ELAPSED, so no
// other GL_TIME_ELAPSED query may be active between begin_pass() and end_pass().
class PassTimer {
public:
    // llvmpipe writes a timestamp once per tile, so there each is flushed before the next pass.
    explicit PassTimer(bool is_software_renderer) : should_flush_{is_software_renderer} {}

    void set_sampling(PassSampling sampling) noexcept { sampling_ = sampling; }

    // Ends the current pass, if there is one. A pass may occur several times in a frame.
    void begin_pass(fire::Pass pass) noexcept;
    void end_pass() noexcept;
    // Call once after each frame's passes. Returns the totals of the frames whose results have
    // arrived since the last call.
    fire::PassTotals end_frame() noexcept;

private:
    // A frame needs two queries for each trail step of each torn slice.
    static constexpr std::size_t max_queries_per_frame = 192;

    struct Tag {
        std::optional<fire::Pass> pass;  // The pass that starts at a timestamp, or that is timed.
        bool is_last_of_frame = false;
    };

    bool is_frame_sampled() const noexcept;
    void add_result(const Tag& tag, GLuint64 value_ns) noexcept;

    QueryRing<Tag, 2 * max_queries_per_frame> queries_;
    fire::PassTotals partial_frame_;  // From the results so far.
    std::optional<fire::Pass> current_pass_;
    std::optional<fire::Pass> previous_result_pass_;
    GLuint64 previous_timestamp_ns_ = 0;
    std::size_t frame_query_count_ = 0;
    std::chrono::steady_clock::time_point last_frame_time_;
    std::uint32_t sampling_phase_ = 0;
    PassSampling sampling_ = PassSampling::sparse;
    bool should_flush_;
    bool has_timestamps_ = has_timestamp_queries();
    bool is_sparse_sample_ = true;
    bool has_free_queries_ = true;  // For a whole frame.
};

}  // namespace gfx
