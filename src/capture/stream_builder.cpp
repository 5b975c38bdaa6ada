#include "capture/stream_builder.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "capture/row_policy.hpp"

namespace capture {
namespace {

// Marks a displayed frame whose display interval is 0, until validate_display_intervals().
constexpr Duration zero_display_interval{-1};
// How much longer a display interval may be than the presents and the present delay imply.
constexpr double display_interval_tolerance_ms = 250;

float add_known(float sum, float value) { return std::isnan(value) ? sum : sum + value; }

}  // namespace

void StreamBuilder::add_frame(double interval_ms, double timestamp, bool is_generated) {
    if (std::isnan(interval_ms) || interval_ms < 0 || interval_ms > max_interval_ms)
        throw RowError{interval_ms > 0 ? fmt::format("frame time of {:.6g} ms exceeds the limit of "
                                                     "1 hour",
                                                     interval_ms)
                                       : "expected a non-negative frame time"};
    if (!std::exchange(has_seen_row_, true) && interval_ms == 0 && !is_generated)
        throw NonFrameRow{"the first frame time is 0, since no frame precedes it"};
    total_ms_ += interval_ms;
    stream_.intervals.push_back(pacing::from_ms(interval_ms));

    generated_count_ += is_generated ? 1 : 0;
    if (layout_.has_display || generated_count_ > 0) {
        if (!layout_.has_display) stream_.display_cells.resize(stream_.intervals.size() - 1);
        stream_.display_cells.push_back({.is_generated = is_generated});
    }
    if (!layout_.timestamps || is_generated) return;
    const double step = timestamp - std::exchange(last_timestamp_, timestamp);
    timestamp_steps_.push_back(std::abs(step) < std::numeric_limits<float>::max()
                                   ? static_cast<float>(step)
                                   : DisplayCells::unknown);
}

void StreamBuilder::add_costs(double cpu_ms, double gpu_ms) {
    stream_.cost_cells.push_back({static_cast<float>(stream_.validate_cell(cpu_ms, 0)),
                                  static_cast<float>(stream_.validate_cell(gpu_ms, 0))});
}

// An interval runs from the start of the previous present call, so it contains that call.
void StreamBuilder::add_costs_from_present(double in_present_ms, double gpu_ms) {
    in_present_ms = stream_.validate_cell(in_present_ms, 0);
    const double previous_ms = std::exchange(last_in_present_ms_, in_present_ms);
    const double cpu_ms = pacing::to_ms(stream_.intervals.back()) -
                          (std::isnan(previous_ms) ? in_present_ms : previous_ms);
    add_costs(cpu_ms < 0 ? 0 : cpu_ms, gpu_ms);
}

DisplayCells& StreamBuilder::add_display(const DisplayRow& row, double min_present_delay_ms) {
    DisplayCells& cells = stream_.display_cells.back();
    cells.is_dropped = row.is_dropped;
    if (row.is_dropped) return cells;
    if (const double ms = stream_.validate_cell(row.interval_ms, 0); !std::isnan(ms))
        cells.interval = ms < 1e-6 ? zero_display_interval : pacing::from_ms(ms);
    cells.present_delay_ms =
        static_cast<float>(stream_.validate_cell(row.present_delay_ms, min_present_delay_ms));
    cells.latency_ms = static_cast<float>(stream_.validate_cell(row.latency_ms, 0));
    cells.animation_error_ms =
        static_cast<float>(stream_.validate_cell(row.animation_error_ms, -max_interval_ms));
    return cells;
}

// A driver's generated frame repeats the interval of the present that it was made from. One that
// is presented by itself, as with XeSS, has its own. The log's duration tells which.
bool StreamBuilder::has_own_generated_intervals() const {
    double generated_ms = 0;
    double duration_ms = 0;
    std::size_t repeated_count = 0;
    const std::deque<Duration>& intervals = stream_.intervals;
    for (std::size_t row = 0; row < intervals.size(); ++row) {
        const DisplayCells& cells = stream_.display_cells[row];
        duration_ms += pacing::to_ms(std::max(cells.interval, {}));
        if (!cells.is_generated) continue;
        generated_ms += pacing::to_ms(intervals[row]);
        const bool is_repeated =
            (row > 0 && intervals[row - 1] == intervals[row]) ||
            (row + 1 < intervals.size() && intervals[row + 1] == intervals[row]);
        repeated_count += is_repeated ? 1 : 0;
    }
    if (duration_ms == 0 && layout_.timestamps) {
        for (const float step : timestamp_steps_)
            duration_ms += step > 0 ? step * layout_.timestamps->unit_ms.value_or(0) : 0;
    }
    return duration_ms > 0 ? duration_ms > total_ms_ - generated_ms / 2
                           : 2 * repeated_count < generated_count_;
}

// Gives generated frames an interval of 0. Time of their own belongs to the game's next frame.
void StreamBuilder::fold_generated_intervals() {
    const bool has_own_intervals = has_own_generated_intervals();
    Duration carried_time{};
    CostCells carried_costs{0, 0};
    for (std::size_t row = 0; row < stream_.intervals.size(); ++row) {
        const bool is_generated = stream_.display_cells[row].is_generated;
        if (is_generated && !has_own_intervals) {
            stream_.intervals[row] = {};
            continue;
        }
        stream_.intervals[row] += std::exchange(carried_time, {});
        if (is_generated) carried_time = std::exchange(stream_.intervals[row], {});
        if (stream_.cost_cells.empty()) continue;
        CostCells& costs = stream_.cost_cells[row];
        costs = {add_known(costs.cpu_ms, carried_costs.cpu_ms),
                 add_known(costs.gpu_ms, carried_costs.gpu_ms)};
        carried_costs = is_generated ? costs : CostCells{0, 0};
    }
}

// How long a frame was displayed is the next displayed frame's interval.
void StreamBuilder::shift_display_intervals() {
    Duration carried{};
    for (DisplayCells& cells : stream_.display_cells) {
        if (!cells.is_dropped) std::swap(carried, cells.interval);
    }
    stream_.final_display_interval = std::max(carried, {});
}

void StreamBuilder::validate_display_intervals() {
    const bool has_intervals =
        std::ranges::any_of(stream_.display_cells,
                            [](const DisplayCells& cells) { return cells.interval > Duration{}; });
    std::optional<Duration> since_displayed;
    std::size_t row = 0;
    for (auto [cells, interval] : std::views::zip(stream_.display_cells, stream_.intervals)) {
        const Duration gap = stream_.get_gap(row++);
        if (since_displayed) *since_displayed += gap + interval;
        // Of two frames that reach the display at the same time, only one is visible.
        const bool is_zero = cells.interval == zero_display_interval;
        if (is_zero && has_intervals && since_displayed)
            cells = {.is_dropped = true, .is_generated = cells.is_generated};
        // Without a present delay, a long interval may be a stalled GPU, unless the log has other
        // false spikes.
        const bool has_delay = !std::isnan(cells.present_delay_ms);
        const bool is_false_spike =
            since_displayed && stream_.timestamps.is_checked &&
            (has_delay || stream_.timestamps.corrected_count > 0) &&
            pacing::to_ms(cells.interval - *since_displayed) >
                display_interval_tolerance_ms + (has_delay ? cells.present_delay_ms : 0);
        if (is_zero || is_false_spike) {
            cells.interval = {};
            ++stream_.invalid_cell_count;
        }
        if (!cells.is_dropped) since_displayed = Duration{};
    }
}

Stream StreamBuilder::finish(std::optional<SampledLogSummary>& samples) {
    stream_.frame_count = stream_.intervals.size() - generated_count_;
    if (generated_count_ > 0) fold_generated_intervals();
    if (!layout_.has_display) remove_display_cells(stream_);
    if (layout_.timestamps) {
        samples = check_timestamps(stream_, timestamp_steps_, *layout_.timestamps);
        timestamp_steps_ = {};
    }
    if (layout_.is_display_interval_own) shift_display_intervals();
    validate_display_intervals();
    return std::move(stream_);
}

void remove_display_cells(Stream& stream) {
    const auto remove_generated = [&]<typename Cell>(std::deque<Cell>& column) {
        std::deque<Cell> presented;
        for (const auto& [cell, display] : std::views::zip(column, stream.display_cells)) {
            if (!display.is_generated) presented.push_back(cell);
        }
        column = std::move(presented);
    };
    if (stream.frame_count != stream.intervals.size()) {
        remove_generated(stream.intervals);
        remove_generated(stream.gaps);
        remove_generated(stream.cpu_cells);
        remove_generated(stream.cost_cells);
        remove_generated(stream.start_intervals_ms);
    }
    stream.display_cells.clear();
    stream.final_display_interval = {};
}

}  // namespace capture
