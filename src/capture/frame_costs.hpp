// What each frame of a log cost on the CPU and the GPU, without waits where the log allows it.
#pragma once

#include "capture/log.hpp"
#include "capture/rate_limit.hpp"
#include "capture/slow_run.hpp"
#include "measure/recent_rates.hpp"
#include "settings/load_file.hpp"

namespace capture {

using settings::FrameCost;

// The columns that the costs come from.
enum class CostSource : std::uint8_t {
    frame_time,  // The frame time is the CPU cost.
    work_time,   // A capture from 0.2.0: the sum of both stages is the CPU cost.
    cpu,         // If that leaves the CPU idle, the frame time is the GPU cost.
    gpu,         // The frame time is the CPU cost.
    cpu_and_gpu,
};

// Such as "cpu_and_gpu", for JSON.
const char* get_cost_source_name(CostSource source) noexcept;
// Such as "its CPU and GPU times".
const char* describe_cost_source(CostSource source) noexcept;

struct CostSummary {
    CostSource source = CostSource::frame_time;
    // The means of the log's own columns.
    double frame_ms = 0;
    std::optional<double> cpu_ms;
    std::optional<double> gpu_ms;
    // The slower stage, `cpu` or `gpu`. Empty if the log does not show it.
    std::optional<measure::Bottleneck> bottleneck;
    // Set if the log was capped or vsynced.
    std::optional<RateLimit> rate_limit;
    // The limit's wait is part of the costs, so they are only upper bounds. A capped log with
    // columns that exclude the wait still shows its costs.
    bool are_costs_hidden = false;
    bool is_vsync_requested = false;  // By the SyncInterval of most rows.
    // The CPU times may include a wait for the GPU, so they are only upper bounds.
    bool is_cpu_time_upper_bound = false;
    // The means of columns that were ignored, because they exceed the frame time.
    std::optional<double> impossible_cpu_ms;
    std::optional<double> impossible_gpu_ms;
    // The fraction of the frames that took longer than their costs explain, in a log without a
    // `rate_limit`, and the mean time that is added to the CPU cost of each.
    double unexplained_fraction = 0;
    double unexplained_ms = 0;

    // Whether `bottleneck` is the GPU only because the CPU is idle.
    bool is_bottleneck_inferred() const noexcept {
        return source == CostSource::cpu && bottleneck == measure::Bottleneck::gpu;
    }
    // Such as "CPU-bound" or "probably GPU-bound". Empty without a `bottleneck`.
    std::string describe_bottleneck() const;
    // Sentences on each way in which the costs differ from the log's columns or are uncertain.
    std::vector<std::string> describe_assumptions() const;
    // One or two sentences, or none without a `rate_limit`. If `are_costs_hidden`, the second says
    // how to record a better log.
    std::string describe_rate_limit() const;
};

struct FrameCosts : CostSummary {
    std::vector<FrameCost> frames;  // One per presented frame. Never empty.
    std::string selection;          // As LoadedCapture::describe_selection().
    std::vector<StreamSummary> streams;
    std::size_t stream_index = 0;
    std::vector<std::string> warnings;  // What was left out of the log or corrected, in sentences.
    std::optional<SlowRun> slow_run;
};

// For a file or a lane, see load_frame_costs() and CaptureCache::request_costs().
CostSummary summarize_costs(const Stream& stream);
std::vector<FrameCost> extract_frame_costs(const Stream& stream, const CostSummary& summary);

}  // namespace capture
