#include "gfx/load_calibration.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace gfx {
namespace {

// Keeps the fixed cost per pixel small relative to the loop. Smaller loads shade fewer rows.
constexpr double min_iteration_count = 32;
// A sample implies at most this speed-up over its plan, which bounds the effect of a wrong timer.
constexpr double max_speedup = 32;
// 2 * 10^15 arithmetic operations per second: beyond any GPU. It bounds the draw count.
constexpr double min_ms_per_work = 2e-9;

}  // namespace

LoadPlan LoadCalibration::make_plan(double duration_ms) const noexcept {
    if (std::isnan(duration_ms) || duration_ms <= 0) return {};
    duration_ms = std::min(duration_ms, max_duration_ms);
    const double work = duration_ms / ms_per_work_;
    const double draw_count = std::max({1.0, std::ceil(duration_ms / max_draw_ms),
                                        std::ceil(work / (target_size * max_iteration_count))});
    const double draw_work = work / draw_count;
    const double row_count =
        std::clamp<double>(std::floor(draw_work / min_iteration_count), 1, target_size);
    const double iteration_count = std::max(std::round(draw_work / row_count), 1.0);
    LoadPlan plan{static_cast<int>(draw_count), static_cast<int>(row_count),
                  static_cast<int>(iteration_count)};
    plan.predicted_ms = plan.get_work() * ms_per_work_;
    return plan;
}

bool LoadCalibration::record_sample(const LoadPlan& plan, double measured_ms) noexcept {
    if (plan.draw_count == 0 || !std::isfinite(measured_ms) || measured_ms <= 0) return false;
    samples_[sample_count_++ % samples_.size()] =
        std::max(measured_ms, plan.predicted_ms / max_speedup) / plan.get_work();
    auto sorted = samples_;
    const std::span window = std::span{sorted}.first(std::min(sample_count_, sorted.size()));
    std::ranges::nth_element(window, window.begin() + std::ssize(window) / 2);
    ms_per_work_ = std::max(window[window.size() / 2], min_ms_per_work);
    return true;
}

}  // namespace gfx
