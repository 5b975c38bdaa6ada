// The loop's behaviour over the last second, and what limits its frame rate.
#pragma once

#include "measure/display_backend.hpp"

namespace measure {

struct RecentRates {
    double fps = 0;
    // Of the elapsed time.
    double wait_fraction = 0;
    double swap_fraction = 0;  // With any wait for a back buffer.
    double cpu_fraction = 0;
    double gpu_fraction = 0;
    // Of the frames.
    double missed_fraction = 0;
    double locked_fraction = 0;
    bool spans_a_change = false;  // A setting changed during these frames, as in a slider drag.
};

// Takes a reading once a second, and sooner after a change. The last reading stays until then.
class RecentRatesMeter {
public:
    void add(const FrameRecord& frame) noexcept;
    void notify_setting_changed() noexcept;
    const std::optional<RecentRates>& get_rates() const noexcept { return rates_; }
    // Whether the reading covers only the current settings.
    bool is_current() const noexcept { return rates_ && !has_changed_ && !rates_->spans_a_change; }

private:
    struct Totals {
        int frame_count = 0;
        int missed_count = 0;
        int locked_count = 0;
        Duration elapsed_time{};
        Duration wait_time{};
        Duration swap_time{};
        Duration cpu_time{};
        Duration gpu_time{};
        bool spans_a_change = false;
    };

    Totals totals_;
    std::optional<RecentRates> rates_;
    bool has_changed_ = false;  // Since the last reading.
};

enum class Bottleneck : std::uint8_t { cap, display_lock, vsync, cpu, gpu };

Bottleneck find_bottleneck(const RecentRates& rates, VsyncState vsync_state, double refresh_hz,
                           std::optional<double> target_fps) noexcept;
// Such as "limited by the cap".
const char* get_bottleneck_label(Bottleneck bottleneck) noexcept;
// The values of the summary's `bottleneck` and `held_by` keys, such as "cap" and "the limiter".
const char* get_bottleneck_name(Bottleneck bottleneck) noexcept;
const char* get_held_by_value(Bottleneck bottleneck) noexcept;

}  // namespace measure
