#include "capture/frame_costs.hpp"

#include "base/text.hpp"

namespace capture {
namespace {

using measure::Bottleneck;

// Fractions of the mean frame time. A stage that is busy for longer limits the frame rate.
constexpr double limiting_stage_fraction = 0.85;
// A stage that is busy for longer explains a steady frame time without a cap.
constexpr double saturated_stage_fraction = 0.97;
// A stage cannot be busy for longer than the frame time, apart from measurement error.
constexpr double max_stage_fraction = 1.25;
// A frame's cost can delay the presents of the frames after it, through the swap chain.
constexpr std::size_t pipeline_frame_count = 4;

// Calls `visit` with the interval and the cost cells of each presented frame.
void for_each_presented_frame(const Stream& stream, const auto& visit) {
    const bool has_generated = stream.frame_count != stream.intervals.size();
    const bool has_costs = !stream.cost_cells.empty();
    auto cells = stream.cost_cells.begin();
    for (std::size_t row = 0; const Duration interval : stream.intervals) {
        const CostCells row_cells = has_costs ? *cells++ : CostCells{};
        if (!has_generated || !stream.display_cells[row++].is_generated) visit(interval, row_cells);
    }
}

struct ColumnMean {
    double sum_ms = 0;
    std::size_t count = 0;

