#pragma once

#include "frame_table.hpp"
#include "pacing/limiter.hpp"
#include "peak_estimator.hpp"
#include "sample_window.hpp"

namespace pacing {

// The time that one frame took in each stage, without any wait in a queue.
struct FrameLoad {
    Duration cpu_time{};
    Duration gpu_time{};
    Duration overhead{};  // CPU time between the frames, such as the swap call.

    // The shortest interval at which such frames can be sustained.
    Duration get_bottleneck_time() const noexcept {
        return std::max(cpu_time + overhead, gpu_time);
    }
    Duration get_serial_time() const noexcept { return cpu_time + gpu_time; }
};

// What the limiter knows about a frame when its CPU work ends.
struct Submission {
    Time start_time;
    Time submit_time;
    Duration overhead{};
    Duration blocked_time{};  // A reported wait for the back buffer.
    // An upper bound on a wait for the back buffer that nobody measured.
    Duration max_unreported_blocked_time{};
    // Whether the frame started as late as the limiter could make it. If not, a possible wait for
    // the back buffer is too likely for the frame to be sampled.
    bool started_just_in_time = true;
    // A frame that is complete only after this time counts in full, blocked or not.
    Time deadline = Time::max();
    // The start at which the GPU was predicted to finish the previous frame at submit_time.
    std::optional<Time> predicted_gpu_bound_start_time;
};

// Models the CPU and the GPU as two stages in series, from each frame's submission and completion
// times. It is handed times and never reads a clock.
class FrameTimePredictor {
public:
    // With `has_swap_queue`, a frame can start more than one `interval` before its deadline.
    void set_interval(Duration interval, bool has_swap_queue) noexcept;
    void set_miss_rate(double miss_rate) noexcept { peak_estimator_.set_miss_rate(miss_rate); }
    void clear_peaks() noexcept;

    // A frame is sampled once: when its GPU timing arrives, or at submission if none is expected.
    // Each returns the load of the frame that it sampled.
    std::optional<FrameLoad> record_submission(std::uint64_t frame,
                                               const Submission& submission) noexcept;
    std::optional<FrameLoad> record_gpu_timing(const GpuTiming& timing) noexcept;

    bool expects_gpu_timing() const noexcept;
    const FrameLoad& get_typical_load() const noexcept { return typical_load_; }
    Duration get_min_gpu_time() const noexcept;
    // How long before its deadline a frame must start, for the miss rate.
    Duration get_upper_bound() const noexcept { return peak_estimator_.get_upper_bound(interval_); }
    // The same without the allowance for having few samples.
    Duration get_peak() const noexcept { return peak_estimator_.get_peak(); }

    // When the GPU will have finished every submitted frame, if GPU timings arrive.
    std::optional<Time> predict_gpu_idle_time() const noexcept;
    // The start time at which the next frame is submitted just as the GPU becomes idle. Empty
    // unless the GPU is the slower stage.
    std::optional<Time> predict_gpu_bound_start_time() const noexcept;
    // How long before that time to start, so that the GPU idles for only gpu_idle_fraction.
    Duration get_gpu_queue_margin() const noexcept;

private:
    using StageWindow = SampleWindow<tunables::stage_window_size>;

    struct PendingFrame {
        Submission submission;
        bool is_sampled = false;
    };

    std::optional<FrameLoad> sample_frame(PendingFrame& frame, Duration gpu_time,
                                          Time end_time) noexcept;
    void record_response_time(const FrameLoad& load, Time now) noexcept;

    Duration interval_{};
    bool has_swap_queue_ = false;
    FrameTable<PendingFrame> frames_;
    std::uint64_t last_submitted_frame_ = 0;
    std::optional<GpuTiming> last_gpu_timing_;

    StageWindow cpu_times_;
    StageWindow gpu_times_;
    StageWindow overheads_;
    FrameLoad typical_load_;
    SampleWindow<tunables::gpu_error_window_size> late_start_errors_;

    // When the previous frame left each stage, measured from its scheduled start.
    Duration cpu_response_time_{};
    Duration gpu_response_time_{};
    PeakEstimator peak_estimator_;
};

}  // namespace pacing
