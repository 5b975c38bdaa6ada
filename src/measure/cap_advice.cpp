#include "measure/cap_advice.hpp"

#include <algorithm>
#include <cmath>

#include "pacing/swap_interval.hpp"
#include "pacing/tunables.hpp"

namespace measure {
namespace {

CapAdvice advise_on_fixed_refresh(double fps, double hz, double max_fps) noexcept {
    const auto even_fps = find_nearest_even_cap(fps, hz);
    if (!even_fps) return {base::Text{"{:.6g} fps divides {:.5g} Hz evenly", fps, hz}, true};
    CapAdvice advice{base::Text{"{:.6g} fps does not divide {:.5g} Hz", fps, hz}};
    const double divisor = std::max(std::round(hz / *even_fps), std::ceil(hz / max_fps));
    if (divisor > settings::max_refresh_divisor) return advice;
    advice.better_fps = hz / divisor;
    advice.better_divisor = static_cast<int>(divisor);
    return advice;
}

CapAdvice advise_on_variable_refresh(double fps, const DisplayModel& model,
                                     double max_fps) noexcept {
    const double min_hz = model.min_refresh_hz;
    const double cap = std::max(pacing::variable_refresh_cap(model.refresh_hz), min_hz);
    const char* relation = fps > cap ? "is too high for" : fps < min_hz ? "is below" : "is even on";
    CapAdvice advice{base::Text{"{:.6g} fps {} ", fps, relation}, fps >= min_hz && fps <= cap};
    advice.text.append("{:.4g}{} to {:.4g} Hz", min_hz,
                       model.is_min_rate_assumed ? " (assumed)" : "", model.refresh_hz);
    if (!advice.is_even && max_fps >= min_hz)
        advice.better_fps =
            fps > cap ? std::max(std::floor(std::min(cap, max_fps)), min_hz) : min_hz;
    return advice;
}

}  // namespace

CapAdvice advise_on_cap(double fps, const DisplayModel& model, Duration work_time) noexcept {
    const double max_fps = 1 / pacing::to_seconds(work_time + pacing::tunables::min_present_margin);
    return model.is_variable() ? advise_on_variable_refresh(fps, model, max_fps)
                               : advise_on_fixed_refresh(fps, model.refresh_hz, max_fps);
}

std::optional<double> find_nearest_even_cap(double fps, double refresh_hz) noexcept {
    const double refresh_count = refresh_hz / fps;
    if (refresh_count > 0.5 && pacing::is_integer_swap_interval(refresh_count)) return {};
    const double slower = refresh_hz / std::ceil(refresh_count);
    const double faster = refresh_hz / std::max(std::floor(refresh_count), 1.0);
    return fps - slower < faster - fps && slower >= 1 ? slower : faster;
}

}  // namespace measure
