// The numbers that the lab reports. The panel, lessons, tables and JSON share their descriptors.
#pragma once

#include "base/text.hpp"
#include "measure/statistics.hpp"

namespace measure {

// Each is named as its JSON key, and they are in the order of the descriptors.
enum class MetricId : std::uint8_t {
    frames,
    duration_s,
    target_fps,
    target_ms,
    avg_fps,
    mean_ms,
    min_ms,
    p50_ms,
    p99_ms,
    max_ms,
    low1_fps,
    low01_fps,
    stutters,
    error_p50_us,
    error_p95_us,
    error_p99_us,
    error_max_us,
    within_10us_percent,
    start_error_p95_us,
    missed,
    wait_cpu_us,
    wait_cpu_percent,
    swap_cpu_percent,
    busy_percent,
    work_ms,
    cpu_ms,
    gpu_ms,
    input_age_ms,
    speed_percent,
    longest_step_ms,
    pictures_per_s,
    refreshes_per_frame,
    shown_fps,
    shown_max_ms,
    dropped,
    held,
    latency_ms,
    animation_error_ms,
    frames_shown,
    race_s,
    wall_passes,
};
inline constexpr std::size_t metric_count = std::to_underlying(MetricId::wall_passes) + 1;

// Empty, and printed as "n/a", if the frames do not determine it.
using Metric = std::optional<double>;

struct MetricInputs {
    const Statistics& statistics;
    IntervalType interval_type = IntervalType::swaps;
    Metric monitor_hz;
    Metric drawn_frame_count;  // Of a live lane's frames, by the window.
    Metric race_s;
    Metric wall_pass_count;
};

struct MetricDescriptor {
    MetricId id;
    const char* key;
    const char* label;
    const char* unit;
    int decimal_count;
    bool (*is_available)(const MetricInputs&);
    Metric (*compute)(const MetricInputs&);
    const char* help;

    // If so, it is printed with its DisplaySource.
    bool uses_display_times() const noexcept {
        return id >= MetricId::shown_fps && id <= MetricId::animation_error_ms;
    }
};

// A value for each metric.
class MetricSet {
public:
    MetricSet() = default;
    explicit MetricSet(const MetricInputs& inputs) noexcept;

    Metric& operator[](MetricId id) noexcept { return values_[std::to_underlying(id)]; }
    const Metric& operator[](MetricId id) const noexcept { return values_[std::to_underlying(id)]; }
    DisplaySource get_display_source() const noexcept { return display_source_; }
    // Empty if it is not known.
    std::optional<bool> is_variable_refresh() const noexcept { return is_variable_refresh_; }

private:
    std::array<Metric, metric_count> values_;
    DisplaySource display_source_ = DisplaySource::none;
    std::optional<bool> is_variable_refresh_;
};

std::span<const MetricDescriptor> get_metric_descriptors() noexcept;
const MetricDescriptor& get_metric(MetricId id) noexcept;
// For keys in user input.
std::optional<MetricId> find_metric(std::string_view key) noexcept;
// Such as "16.667 ms" or "n/a". Values from 1000 µs are printed in ms.
base::Text format_metric(MetricId id, const MetricSet& metrics) noexcept;

}  // namespace measure
