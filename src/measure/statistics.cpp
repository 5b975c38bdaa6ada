#include "measure/statistics.hpp"

#include <cmath>

namespace measure {
namespace {

using namespace std::chrono_literals;

constexpr Duration assumed_max_refresh_period = 1'000'000'000ns / assumed_min_refresh_hz;

Duration get_repeat_threshold(std::optional<double> target_fps,
                              const DisplayModel& display) noexcept {
    if (display.is_variable()) return pacing::from_seconds(1 / display.min_refresh_hz);
    if (!display.has_fixed_refresh()) return Duration::max();
    // A target within 0.01 of an integer number of refreshes is treated as that number.
    const double refresh_count =
        target_fps ? std::max(std::floor(display.refresh_hz / *target_fps + 0.01), 1.0) : 1;
    return pacing::from_seconds((refresh_count + 0.5) / display.refresh_hz);
}

}  // namespace

void Statistics::set_target(std::optional<double> target_fps) noexcept {
    target_fps_ = target_fps;
    target_period_ = target_fps ? pacing::from_seconds(1 / *target_fps) : 0ns;
    repeat_threshold_ = get_repeat_threshold(target_fps, display_);
}

void Statistics::reset(std::optional<double> target_fps, const DisplayModel& display) noexcept {
    display_ = display;
    set_target(target_fps);
    for (IntervalStatistics& statistics : by_type_) {
        statistics.intervals.clear();
        statistics.errors.clear();
        statistics.stutters = {};
    }
    cpu_totals_ = {};
    display_totals_ = {};
    series_.clear();
}

void Statistics::add_interval(IntervalType type, Duration interval) noexcept {
    IntervalStatistics& statistics = by_type_[std::to_underlying(type)];
    statistics.intervals.add(interval);
    statistics.stutters.add(interval);
    if (target_fps_) statistics.errors.add(std::chrono::abs(interval - target_period_));
}

void Statistics::add_final_display_interval(Duration start_offset, Duration interval) noexcept {
    add_interval(IntervalType::displayed, interval);
    series_.add_final_display_interval(start_offset, interval);
}

void Statistics::CpuTotals::add(const FrameRecord& frame) noexcept {
    ++frame_count;
    missed_count += frame.missed_deadline ? 1 : 0;
    new_image_count += frame.step > 0ns ? 1 : 0;
    cpu_time.add(frame.get_cpu_time());
    cpu_time_includes_gpu = frame.cpu_time_includes_gpu;
    gpu_time.add(frame.get_gpu_time());
    work_time.add(frame.get_work_time());
    wait_cpu_time.add(frame.wait_cpu_time);
    driver_cpu_time.add(frame.driver_cpu_time);
    input_to_present.add(frame.get_input_to_present());
    simulated_time += frame.step;
    max_step = std::max(max_step, frame.step);
}

void Statistics::CpuTotals::merge(const CpuTotals& other) noexcept {
    frame_count += other.frame_count;
    missed_count += other.missed_count;
    new_image_count += other.new_image_count;
    for (Mean CpuTotals::* mean :
         {&CpuTotals::cpu_time, &CpuTotals::gpu_time, &CpuTotals::work_time,
          &CpuTotals::wait_cpu_time, &CpuTotals::driver_cpu_time, &CpuTotals::input_to_present})
        (this->*mean).merge(other.*mean);
    simulated_time += other.simulated_time;
    max_step = std::max(max_step, other.max_step);
    cpu_time_includes_gpu = cpu_time_includes_gpu || other.cpu_time_includes_gpu;
}

void Statistics::add_display_times(const FrameRecord& frame) noexcept {
    DisplayTotals& totals = display_totals_;
    totals.source = frame.display_source;
    if (frame.display_time) totals.is_variable_refresh = frame.is_variable_refresh;
    ++(frame.display_time ? totals.displayed_count : totals.dropped_count);
    const bool has_unknown_range =
        frame.is_variable_refresh.value_or(false) && !display_.is_variable();
    const Duration threshold = has_unknown_range ? assumed_max_refresh_period : repeat_threshold_;
    totals.repeated_count += frame.get_interval(IntervalType::displayed) > threshold ? 1 : 0;
    totals.input_latency.add(frame.get_input_latency());
    if (frame.animation_error)
        totals.absolute_animation_error.add(std::chrono::abs(*frame.animation_error));
}

void Statistics::add(const FrameRecord& frame) noexcept {
    if (!frame.is_valid()) return;
    // With an automatic rate, each frame is compared with the target that it had.
    if (target_fps_ && frame.varying_target_fps > 0 && frame.varying_target_fps != target_fps_)
        set_target(frame.varying_target_fps);
    for (const IntervalType type : interval_types) {
        if (const auto interval = frame.get_interval(type)) add_interval(type, *interval);
    }
    series_.add(frame);
    if (frame.has_cpu_times) cpu_totals_.add(frame);
    if (!frame.is_pending()) add_display_times(frame);
}

}  // namespace measure
