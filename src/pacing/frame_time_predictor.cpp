#include "frame_time_predictor.hpp"

#include <utility>

#include "scale_duration.hpp"

namespace pacing {
namespace {

using namespace tunables;

// The mean without the highest sample, so that one hitch does not move it.
template <typename Window>
Duration get_trimmed_mean(const Window& window) noexcept {
    const std::size_t count = window.size() > 1 ? window.size() - 1 : window.size();
    Duration sum{};
    for (std::size_t rank = 0; rank < count; ++rank) sum += window[rank];
    return sum / std::max<Duration::rep>(count, 1);
}

}  // namespace

void FrameTimePredictor::set_interval(Duration interval, bool has_swap_queue) noexcept {
    interval_ = interval;
    has_swap_queue_ = has_swap_queue;
}

void FrameTimePredictor::clear_peaks() noexcept {
    cpu_response_time_ = gpu_response_time_ = {};
    peak_estimator_.clear();
}

bool FrameTimePredictor::expects_gpu_timing() const noexcept {
    return last_gpu_timing_ &&
           last_submitted_frame_ - last_gpu_timing_->frame < max_frames_in_flight / 2;
}

std::optional<FrameLoad> FrameTimePredictor::record_submission(
    std::uint64_t frame, const Submission& submission) noexcept {
    last_submitted_frame_ = frame;
    PendingFrame& pending = frames_.insert(frame, {submission});
    if (expects_gpu_timing()) return {};
    gpu_times_ = {};
    typical_load_.gpu_time = {};
    return sample_frame(pending, {}, submission.submit_time);
}

std::optional<FrameLoad> FrameTimePredictor::record_gpu_timing(const GpuTiming& timing) noexcept {
    PendingFrame* const pending = frames_.find(timing.frame);
    if (pending == nullptr || (last_gpu_timing_ && timing.frame <= last_gpu_timing_->frame))
        return {};
    Submission& submission = pending->submission;
    submission.submit_time =
        std::clamp(timing.submit_time, submission.start_time, submission.submit_time);

    const Time previous_end_time = last_gpu_timing_ ? last_gpu_timing_->end_time : Time::min();
    const Duration gpu_time =
        std::max(timing.end_time - std::max(timing.submit_time, previous_end_time), 0ns);
    if (submission.predicted_gpu_bound_start_time && last_gpu_timing_) {
        const Time ideal_start_time =
            previous_end_time - (submission.submit_time - submission.start_time);
        late_start_errors_.add(*submission.predicted_gpu_bound_start_time - ideal_start_time);
    }
    last_gpu_timing_ = timing;
    gpu_times_.add(gpu_time);
    typical_load_.gpu_time = get_trimmed_mean(gpu_times_);
    return sample_frame(*pending, gpu_time, timing.end_time);
}

std::optional<FrameLoad> FrameTimePredictor::sample_frame(PendingFrame& frame, Duration gpu_time,
                                                          Time end_time) noexcept {
    if (std::exchange(frame.is_sampled, true)) return {};
    const Submission& submission = frame.submission;
    const Duration measured_cpu_time =
        std::max(submission.submit_time - submission.start_time - submission.blocked_time, 0ns);
    // A frame that the driver may have blocked gives only a range for its CPU time. The value in
    // that range that is nearest to the typical time stands in for it. Otherwise an early start
    // would lengthen the wait, which would make the next start earlier still.
    const bool may_have_blocked =
        submission.max_unreported_blocked_time > 0ns && cpu_times_.size() > 0;
    const Duration cpu_time =
        may_have_blocked ? std::clamp(typical_load_.cpu_time,
                                      measured_cpu_time - submission.max_unreported_blocked_time,
                                      measured_cpu_time)
                         : measured_cpu_time;
    if (!may_have_blocked) {
        cpu_times_.add(cpu_time);
        typical_load_.cpu_time = get_trimmed_mean(cpu_times_);
    }
    overheads_.add(submission.overhead);
    typical_load_.overhead = overheads_.get_median();

    const bool is_late = end_time > submission.deadline;
    if (interval_ > 0ns && (!may_have_blocked || is_late || submission.started_just_in_time)) {
        record_response_time(
            {is_late ? measured_cpu_time : cpu_time, gpu_time, typical_load_.overhead},
            submission.submit_time);
    }
    return FrameLoad{cpu_time, gpu_time, typical_load_.overhead};
}

// A frame's response time runs from its scheduled start to its completion, in a pipeline that
// starts one frame in each interval (Lindley's recursion). It includes the backlog that earlier
// frames left, so under overload it reaches its limit and frames start at once.
void FrameTimePredictor::record_response_time(const FrameLoad& load, Time now) noexcept {
    if (!has_swap_queue_) {
        // If both stages do not fit, the swap can still be on time.
        const Duration serial_time = load.get_serial_time();
        peak_estimator_.add_sample(serial_time < interval_ ? serial_time : load.cpu_time, interval_,
                                   now);
        return;
    }
    const Duration limit = max_pipeline_depth * interval_;
    const Duration previous_response_time = gpu_response_time_;
    const Duration cpu_backlog = std::max(cpu_response_time_ + load.overhead - interval_, 0ns);
    cpu_response_time_ = std::min(cpu_backlog + load.cpu_time, limit);
    gpu_response_time_ = std::min(
        std::max(gpu_response_time_ - interval_, cpu_response_time_) + load.gpu_time, limit);
    // A backlog that is draining belongs to the event that caused it, which has been counted.
    const bool is_draining = gpu_response_time_ < previous_response_time &&
                             typical_load_.get_bottleneck_time() < scale_duration(interval_, 0.9);
    // A single frame above the limit is repeated whenever it starts.
    peak_estimator_.add_sample(
        std::max(load.get_serial_time(), is_draining ? 0ns : gpu_response_time_), limit, now);
}

Duration FrameTimePredictor::get_min_gpu_time() const noexcept {
    return gpu_times_.size() > 0 ? gpu_times_[0] : Duration{};
}

std::optional<Time> FrameTimePredictor::predict_gpu_idle_time() const noexcept {
    if (!expects_gpu_timing()) return {};
    Time idle_time = last_gpu_timing_->end_time;
    for (std::uint64_t frame = last_gpu_timing_->frame + 1; frame <= last_submitted_frame_;
         ++frame) {
        if (const PendingFrame* const pending = frames_.find(frame))
            idle_time =
                std::max(idle_time, pending->submission.submit_time) + typical_load_.gpu_time;
    }
    return idle_time;
}

std::optional<Time> FrameTimePredictor::predict_gpu_bound_start_time() const noexcept {
    // One sample may be a hitch, which the trimmed mean can remove only from two.
    if (gpu_times_.size() < 2 || typical_load_.gpu_time <= typical_load_.cpu_time) return {};
    const auto idle_time = predict_gpu_idle_time();
    return idle_time ? std::optional{*idle_time - typical_load_.cpu_time} : std::nullopt;
}

// With margin m, a frame whose start was predicted e too late idles the GPU for max(e - m, 0). This
// finds the m at which those times sum to the idle budget, leaving out the largest error.
Duration FrameTimePredictor::get_gpu_queue_margin() const noexcept {
    const std::size_t count = late_start_errors_.size();
    if (count < 2) return typical_load_.gpu_time / 2;
    const Duration idle_budget =
        scale_duration(typical_load_.gpu_time, gpu_idle_fraction * static_cast<double>(count));
    Duration error_sum{};
    Duration margin = min_gpu_queue_margin;
    for (std::size_t above_count = 1; above_count < count; ++above_count) {
        const Duration error = late_start_errors_[count - 1 - above_count];
        if (error <= margin) break;
        error_sum += error;
        margin = std::max(margin, (error_sum - idle_budget) / static_cast<int>(above_count));
    }
    return margin;
}

}  // namespace pacing
