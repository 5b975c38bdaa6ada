#include "gfx/pass_timer.hpp"

namespace gfx {
namespace {

// A query costs a tile-based renderer work in every tile, so one frame in four is timed. The frames
// follow a golden-ratio sequence, which cannot alias with work that recurs every few frames.
constexpr std::uint32_t sampling_increment = 0x9e3779b9U;
constexpr std::uint32_t sampling_threshold = 1U << 30;
// Frames that are this far apart are all timed, or a short run would have no sample.
constexpr std::chrono::milliseconds slow_frame_time{50};

}  // namespace

bool PassTimer::is_frame_sampled() const noexcept {
    return has_free_queries_ && (sampling_ == PassSampling::every_frame ||
                                 (sampling_ == PassSampling::sparse && is_sparse_sample_));
}

void PassTimer::begin_pass(fire::Pass pass) noexcept {
    // One query is reserved for end_pass().
    if (!is_frame_sampled() || current_pass_ == pass ||
        frame_query_count_ + 2 > max_queries_per_frame)
        return;
    if (!has_timestamps_) end_pass();
    const GLuint query = queries_.push({pass});
    has_timestamps_ ? glQueryCounter(query, GL_TIMESTAMP) : glBeginQuery(GL_TIME_ELAPSED, query);
    if (should_flush_) glFlush();
    current_pass_ = pass;
    ++frame_query_count_;
}

void PassTimer::end_pass() noexcept {
    if (!std::exchange(current_pass_, std::nullopt)) return;
    if (!has_timestamps_) return glEndQuery(GL_TIME_ELAPSED);
    glQueryCounter(queries_.push({}), GL_TIMESTAMP);
    if (should_flush_) glFlush();
    ++frame_query_count_;
}

void PassTimer::add_result(const Tag& tag, GLuint64 value_ns) noexcept {
    const auto add_time = [this](std::optional<fire::Pass> pass, GLuint64 time_ns) {
        if (pass) partial_frame_.add_time(*pass, static_cast<double>(time_ns) / 1e6);
    };
    if (!has_timestamps_) return add_time(tag.pass, value_ns);
    // A counter of fewer than 64 bits can wrap.
    if (value_ns > previous_timestamp_ns_)
        add_time(previous_result_pass_, value_ns - previous_timestamp_ns_);
    previous_result_pass_ = tag.pass;
    previous_timestamp_ns_ = value_ns;
}

fire::PassTotals PassTimer::end_frame() noexcept {
    end_pass();
    if (frame_query_count_ > 0) queries_.get_newest_tag().is_last_of_frame = true;
    fire::PassTotals totals;
    // Polling an unsubmitted query would make the driver flush, so this frame's are left.
    while (queries_.get_pending_count() > frame_query_count_) {
        const auto result = queries_.pop();
        if (!result) break;
        add_result(result->tag, result->value);
        if (!result->tag.is_last_of_frame) continue;
        partial_frame_.gpu_frame_count = 1;
        totals.accumulate(std::exchange(partial_frame_, {}));
    }
    frame_query_count_ = 0;
    sampling_phase_ += sampling_increment;
    const auto now = std::chrono::steady_clock::now();
    const bool is_slow = now - std::exchange(last_frame_time_, now) > slow_frame_time;
    is_sparse_sample_ = is_slow || sampling_phase_ < sampling_threshold;
    has_free_queries_ = queries_.get_free_count() >= max_queries_per_frame;
    return totals;
}

}  // namespace gfx
