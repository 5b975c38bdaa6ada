#pragma once

#include "measure/downsampled_series.hpp"
#include "measure/simulated_display.hpp"
#include "measure/stutter_counter.hpp"
#include "pacing/distribution.hpp"

namespace measure {

using pacing::Distribution;

// The mean of a duration that only some frames have.
struct Mean {
    Duration sum{};
    std::int64_t count = 0;

    void add(std::optional<Duration> value) noexcept {
        sum += value.value_or(Duration{});
        count += value ? 1 : 0;
    }
    void merge(const Mean& other) noexcept {
        sum += other.sum;
        count += other.count;
    }
    std::optional<double> get_ms() const noexcept {
        if (count == 0) return {};
        return pacing::to_ms(sum) / static_cast<double>(count);
    }
};

// Totals over the valid frames of one segment, in which no timing setting changes.
class Statistics {
public:
    // Of the frames that have CPU times.
    struct CpuTotals {
        std::int64_t frame_count = 0;
        std::int64_t missed_count = 0;
        std::int64_t new_image_count = 0;
        Mean cpu_time;
        Mean gpu_time;
        Mean work_time;
        Mean wait_cpu_time;
        Mean driver_cpu_time;
        Mean input_to_present;
        Duration simulated_time{};
        Duration max_step{};
        bool cpu_time_includes_gpu = false;

        void add(const FrameRecord& frame) noexcept;
        void merge(const CpuTotals& other) noexcept;
    };

    // Of the frames that are not pending.
    struct DisplayTotals {
        DisplaySource source = DisplaySource::none;
        std::optional<bool> is_variable_refresh;  // Of the newest frame.
        std::int64_t displayed_count = 0;
        std::int64_t dropped_count = 0;
        std::int64_t repeated_count = 0;
        Mean input_latency;
        Mean absolute_animation_error;
    };

    // `display` describes the source of the display times.
    void reset(std::optional<double> target_fps, const DisplayModel& display = {0}) noexcept;
    // Ignores a frame that is not valid.
    void add(const FrameRecord& frame) noexcept;
    // For a log whose CPU times were summed as it was read.
    void set_cpu_totals(const CpuTotals& totals) noexcept { cpu_totals_ = totals; }
    // Advances the series over time for which a log has no rows.
    void add_gap(Duration gap) noexcept { series_.add_gap(gap); }
    // Adds how long the last displayed frame lasted, which no later frame's record can give.
    void add_final_display_interval(Duration start_offset, Duration interval) noexcept;

    std::optional<double> get_target_fps() const noexcept { return target_fps_; }
    const DisplayModel& get_display() const noexcept { return display_; }
    const CpuTotals& get_cpu_totals() const noexcept { return cpu_totals_; }
    const DisplayTotals& get_display_totals() const noexcept { return display_totals_; }
    const Distribution& get_intervals(IntervalType type) const noexcept {
        return by_type_[std::to_underlying(type)].intervals;
    }
    // The absolute differences between the intervals and the target period.
    const Distribution& get_errors(IntervalType type) const noexcept {
        return by_type_[std::to_underlying(type)].errors;
    }
    std::int64_t get_stutter_count(IntervalType type) const noexcept {
        return by_type_[std::to_underlying(type)].stutters.get_count();
    }
    std::int64_t get_frame_count() const noexcept {
        return get_intervals(IntervalType::swaps).count();
    }
    const DownsampledSeries& get_series() const noexcept { return series_; }

private:
    struct IntervalStatistics {
        Distribution intervals{13, 7};  // Bins are 1 µs wide at 60 fps.
        Distribution errors{9, 0};
        StutterCounter stutters;
    };

    void set_target(std::optional<double> target_fps) noexcept;
    void add_interval(IntervalType type, Duration interval) noexcept;
    void add_display_times(const FrameRecord& frame) noexcept;

    std::optional<double> target_fps_;
    Duration target_period_{};
    DisplayModel display_{0};
    Duration repeat_threshold_{};  // A longer display interval counts as a repeated frame.
    std::array<IntervalStatistics, interval_types.size()> by_type_;
    CpuTotals cpu_totals_;
    DisplayTotals display_totals_;
    DownsampledSeries series_;
};

}  // namespace measure
