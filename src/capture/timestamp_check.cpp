#include "capture/timestamp_check.hpp"

#include <array>

#include "capture/sampling.hpp"

namespace capture {
namespace {

// ns, µs, ms and s.
constexpr std::array time_units_ms{1e-6, 1e-3, 1.0, 1e3};
// Windows' performance counter, which ticks at 10 MHz on x86, and at 19.2 or 24 MHz on Arm.
constexpr std::array counter_units_ms{1 / 10e3, 1 / 19.2e3, 1 / 24e3};
// A tool reads its clock and its frame time at slightly different times.
constexpr double agreement_tolerance = 0.1;
// A timestamp that is merely late or early is compensated within this many rows.
constexpr std::size_t max_transient_row_count = 3;
constexpr double min_false_spike_ms = 4;

bool is_in_agreement(double elapsed_ms, double frames_ms) {
    return std::abs(elapsed_ms - frames_ms) <= agreement_tolerance * elapsed_ms;
}

// Pairs each timestamp step with the frame time that it should equal. Step 0 has no pair.
class StepPairs {
public:
    StepPairs(Stream& stream, const std::deque<float>& steps) : stream_{stream}, steps_{steps} {
        if (steps.size() == stream.intervals.size()) return;
        for (std::size_t row = 0; row < stream.display_cells.size(); ++row) {
            if (!stream.display_cells[row].is_generated) presented_rows_.push_back(row);
        }
    }

    // Chooses the unit, and whether a timestamp starts or ends its frame, by the best agreement.
    void fit(std::optional<double> declared_unit_ms) {
        const std::vector<std::size_t> sample = make_sample_indices(size());
        const auto count_agreeing = [&](double unit_ms, bool is_start) {
            unit_ms_ = unit_ms;
            is_start_ = is_start;
            return std::ranges::count_if(sample, [&](std::size_t index) {
                return index > 0 && is_in_agreement(get_step_ms(index), get_frame_ms(index));
            });
        };
        const auto has_majority = [&](double unit_ms) {
            return 2 * std::max(count_agreeing(unit_ms, false), count_agreeing(unit_ms, true)) >=
                   std::ssize(sample);
        };
        std::vector<double> units{declared_unit_ms ? *declared_unit_ms : infer_unit_ms()};
        units.append_range(time_units_ms);
        units.append_range(counter_units_ms);
        const auto match = std::ranges::find_if(units, has_majority);
        const double unit_ms = match != units.end() ? *match : units.front();
        const auto end_count = count_agreeing(unit_ms, false);
        is_start_ = count_agreeing(unit_ms, true) > end_count;
    }

    std::size_t size() const { return steps_.size(); }
    double get_step_ms(std::size_t index) const { return steps_[index] * unit_ms_; }
    double get_frame_ms(std::size_t index) const {
        return pacing::to_ms(stream_.intervals[get_frame_row(index)]);
    }
    double get_residual_ms(std::size_t index) const {
        return get_step_ms(index) - get_frame_ms(index);
    }
    // The row that follows the step, and the row whose frame time is paired with it.
    std::size_t get_row(std::size_t index) const {
        return presented_rows_.empty() ? index : presented_rows_[index];
    }
    std::size_t get_frame_row(std::size_t index) const {
        return get_row(is_start_ ? index - 1 : index);
    }

private:
    // The smallest unit in which the timestamps span at least half of the frames' duration.
    double infer_unit_ms() const {
        double span = 0;
        double frames_ms = 0;
        for (std::size_t index = 1; index < size(); ++index) {
            if (!(steps_[index] >= 0)) continue;
            span += steps_[index];
            frames_ms += get_frame_ms(index);
        }
        for (const double unit_ms : time_units_ms) {
            if (2 * span * unit_ms >= frames_ms) return unit_ms;
        }
        return time_units_ms.back();
    }

