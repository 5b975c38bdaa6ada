#include "gfx/load_calibration.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <deque>
#include <limits>
#include <random>

namespace {

using gfx::LoadCalibration;
using gfx::LoadPlan;

// From a slow software rasteriser to a fast discrete GPU.
constexpr std::array costs_ms_per_work{4e-3, 3e-4, 1e-5, 5e-8};

// A modelled GPU with a fixed cost per draw, whose timer results arrive three frames late.
struct ModelledGpu {
    double run_frame(double duration_ms, double preemption_ms = 0) {
        if (pending.size() == 3) {
            calibration.record_sample(pending.front().first, pending.front().second);
            pending.pop_front();
        }
        const LoadPlan plan = calibration.make_plan(duration_ms);
        const double gpu_ms = plan.get_work() * ms_per_work + 0.01 * plan.draw_count;
        pending.emplace_back(plan, gpu_ms + preemption_ms);
        return gpu_ms;
    }

    // Runs at up to 60 fps for `total_ms`, and returns the next frame's GPU time.
    double run_for(double total_ms, double duration_ms) {
        while (total_ms > 0) total_ms -= std::max(run_frame(duration_ms), 1000.0 / 60);
        return run_frame(duration_ms);
    }

    double ms_per_work;
    LoadCalibration calibration;
    std::deque<std::pair<LoadPlan, double>> pending;
};

TEST(LoadCalibration, NonPositiveDurationGivesEmptyPlan) {
    for (const double duration_ms : {0.0, -1.0, std::nan("")})
        EXPECT_EQ(LoadCalibration{}.make_plan(duration_ms).draw_count, 0);
}

TEST(LoadCalibration, ConvergesWithinOneSecondOnAnyGpu) {
    for (const double cost : costs_ms_per_work) {
        for (const double duration_ms : {0.2, 3.0, 25.0, 100.0}) {
            EXPECT_NEAR(ModelledGpu{cost}.run_for(1000, duration_ms) / duration_ms, 1, 0.05)
                << cost << " ms per unit, " << duration_ms << " ms";
        }
    }
}

TEST(LoadCalibration, DoesNotOvershootWhileConverging) {
    ModelledGpu gpu{5e-8};
    for (int frame = 0; frame < 60; ++frame) EXPECT_LT(gpu.run_frame(10), 10.5);
}

TEST(LoadCalibration, FollowsClockChanges) {
    ModelledGpu gpu{1e-6};
    gpu.run_for(1000, 8);
    for (const double factor : {3.0, 0.2, 1.1}) {
        gpu.ms_per_work *= factor;
        EXPECT_NEAR(gpu.run_for(300, 8), 8, 0.2) << factor;
    }
}

TEST(LoadCalibration, IgnoresOccasionalPreemption) {
    ModelledGpu gpu{1e-6};
    gpu.run_for(1000, 8);
    for (int frame = 0; frame < 40; ++frame)
        EXPECT_NEAR(gpu.run_frame(8, frame % 4 == 0 ? 30 : 0), 8, 0.2);
}

TEST(LoadCalibration, RejectsInvalidSamples) {
    LoadCalibration calibration;
    const LoadPlan plan = calibration.make_plan(5);
    for (const double measured_ms :
         {0.0, -1.0, std::nan(""), std::numeric_limits<double>::infinity()})
        EXPECT_FALSE(calibration.record_sample(plan, measured_ms));
    EXPECT_FALSE(calibration.record_sample({}, 1));
    EXPECT_EQ(calibration.make_plan(5).get_work(), plan.get_work());
}

TEST(LoadCalibration, LimitsSpeedupFromOneSample) {
    LoadCalibration calibration;
    const LoadPlan plan = calibration.make_plan(5);
    EXPECT_TRUE(calibration.record_sample(plan, 1e-9));
    EXPECT_NEAR(calibration.make_plan(5).get_work() / plan.get_work(), 32, 1);
}

TEST(LoadCalibration, ClampsInfiniteDuration) {
    EXPECT_NEAR(LoadCalibration{}.make_plan(std::numeric_limits<double>::infinity()).predicted_ms,
                LoadCalibration::max_duration_ms, 0.02 * LoadCalibration::max_duration_ms);
}

TEST(LoadCalibration, PlansHaveRequestedDurationAndShortDraws) {
    std::mt19937 rng{1};
    const auto sample_log_uniform = [&](double min_value, double max_value) {
        return min_value * std::pow(max_value / min_value, std::uniform_real_distribution{}(rng));
    };
    for (int trial = 0; trial < 500; ++trial) {
        ModelledGpu gpu{sample_log_uniform(5e-8, 4e-3)};
        gpu.run_for(1000, 5);
        const double duration_ms = sample_log_uniform(0.2, 5000);
        const LoadPlan plan = gpu.calibration.make_plan(duration_ms);
        ASSERT_NEAR(plan.predicted_ms / duration_ms, 1, 0.02);
        ASSERT_LE(plan.row_count, LoadCalibration::target_size);
        ASSERT_LE(plan.iteration_count, LoadCalibration::max_iteration_count);
        ASSERT_LT(plan.get_work() / plan.draw_count * gpu.ms_per_work,
                  1.05 * LoadCalibration::max_draw_ms);
    }
}

}  // namespace
