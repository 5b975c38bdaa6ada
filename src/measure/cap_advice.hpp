#pragma once

#include "base/text.hpp"
#include "measure/simulated_display.hpp"

namespace measure {

// One line on how a cap fits a display, and a better cap if there is one.
struct CapAdvice {
    base::Text text;
    bool is_even = false;
    std::optional<double> better_fps;
    int better_divisor = 0;  // Of the refresh rate, if `better_fps` is one.
};

// `work_time` is what a slow frame takes on the CPU and the GPU together. A better cap leaves time
// for it, so the load holds that cap even if the two stages cannot overlap.
CapAdvice advise_on_cap(double fps, const DisplayModel& model, Duration work_time = {}) noexcept;
// The nearest cap that is `refresh_hz` over an integer. Empty if `fps` already is one.
std::optional<double> find_nearest_even_cap(double fps, double refresh_hz) noexcept;

}  // namespace measure
