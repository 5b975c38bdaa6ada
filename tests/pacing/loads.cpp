#include "pacing/loads.hpp"

#include <cmath>
#include <numbers>

#include "support/fake_clock.hpp"

namespace support {

DurationSampler make_load(double mean_ms, double jitter_ms, unsigned seed) {
    return make_uniform_sampler(pacing::from_ms(mean_ms - jitter_ms),
                                pacing::from_ms(mean_ms + jitter_ms), seed);
}

// Box-Muller, since std::lognormal_distribution differs between standard libraries.
DurationSampler make_lognormal_load(double median_ms, double sigma, unsigned seed) {
    return [=, sampler = make_uniform_sampler(1ns, 1s, seed)]() mutable {
        const double radius = std::sqrt(-2 * std::log(pacing::to_seconds(sampler())));
        const double normal =
            radius * std::cos(2 * std::numbers::pi * pacing::to_seconds(sampler()));
        return pacing::from_ms(median_ms * std::exp(sigma * normal));
    };
}

DurationSampler make_burst_load(const DurationSampler& base, double burst_ms, int burst_length,
                                int period) {
    return [=, index = 0]() mutable {
        const Duration sample = base();
        return index++ % period >= period - burst_length ? pacing::from_ms(burst_ms) : sample;
    };
}

}  // namespace support
