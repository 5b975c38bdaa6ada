#include <pacing/limiter.hpp>

#include <cstdio>

int main() {
    pacing::Limiter limiter{60.0};
    double x = 0;
    for (int frame = 0; frame < 60; ++frame) {
        const auto tick = limiter.wait();
        x += 600 * pacing::to_seconds(tick.delta);
    }
    std::printf("%.0f units\n", x);
}