    Stream& stream_;
    const std::deque<float>& steps_;
    std::vector<std::size_t> presented_rows_;  // Empty unless there are generated frames.
    double unit_ms_ = 1;
    bool is_start_ = false;
};

// A negative or huge step is a new clock, as where two logs were concatenated.
bool is_continuous(double step_ms) { return step_ms >= 0 && step_ms <= max_interval_ms; }

struct StepTotals {
    std::int64_t count = 0;
    std::int64_t discontinuous_count = 0;
    std::int64_t repeated_count = 0;
    std::int64_t disagreeing_count = 0;
    double span_ms = 0;
    double frames_ms = 0;
    double max_step_ms = 0;
};

StepTotals sum_steps(const StepPairs& pairs) {
    StepTotals totals;
    for (std::size_t index = 1; index < pairs.size(); ++index) {
        const double step_ms = pairs.get_step_ms(index);
        if (!is_continuous(step_ms)) {
            totals.discontinuous_count += std::isnan(step_ms) ? 0 : 1;
            continue;
        }
        const double frame_ms = pairs.get_frame_ms(index);
        ++totals.count;
        totals.repeated_count += step_ms == 0 ? 1 : 0;
        totals.disagreeing_count += is_in_agreement(step_ms, frame_ms) ? 0 : 1;
        totals.span_ms += step_ms;
        totals.frames_ms += frame_ms;
        totals.max_step_ms = std::max(totals.max_step_ms, step_ms);
    }
    return totals;
}

// A sampler that takes the frame in progress favours long frames, and then the mean of the rates
// is the true rate. If it takes a frame regardless of its length, the rate of the mean is.
SampledLogSummary summarize_samples(const Stream& stream, const StepTotals& totals) {
    double sum_ms = 0;
    double sum_fps = 0;
    double count = 0;
    for (const Duration interval : stream.intervals) {
        if (interval.count() == 0) continue;
        sum_ms += pacing::to_ms(interval);
        sum_fps += 1 / pacing::to_seconds(interval);
        ++count;
    }
    const auto row_count = std::ssize(stream.intervals);
    const double period_s = totals.span_ms / 1000 / static_cast<double>(totals.count);
    return {row_count, period_s * static_cast<double>(row_count), 1000 * count / sum_ms,
            sum_fps / count};
}

// A residual is significant if it exceeds half a frame and the timestamps' own noise. Missing rows
// give only positive residuals, so the negative ones measure that noise.
double estimate_tolerance_ms(const StepPairs& pairs) {
    const auto sample_pairs = [&](auto get_value) {
        return take_sorted_sample(pairs.size() - 1,
                                  [&](std::size_t index) { return (pairs.*get_value)(index + 1); });
    };
    const std::vector<double> residuals_ms = sample_pairs(&StepPairs::get_residual_ms);
    if (residuals_ms.size() < 2) return max_interval_ms;
    const double noise_ms = -std::max(residuals_ms[1], get_quantile(residuals_ms, 0.1));
    return std::max(get_quantile(sample_pairs(&StepPairs::get_frame_ms), 0.5) / 2, 3 * noise_ms);
}

// Returns how many rows after `index` compensate for its residual, or 0 if it persists.
std::size_t count_compensating_rows(const StepPairs& pairs, std::size_t index,
                                    double tolerance_ms) {
    double drift_ms = pairs.get_residual_ms(index);
    for (std::size_t count = 1; count <= max_transient_row_count && index + count < pairs.size();
         ++count) {
        drift_ms += pairs.get_residual_ms(index + count);
        if (std::abs(drift_ms) <= tolerance_ms) return count;
    }
    return 0;
}

void correct_false_spike(Stream& stream, std::size_t row, double step_ms) {
    TimestampFindings& findings = stream.timestamps;
    if (findings.corrected_count++ == 0)
        findings.first_correction = {row + 1, pacing::to_ms(stream.intervals[row]), step_ms};
    stream.intervals[row] = pacing::from_ms(step_ms);
    if (!stream.cost_cells.empty() && stream.cost_cells[row].cpu_ms > step_ms)
        stream.cost_cells[row].cpu_ms = DisplayCells::unknown;
}

void record_gap(Stream& stream, std::size_t row, double gap_ms) {
    TimestampFindings& findings = stream.timestamps;
    if (pacing::to_ms(findings.gap_duration) > max_duration_ms) return;
    stream.gaps.resize(stream.intervals.size());
    stream.gaps[row] = pacing::from_ms(gap_ms);
    findings.gap_duration += stream.gaps[row];
    ++findings.gap_count;
}

void reconcile_rows(Stream& stream, const StepPairs& pairs) {
    const double tolerance_ms = estimate_tolerance_ms(pairs);
    for (std::size_t index = 1; index < pairs.size(); ++index) {
        const double residual_ms = pairs.get_residual_ms(index);
        if (!(std::abs(residual_ms) > tolerance_ms)) continue;
        if (const std::size_t count = count_compensating_rows(pairs, index, tolerance_ms)) {
            index += count;
            continue;
        }
        const double step_ms = pairs.get_step_ms(index);
        if (!is_continuous(step_ms) || step_ms == 0) continue;
        if (residual_ms > 0) {
            record_gap(stream, pairs.get_row(index), residual_ms);
        } else if (-residual_ms > std::max(step_ms, min_false_spike_ms)) {
            correct_false_spike(stream, pairs.get_frame_row(index), step_ms);
        }
    }
}

}  // namespace

std::optional<SampledLogSummary> check_timestamps(Stream& stream, const std::deque<float>& steps,
                                                  const TimestampColumn& column) {
    StepPairs pairs{stream, steps};
    pairs.fit(column.unit_ms);
    const StepTotals totals = sum_steps(pairs);
    // A column that often decreases, or never increases, does not hold timestamps.
    if (totals.count < 2 || totals.span_ms == 0 || totals.frames_ms == 0 ||
        totals.discontinuous_count > 1 + totals.count / 10)
        return {};

    // Timestamps that are coarser than the rows verify only the total, to within one step.
    const bool is_coarse = totals.repeated_count > 1 + totals.count / 20;
    const double excess_ms =
        std::abs(totals.span_ms - totals.frames_ms) - (is_coarse ? totals.max_step_ms : 0);
    const bool do_most_rows_disagree = 2 * totals.disagreeing_count >= totals.count &&
                                       excess_ms > agreement_tolerance * totals.span_ms;
    // A sampler may be faster than the game, but not by a factor of 100.
    if (do_most_rows_disagree && column.may_be_sampled && 100 * totals.span_ms > totals.frames_ms)
        return summarize_samples(stream, totals);
    if (do_most_rows_disagree && (is_coarse || totals.span_ms < totals.frames_ms)) {
        stream.timestamps.contradicting_span_s = totals.span_ms / 1000;
    } else if (!is_coarse) {
        reconcile_rows(stream, pairs);
        stream.timestamps.is_checked = true;
    }
    return {};
}

}  // namespace capture
