#include "measure/recent_rates.hpp"

#include "pacing/refresh_math.hpp"

namespace measure {
namespace {

using namespace std::chrono_literals;

// Slightly below round numbers, so that a frame that is due exactly then ends the reading.
constexpr Duration reading_duration = 990ms;
constexpr Duration first_reading_duration = 290ms;
// A swap that does not block takes less of the frame time than this.
constexpr double min_blocking_swap_fraction = 0.2;
constexpr double min_capped_wait_fraction = 0.02;
constexpr double majority = 0.5;
// A stage that is busy for more of the time than this sets the frame rate.
constexpr double saturated_fraction = 0.9;
// A software rasteriser's vertex work counts as both CPU and GPU time. So a saturated GPU is the
// bottleneck unless the CPU's fraction exceeds its own by more than this.
constexpr double max_saturated_gpu_deficit = 0.08;

}  // namespace

// A single change starts a new reading. Continuous changes would never let one finish, so then the
// reading spans them.
void RecentRatesMeter::notify_setting_changed() noexcept {
    if (has_changed_ || (rates_ && rates_->spans_a_change)) {
        totals_.spans_a_change = true;
    } else {
        totals_ = {};
    }
    has_changed_ = true;
}

void RecentRatesMeter::add(const FrameRecord& frame) noexcept {
    if (frame.validity == FrameValidity::discarded || !(frame.is_valid() || totals_.spans_a_change))
        return;
    ++totals_.frame_count;
    totals_.missed_count += frame.missed_deadline ? 1 : 0;
    totals_.locked_count += frame.is_locked ? 1 : 0;
    totals_.elapsed_time += frame.get_swap_interval();
    totals_.wait_time += frame.sleep_time + frame.spin_time;
    totals_.swap_time += frame.get_swap_time() + frame.back_buffer_wait_time;
    totals_.cpu_time += frame.get_cpu_time();
    totals_.gpu_time += frame.get_gpu_time().value_or(0ns);
    if (totals_.elapsed_time < (is_current() ? reading_duration : first_reading_duration)) return;

    const double seconds = pacing::to_seconds(totals_.elapsed_time);
    const double frame_count = totals_.frame_count;
    rates_ = {.fps = frame_count / seconds,
              .wait_fraction = pacing::to_seconds(totals_.wait_time) / seconds,
              .swap_fraction = pacing::to_seconds(totals_.swap_time) / seconds,
              .cpu_fraction = pacing::to_seconds(totals_.cpu_time) / seconds,
              .gpu_fraction = pacing::to_seconds(totals_.gpu_time) / seconds,
              .missed_fraction = totals_.missed_count / frame_count,
              .locked_fraction = totals_.locked_count / frame_count,
              .spans_a_change = totals_.spans_a_change};
    totals_ = {};
    has_changed_ = false;
}

Bottleneck find_bottleneck(const RecentRates& rates, VsyncState vsync_state, double refresh_hz,
                           std::optional<double> target_fps) noexcept {
    const double gpu_bias = rates.gpu_fraction > saturated_fraction ? max_saturated_gpu_deficit : 0;
    const Bottleneck slower_stage =
        rates.gpu_fraction + gpu_bias > rates.cpu_fraction ? Bottleneck::gpu : Bottleneck::cpu;
    const bool has_vsync =
        vsync_state == VsyncState::active || vsync_state == VsyncState::simulated;
    const auto reaches = [&](double fps) {
        return rates.fps >= fps * (1 - pacing::video_mode_tolerance);
    };
    const bool reaches_refresh_rate = has_vsync && reaches(refresh_hz);
    // The limiter also waits while it paces a saturated GPU, so waiting does not prove a cap.
    if (std::max(rates.cpu_fraction, rates.gpu_fraction) > saturated_fraction &&
        !reaches_refresh_rate && !(target_fps && reaches(*target_fps)))
        return slower_stage;
    // It also waits while the stages take turns, if together they fill the frame time.
    const bool is_too_slow_for_target =
        target_fps && !reaches(*target_fps) && !reaches_refresh_rate &&
        rates.cpu_fraction + rates.gpu_fraction > saturated_fraction;
    if (rates.missed_fraction < majority) {
        if (rates.locked_fraction > majority) return Bottleneck::display_lock;
        if (rates.wait_fraction >= min_capped_wait_fraction && !is_too_slow_for_target)
            return Bottleneck::cap;
    }
    const bool is_blocked = has_vsync && rates.swap_fraction >= min_blocking_swap_fraction;
    return is_blocked || reaches_refresh_rate ? Bottleneck::vsync : slower_stage;
}

const char* get_bottleneck_label(Bottleneck bottleneck) noexcept {
    constexpr std::array labels{"limited by the cap", "locked to the display", "limited by vsync",
                                "CPU-bound", "GPU-bound"};
    return labels[std::to_underlying(bottleneck)];
}

const char* get_bottleneck_name(Bottleneck bottleneck) noexcept {
    constexpr std::array names{"cap", "lock", "vsync", "cpu", "gpu"};
    return names[std::to_underlying(bottleneck)];
}

const char* get_held_by_value(Bottleneck bottleneck) noexcept {
    constexpr std::array values{"the limiter", "the display lock", "vsync", "the work", "the work"};
    return values[std::to_underlying(bottleneck)];
}

}  // namespace measure
