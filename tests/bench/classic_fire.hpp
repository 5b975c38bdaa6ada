// The baseline: an unoptimised classic CPU particle fire. It has a struct of doubles per particle,
// calls sin, cos and rand on every step, and applies a 3x3 integer blur to the whole image.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <vector>

namespace classic {

inline double get_random_unit() { return std::rand() / static_cast<double>(RAND_MAX); }

struct Particle {
    double x = 0;
    double y = 0;
    double speed = 0.4 * get_random_unit();
    double heading = 2 * std::numbers::pi * get_random_unit();

    void step(double seconds) {
        heading += 0.1 * seconds;
        x += speed * std::cos(heading) * seconds;
        y += speed * std::sin(heading) * seconds;
        if (get_random_unit() < seconds / 3 || std::abs(x) > 1 || std::abs(y) > 1) *this = {};
    }
};

class Framebuffer {
public:
    Framebuffer(int width, int height)
        : width_{width},
          height_{height},
          pixels_(static_cast<std::size_t>(width) * height),
          previous_(pixels_) {}

    void plot(const std::vector<Particle>& particles, double time_s) {
        const auto level = [&](double speed) {
            return static_cast<std::uint32_t>(127 * (1 + std::sin(speed * time_s)));
        };
        const std::uint32_t colour = level(0.2) | level(0.4) << 8 | level(0.6) << 16 | 0xff000000U;
        for (const Particle& particle : particles) {
            const auto x = static_cast<int>((1 + particle.x) * width_ / 2);
            const auto y = static_cast<int>((height_ + particle.y * width_) / 2);
            if (is_inside(x, y)) pixels_[y * width_ + x] = colour;
        }
    }

    void blur() {
        pixels_.swap(previous_);
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) pixels_[y * width_ + x] = compute_box_mean(x, y);
        }
    }

    const std::uint32_t* get_pixels() const { return pixels_.data(); }

private:
    bool is_inside(int x, int y) const { return x >= 0 && x < width_ && y >= 0 && y < height_; }

    std::uint32_t compute_box_mean(int centre_x, int centre_y) const {
        std::uint32_t red = 0;
        std::uint32_t green = 0;
        std::uint32_t blue = 0;
        for (int row = -1; row <= 1; ++row) {
            for (int column = -1; column <= 1; ++column) {
                const int x = centre_x + column;
                const int y = centre_y + row;
                if (!is_inside(x, y)) continue;
                const std::uint32_t pixel = previous_[y * width_ + x];
                red += pixel & 0xffU;
                green += pixel >> 8 & 0xffU;
                blue += pixel >> 16 & 0xffU;
            }
        }
        return red / 9 | green / 9 << 8 | blue / 9 << 16 | 0xff000000U;
    }

    int width_;
    int height_;
    std::vector<std::uint32_t> pixels_;
    std::vector<std::uint32_t> previous_;
};

}  // namespace classic
