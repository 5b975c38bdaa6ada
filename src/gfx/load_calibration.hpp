// The cost model of GpuLoad. It makes no GL call and reads no clock.
#pragma once

#include <array>
#include <cstddef>

namespace gfx {

// `draw_count` identical draws. Each shades `row_count` rows with `iteration_count` iterations.
struct LoadPlan {
    int draw_count = 0;
    int row_count = 0;
    int iteration_count = 0;
    double predicted_ms = 0;

    // The unit of work is one shader iteration over one row.
    double get_work() const noexcept {
        return static_cast<double>(draw_count) * row_count * iteration_count;
    }
};

// Estimates the GPU time per unit of work as the median of the latest measurements, which rejects
// preemption by other processes and follows changes of the GPU's clock.
class LoadCalibration {
public:
    // Width and height of the render target: enough pixels to occupy a large discrete GPU.
    static constexpr int target_size = 512;
    // Far below any driver's watchdog timeout, and short enough for a compositor to interleave.
    static constexpr double max_draw_ms = 4;
    // llvmpipe terminates a loop after 65535 iterations.
    static constexpr int max_iteration_count = 16384;
    static constexpr double max_duration_ms = 10'000;

    // Returns an empty plan unless `duration_ms` is positive. Clamps it to max_duration_ms.
    LoadPlan make_plan(double duration_ms) const noexcept;
    // Records that `plan` took `measured_ms`. Returns false, and ignores the sample, if the plan is
    // empty or `measured_ms` is not a positive finite number.
    bool record_sample(const LoadPlan& plan, double measured_ms) noexcept;

private:
    // About one software rasteriser thread. A GPU starts with too little load, never too much.
    double ms_per_work_ = 1e-3;
    std::array<double, 5> samples_{};
    std::size_t sample_count_ = 0;
};

}  // namespace gfx
