#pragma once

#include <array>

#include "../pacing/ring.hpp"
#include "display/presenter.hpp"
#include "gl_calls.hpp"
#include "swap_record.hpp"

namespace display {

// Times frames on the GPU with a ring of GL_TIMESTAMP queries, which it polls and never waits for.
// Unlike GL_TIME_ELAPSED, these do not conflict with the program's own queries.
class GpuTimer {
public:
    // Both need `context` to be current.
    GpuTimer(const GlContext& context, pacing::Clock& clock) noexcept;
    ~GpuTimer();
    GpuTimer(const GpuTimer&) = delete;
    GpuTimer& operator=(const GpuTimer&) = delete;

    // False if the context has no timestamp counter, or its results have been invalid.
    bool is_available() const noexcept { return state_ == State::available; }

    void mark_start() noexcept;
    // Returns whether a timing will follow. The caller must flush.
    bool mark_end(std::uint64_t frame) noexcept;
    // Returns the oldest frame's timing, if the GPU has finished that frame.
    std::optional<GpuFrame> poll_frame() noexcept;

private:
    enum class State : std::uint8_t { unsupported, available, invalid };

    struct Slot {
        std::array<unsigned, 2> queries{};  // The start and the end.
        bool has_start = false;
        std::uint64_t frame = 0;
        Time submit_time;
    };

    struct QueryResults {
        std::uint64_t start_ns = 0;
        std::uint64_t end_ns = 0;
    };

    GlProcAddress load(const char* name) const noexcept {
        return {context_.get_proc_address, name};
    }
    Slot* find_free_slot() noexcept;
    std::optional<QueryResults> read_queries(const Slot& slot) const noexcept;
    void calibrate_clock() noexcept;
    Time to_cpu_time(std::uint64_t gpu_ns) const noexcept;

    GlContext context_;
    pacing::Clock& clock_;
    State state_ = State::unsupported;
    int counter_bit_count_ = 0;
    int invalid_result_count_ = 0;  // Consecutive.
    // The slots from read_count_ to issued_count_ are pending.
    std::array<Slot, tunables::gpu_query_slot_count> slots_{};
    std::size_t issued_count_ = 0;
    std::size_t read_count_ = 0;
    // One instant on both clocks.
    std::uint64_t calibration_gpu_ns_ = 0;
    Time calibration_time_;
    Time last_end_time_;

    GlFunction<void, int, unsigned*> generate_queries_ = load("glGenQueries");
    GlFunction<void, int, const unsigned*> delete_queries_ = load("glDeleteQueries");
    GlFunction<void, unsigned, unsigned> query_counter_ = load("glQueryCounter");
    GlFunction<void, unsigned, unsigned, int*> get_query_ = load("glGetQueryiv");
    GlFunction<void, unsigned, unsigned, std::uint64_t*> get_query_object_ =
        load("glGetQueryObjectui64v");
    GlFunction<void, unsigned, int*> get_integer_ = load("glGetIntegerv");
    GlFunction<void, unsigned, std::int64_t*> get_integer64_ = load("glGetInteger64v");
    GlFunction<void, unsigned, unsigned> bind_buffer_ = load("glBindBuffer");
};

}  // namespace display
