// What the C APIs of the limiter and of the presenter share.
#pragma once

#include "pacing/frame_report.hpp"
#include "pacing/limiter.hpp"
#include "pacing/pacing.h"

// NOLINTNEXTLINE(readability-identifier-naming): C's name.
struct pacing_limiter {
    pacing::Limiter limiter;
};

namespace pacing {

static_assert(PACING_SOURCE_MEASURED == static_cast<int>(Source::measured));

inline std::int64_t to_c_time(std::optional<Time> time) noexcept {
    return time.value_or(Time{}).time_since_epoch().count();
}

inline pacing_frame_report to_c_report(const FrameReport& report) noexcept {
    const auto to_c_duration = [](std::optional<Duration> duration) {
        return duration ? to_seconds(*duration) : -1;
    };
    return {report.frame,
            to_seconds(report.frame_time),
            to_seconds(report.cpu_time),
            to_c_duration(report.gpu_time),
            to_c_duration(report.latency),
            report.repeat_count,
            report.is_dropped,
            static_cast<pacing_source>(report.display_source)};
}

}  // namespace pacing
