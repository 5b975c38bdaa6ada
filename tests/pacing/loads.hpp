// Seeded CPU and GPU loads.
#pragma once

#include <functional>

#include "pacing/clock.hpp"

namespace support {

using DurationSampler = std::function<pacing::Duration()>;

// Uniform on mean_ms plus or minus jitter_ms.
DurationSampler make_load(double mean_ms, double jitter_ms = 0, unsigned seed = 1);
DurationSampler make_lognormal_load(double median_ms, double sigma, unsigned seed = 1);
// The last `burst_length` frames of every `period` take `burst_ms`.
DurationSampler make_burst_load(const DurationSampler& base, double burst_ms, int burst_length,
                                int period);

}  // namespace support
