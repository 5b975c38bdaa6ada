#include "gpu_timer.hpp"

#include <algorithm>
#include <utility>

namespace display {
namespace {

constexpr unsigned gl_query_counter_bits = 0x8864;
constexpr unsigned gl_query_result = 0x8866;
constexpr unsigned gl_query_result_available = 0x8867;
constexpr unsigned gl_timestamp = 0x8E28;
constexpr unsigned gl_query_buffer = 0x9192;
constexpr unsigned gl_query_buffer_binding = 0x9193;

}  // namespace

GpuTimer::GpuTimer(const GlContext& context, pacing::Clock& clock) noexcept
    : context_{context}, clock_{clock} {
    if (context.has_timer_queries)
        get_query_(gl_timestamp, gl_query_counter_bits, &counter_bit_count_);
    if (counter_bit_count_ < tunables::min_gpu_counter_bit_count) return;
    state_ = State::available;
    for (Slot& slot : slots_) generate_queries_(2, slot.queries.data());
    calibrate_clock();
}

GpuTimer::~GpuTimer() {
    if (state_ == State::unsupported) return;
    for (const Slot& slot : slots_) delete_queries_(2, slot.queries.data());
}

GpuTimer::Slot* GpuTimer::find_free_slot() noexcept {
    const bool has_free_slot = is_available() && issued_count_ - read_count_ < slots_.size();
    return has_free_slot ? &slots_[issued_count_ % slots_.size()] : nullptr;
}

// No flush follows, so the timestamp executes with the frame's first commands and excludes the time
// for which the GPU waits for them.
void GpuTimer::mark_start() noexcept {
    Slot* const slot = find_free_slot();
    if (slot == nullptr) return;
    query_counter_(slot->queries[0], gl_timestamp);
    slot->has_start = true;
}

bool GpuTimer::mark_end(std::uint64_t frame) noexcept {
    Slot* const slot = find_free_slot();
    if (slot == nullptr) return false;
    slot->frame = frame;
    slot->submit_time = clock_.now();
    query_counter_(slot->queries[1], gl_timestamp);
    ++issued_count_;
    return true;
}

std::optional<GpuTimer::QueryResults> GpuTimer::read_queries(const Slot& slot) const noexcept {
    // With a query buffer bound, the result pointer would be an offset into that buffer.
    int query_buffer = 0;
    if (context_.has_query_buffers) get_integer_(gl_query_buffer_binding, &query_buffer);
    if (query_buffer != 0) bind_buffer_(gl_query_buffer, 0);
    std::uint64_t is_result_available = 0;
    QueryResults results;
    get_query_object_(slot.queries[1], gl_query_result_available, &is_result_available);
    if (is_result_available != 0) {
        get_query_object_(slot.queries[1], gl_query_result, &results.end_ns);
        if (slot.has_start) get_query_object_(slot.queries[0], gl_query_result, &results.start_ns);
    }
    if (query_buffer != 0) bind_buffer_(gl_query_buffer, query_buffer);
    return is_result_available != 0 ? std::optional{results} : std::nullopt;
}

// The call can block on a threaded driver. It reads the counter last, just before it returns.
void GpuTimer::calibrate_clock() noexcept {
    std::int64_t gpu_ns = 0;
    get_integer64_(gl_timestamp, &gpu_ns);
    calibration_time_ = clock_.now();
    calibration_gpu_ns_ = static_cast<std::uint64_t>(gpu_ns);
}

// A counter of fewer than 64 bits wraps, so the difference is sign-extended from its width.
Time GpuTimer::to_cpu_time(std::uint64_t gpu_ns) const noexcept {
    const int bit_count = std::min(counter_bit_count_, tunables::max_gpu_difference_bit_count);
    const std::uint64_t half_range = std::uint64_t{1} << (bit_count - 1);
    const std::uint64_t biased_ns =
        (gpu_ns - calibration_gpu_ns_ + half_range) & (2 * half_range - 1);
    return calibration_time_ +
           Duration{static_cast<std::int64_t>(biased_ns) - static_cast<std::int64_t>(half_range)};
}

std::optional<GpuFrame> GpuTimer::poll_frame() noexcept {
    while (is_available() && read_count_ < issued_count_) {
        Slot& slot = slots_[read_count_ % slots_.size()];
        const auto results = read_queries(slot);
        if (!results) break;
        ++read_count_;
        const bool has_start = std::exchange(slot.has_start, false);
        if (invalid_result_count_ > 0 ||
            clock_.now() - calibration_time_ > tunables::gpu_clock_calibration_interval)
            calibrate_clock();

        // The GPU finished between the submission and this poll.
        const Time now = clock_.now();
        const Time reported_end_time = to_cpu_time(results->end_ns);
        const Time end_time = std::clamp(reported_end_time, slot.submit_time, now);
        if (std::chrono::abs(reported_end_time - end_time) > tunables::gpu_clock_tolerance) {
            if (++invalid_result_count_ >= tunables::max_invalid_gpu_result_count)
                state_ = State::invalid;
            continue;
        }
        invalid_result_count_ = 0;
        // A tile-based renderer, such as llvmpipe, writes the start timestamp again for each tile,
        // so a start that follows the submission is not used.
        const Time first_command_time =
            has_start ? std::min(to_cpu_time(results->start_ns), slot.submit_time)
                      : slot.submit_time;
        const Time start_time = std::min(
            std::max(first_command_time, std::exchange(last_end_time_, end_time)), end_time);
        return GpuFrame{{slot.frame, slot.submit_time, end_time}, start_time};
    }
    return {};
}

}  // namespace display