    void add(double ms) noexcept {
        if (std::isnan(ms)) return;
        sum_ms += ms;
        ++count;
    }
    // Tools write zeros for a stage that they did not measure.
    std::optional<double> get_ms(std::size_t frame_count) const noexcept {
        if (sum_ms == 0 || 2 * count < frame_count) return {};
        return sum_ms / static_cast<double>(count);
    }
};

// A pacefire capture states its target, and which frames missed it.
std::optional<RateLimit> get_recorded_limit(const Stream& stream) {
    if (!stream.target_fps || !stream.cpu_totals) return {};
    const double fraction = 1 - static_cast<double>(stream.cpu_totals->missed_count) /
                                    static_cast<double>(stream.cpu_totals->frame_count);
    return fraction > 0.5 ? std::optional{RateLimit{*stream.target_fps, fraction}} : std::nullopt;
}

// `cpu_fraction` and `gpu_fraction` are the stages' mean times over the mean frame time.
std::optional<Bottleneck> find_slower_stage(const CostSummary& summary, const Stream& stream,
                                            double cpu_fraction, double gpu_fraction) {
    if (summary.are_costs_hidden) return {};
    if (summary.source == CostSource::cpu_and_gpu && !stream.cpu_may_include_waits)
        return gpu_fraction > cpu_fraction ? Bottleneck::gpu : Bottleneck::cpu;
    if (summary.gpu_ms) {
        const bool is_gpu_slower = gpu_fraction > limiting_stage_fraction ||
                                   (summary.cpu_ms && gpu_fraction > cpu_fraction);
        return is_gpu_slower ? Bottleneck::gpu : Bottleneck::cpu;
    }
    if (summary.source != CostSource::cpu || stream.frame_count < min_detection_frame_count)
        return {};
    // Without a cap, an idle CPU is waiting for the GPU.
    if (cpu_fraction < limiting_stage_fraction) return Bottleneck::gpu;
    return stream.cpu_may_include_waits ? std::nullopt : std::optional{Bottleneck::cpu};
}

bool is_gpu_saturated(const CostSummary& summary) noexcept {
    return summary.gpu_ms > saturated_stage_fraction * summary.frame_ms;
}

// Calls `visit` with each presented frame's cost, and the part of its CPU time that no column
// explains.
void for_each_frame_cost(const Stream& stream, const CostSummary& summary, const auto& visit) {
    const bool has_cpu = summary.cpu_ms || summary.source == CostSource::work_time;
    const bool is_gpu_implied = summary.source == CostSource::cpu && !stream.cpu_totals &&
                                summary.cpu_ms < limiting_stage_fraction * summary.frame_ms;
    const bool is_present_nonblocking = stream.cpu_may_include_waits && !summary.rate_limit &&
                                        summary.bottleneck != Bottleneck::gpu;
    const bool has_gpu_wait = summary.is_cpu_time_upper_bound && is_gpu_saturated(summary);
    const bool must_explain_intervals = !summary.rate_limit && !stream.cpu_totals;
    // A frame with an absent or invalid cell repeats the previous frame's cost.
    FrameCost logged{pacing::from_ms(summary.cpu_ms.value_or(0)),
                     pacing::from_ms(summary.gpu_ms.value_or(0))};
    std::array<Duration, pipeline_frame_count> recent_work_times{};
    std::size_t index = 0;
    for_each_presented_frame(stream, [&](Duration interval, const CostCells& cells) {
        const double interval_ms = pacing::to_ms(interval);
        if (!has_cpu) logged.cpu_time = interval;
        if (has_cpu && !std::isnan(cells.cpu_ms)) logged.cpu_time = pacing::from_ms(cells.cpu_ms);
        // A present call that does not block is CPU work, which PresentMon's CPU time omits.
        if (is_present_nonblocking && cells.cpu_ms > limiting_stage_fraction * interval_ms)
            logged.cpu_time = std::max(logged.cpu_time, interval);
        if (is_gpu_implied) logged.gpu_time = interval;
        if (summary.gpu_ms && !std::isnan(cells.gpu_ms))
            logged.gpu_time = pacing::from_ms(cells.gpu_ms);
        recent_work_times[index++ % pipeline_frame_count] = logged.cpu_time + logged.gpu_time;

        FrameCost cost = logged;
        Duration unexplained_time{};
        if (must_explain_intervals && pacing::to_ms(std::ranges::max(recent_work_times)) <
                                          limiting_stage_fraction * interval_ms) {
            unexplained_time = interval - std::exchange(cost.cpu_time, interval);
        } else if (has_gpu_wait && limiting_stage_fraction * pacing::to_ms(cost.cpu_time) <
                                       pacing::to_ms(cost.gpu_time)) {
            // The real cost is between 0 and the logged time. The midpoint has the least error.
            cost.cpu_time /= 2;
        }
        visit(cost, unexplained_time);
    });
}

void measure_unexplained_time(const Stream& stream, CostSummary& summary) {
    if (!summary.cpu_ms) return;
    ColumnMean unexplained;
    for_each_frame_cost(stream, summary, [&](const FrameCost&, Duration time) {
        if (time > Duration{}) unexplained.add(pacing::to_ms(time));
    });
    if (unexplained.count == 0) return;
    summary.unexplained_ms = unexplained.sum_ms / static_cast<double>(unexplained.count);
    summary.unexplained_fraction =
        static_cast<double>(unexplained.count) / static_cast<double>(stream.frame_count);
    if (summary.unexplained_fraction > 0.5) summary.bottleneck.reset();
}

}  // namespace

const char* get_cost_source_name(CostSource source) noexcept {
    constexpr std::array names{"frame_time", "work_time", "cpu", "gpu", "cpu_and_gpu"};
    return names[std::to_underlying(source)];
}

const char* describe_cost_source(CostSource source) noexcept {
    constexpr std::array descriptions{"its frame times", "its combined CPU and GPU times",
                                      "its CPU times and frame times",
                                      "its GPU times and frame times", "its CPU and GPU times"};
    return descriptions[std::to_underlying(source)];
}

std::string CostSummary::describe_rate_limit() const {
    if (!rate_limit) return {};
    return fmt::format(
        "The log was capped or vsynced at {:.4g} fps in {:.0f}% of its frames, {}", rate_limit->fps,
        100 * rate_limit->frame_fraction,
        are_costs_hidden
            ? "so it does not show what they cost. Record it again with vsync and every frame "
              "rate cap off, or log cpu_ms and gpu_ms without the waits."
            : "but it records their cost without the wait.");
}

std::string CostSummary::describe_bottleneck() const {
    if (!bottleneck) return {};
    return fmt::format("{}{}", is_bottleneck_inferred() ? "probably " : "",
                       measure::get_bottleneck_label(*bottleneck));
}

std::vector<std::string> CostSummary::describe_assumptions() const {
    std::vector<std::string> sentences;
    for (const auto& [stage, ms] :
         {std::pair{"CPU", impossible_cpu_ms}, {"GPU", impossible_gpu_ms}}) {
        if (ms)
            sentences.push_back(fmt::format(
                "The {} times average {:.4g} ms, which is impossible in frames of {:.4g} ms, so "
                "they were ignored. Check their unit, and that they are not a sum over threads.",
                stage, *ms, frame_ms));
    }
    if (unexplained_fraction > 0)
        sentences.push_back(fmt::format(
            "In {:.3g}% of the frames, the logged costs do not explain the frame time, so {:.3g} "
            "ms "
            "on average is added to their CPU cost. If that time is a limiter's wait, record again "
            "without the limiter.",
            100 * unexplained_fraction, unexplained_ms));
    if (is_cpu_time_upper_bound)
        sentences.push_back(fmt::format(
            "The CPU times may include the wait for the GPU, so they are only upper bounds. {}",
            is_gpu_saturated(*this)
                ? fmt::format("Half of each is taken as the cost, so a modelled input latency may "
                              "be off by {:.1f} ms.",
                              cpu_ms.value_or(0) / 2)
                : "A modelled input latency may be too high."));
    if (is_bottleneck_inferred())
        sentences.emplace_back(
            "The log has no GPU times, so the CPU's idle time is taken as a wait for the GPU. A "
            "limiter that was not detected would look the same.");
    if (is_vsync_requested && !rate_limit)
        sentences.emplace_back(
            "The game requested vsync (SyncInterval) but was not steady at a refresh rate, so the "
            "log is taken as uncapped.");
    return sentences;
}

CostSummary summarize_costs(const Stream& stream) {
    ColumnMean frame;
    ColumnMean cpu;
    ColumnMean gpu;
    for_each_presented_frame(stream, [&](Duration interval, const CostCells& cells) {
        frame.add(pacing::to_ms(interval));
        cpu.add(cells.cpu_ms);
        gpu.add(cells.gpu_ms);
    });
    CostSummary summary{.cpu_ms = cpu.get_ms(frame.count), .gpu_ms = gpu.get_ms(frame.count)};
    const double frame_ms = summary.frame_ms = frame.get_ms(frame.count).value_or(1);
    const bool is_pacefire = stream.cpu_totals.has_value();
    if (!is_pacefire && summary.cpu_ms > max_stage_fraction * frame_ms)
        summary.impossible_cpu_ms.swap(summary.cpu_ms);
    if (!is_pacefire && summary.gpu_ms > max_stage_fraction * frame_ms)
        summary.impossible_gpu_ms.swap(summary.gpu_ms);
    const double cpu_fraction = summary.cpu_ms.value_or(0) / frame_ms;
    const double gpu_fraction = summary.gpu_ms.value_or(0) / frame_ms;

    if (summary.cpu_ms && stream.cpu_totals && stream.cpu_totals->cpu_time_includes_gpu) {
        summary.source = CostSource::work_time;
        summary.cpu_ms.reset();
    } else if (summary.cpu_ms) {
        summary.source = summary.gpu_ms ? CostSource::cpu_and_gpu : CostSource::cpu;
    } else if (summary.gpu_ms) {
        summary.source = CostSource::gpu;
    }

    summary.is_vsync_requested = 2 * stream.vsync_row_count > stream.intervals.size();
    summary.rate_limit = get_recorded_limit(stream);
    if (!summary.rate_limit &&
        std::max(gpu_fraction, stream.cpu_may_include_waits ? 0 : cpu_fraction) <
            saturated_stage_fraction)
        summary.rate_limit = detect_rate_limit(stream.intervals, summary.is_vsync_requested);
    const bool has_both_costs =
        summary.source == CostSource::cpu_and_gpu &&
        (!stream.cpu_may_include_waits || cpu_fraction <= limiting_stage_fraction);
    // A pacefire capture has no GPU time if the GPU was neither timed nor modelled.
    const bool has_recorded_costs = is_pacefire && summary.source != CostSource::frame_time;
    summary.are_costs_hidden = summary.rate_limit && !has_both_costs && !has_recorded_costs;
    if (!is_pacefire || summary.source == CostSource::cpu_and_gpu)
        summary.bottleneck = find_slower_stage(summary, stream, cpu_fraction, gpu_fraction);
    summary.is_cpu_time_upper_bound = stream.cpu_may_include_waits &&
                                      summary.bottleneck == Bottleneck::gpu &&
                                      cpu_fraction > limiting_stage_fraction;
    measure_unexplained_time(stream, summary);
    return summary;
}

std::vector<FrameCost> extract_frame_costs(const Stream& stream, const CostSummary& summary) {
    std::vector<FrameCost> costs;
    costs.reserve(stream.frame_count);
    for_each_frame_cost(stream, summary,
                        [&](const FrameCost& cost, Duration) { costs.push_back(cost); });
    return costs;
}

}  // namespace capture
