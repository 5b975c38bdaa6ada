// The passes of the fire's pipeline. `gfx` times them, and `measure` averages the times.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

namespace fire {

// The first two run on the CPU, and the others on the GPU.
enum class Pass : std::uint8_t { update, upload, particles, blur, composite };

inline constexpr std::array pass_names{"update", "upload", "particles", "blur", "composite"};
inline constexpr std::size_t pass_count = pass_names.size();

constexpr bool is_gpu_pass(Pass pass) noexcept { return pass >= Pass::particles; }

// Sums over a number of frames. GPU times arrive late, and cover a sample of the frames.
struct PassTotals {
    std::array<double, pass_count> times_ms{};
    double uploaded_byte_count = 0;
    double cpu_frame_count = 0;
    double gpu_frame_count = 0;
    double blur_pass_count = 0;  // Over `cpu_frame_count` frames.

    void add_time(Pass pass, double time_ms) noexcept {
        times_ms[std::to_underlying(pass)] += time_ms;
    }
    // Scales these totals by `weight`, then adds `other`.
    void accumulate(const PassTotals& other, double weight = 1) noexcept {
        for (std::size_t index = 0; index < pass_count; ++index)
            times_ms[index] = weight * times_ms[index] + other.times_ms[index];
        uploaded_byte_count = weight * uploaded_byte_count + other.uploaded_byte_count;
        cpu_frame_count = weight * cpu_frame_count + other.cpu_frame_count;
        gpu_frame_count = weight * gpu_frame_count + other.gpu_frame_count;
        blur_pass_count = weight * blur_pass_count + other.blur_pass_count;
    }
    // Replaces the CPU's sums and the GPU's sums separately, each if `other` has such a frame.
    void replace_measured(const PassTotals& other) noexcept {
        for (std::size_t index = 0; index < pass_count; ++index) {
            if (other.get_frame_count(static_cast<Pass>(index)) > 0)
                times_ms[index] = other.times_ms[index];
        }
        if (other.gpu_frame_count > 0) gpu_frame_count = other.gpu_frame_count;
        if (other.cpu_frame_count <= 0) return;
        cpu_frame_count = other.cpu_frame_count;
        uploaded_byte_count = other.uploaded_byte_count;
        blur_pass_count = other.blur_pass_count;
    }

    double get_frame_count(Pass pass) const noexcept {
        return is_gpu_pass(pass) ? gpu_frame_count : cpu_frame_count;
    }
    double get_gpu_time_ms() const noexcept {
        double time_ms = 0;
        for (std::size_t index = 0; index < pass_count; ++index)
            if (is_gpu_pass(static_cast<Pass>(index))) time_ms += times_ms[index];
        return time_ms;
    }

    // Both are means per frame, and empty without a measured frame.
    std::optional<double> get_mean_ms(Pass pass) const noexcept {
        const double frame_count = get_frame_count(pass);
        if (frame_count <= 0) return {};
        return times_ms[std::to_underlying(pass)] / frame_count;
    }
    std::optional<double> get_mean_uploaded_bytes() const noexcept {
        if (cpu_frame_count <= 0) return {};
        return uploaded_byte_count / cpu_frame_count;
    }
};

}  // namespace fire
