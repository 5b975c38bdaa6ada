// `precise` against the real SDL_DelayPrecise, a bare sleep and a pure spin, in interleaved rounds.
//     limiter_bench [SECONDS_EACH [BUSY_PROCESSES [FPS...]]]
#include <SDL3/SDL_timer.h>
#include <SDL3/SDL_version.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "pacing/limiter.hpp"

namespace {

using pacing::Duration;
using pacing::Time;

constexpr double round_seconds = 0.5;

struct Candidate {
    const char* name;
    std::function<void()> wait;
    std::function<void()> start;
    std::mt19937 rng{1};
    std::vector<double> errors_us;
    Duration elapsed{};
    Duration cpu{};
};

// One external clock times every candidate, so all have the same measurement overhead.
void run_round(Candidate& candidate, pacing::Clock& clock, double fps, bool is_measured) {
    std::uniform_real_distribution<double> work_seconds{0.1 / fps, 0.4 / fps};
    const Duration period = pacing::from_seconds(1 / fps);
    Time previous{};
    candidate.start();
    // The first two frames start the schedule and are not measured.
    for (int frame = -2; frame < fps * round_seconds; ++frame) {
        const Time work_end_time = clock.now() + pacing::from_seconds(work_seconds(candidate.rng));
        while (clock.now() < work_end_time) {
        }
        const Duration cpu_before = *clock.cpu_time();
        candidate.wait();
        const Time now = clock.now();
        const Duration cpu = *clock.cpu_time() - cpu_before;
        if (is_measured && frame >= 0) {
            candidate.errors_us.push_back(std::abs(pacing::to_ms(now - previous - period)) * 1e3);
            candidate.elapsed += now - previous;
            candidate.cpu += cpu;
        }
        previous = now;
    }
}

void print_result(Candidate& candidate, double fps) {
    auto& errors = candidate.errors_us;
    std::ranges::sort(errors);
    const auto frames = static_cast<double>(errors.size());
    const auto accurate_count =
        static_cast<double>(std::ranges::upper_bound(errors, 10.0) - errors.begin());
    fmt::print("| {:g} | {} | {:+.4f}% | {:.2f} | {:.1f}% | {:.1f} |\n", fps, candidate.name,
               (frames / pacing::to_seconds(candidate.elapsed) / fps - 1) * 100,
               errors[errors.size() * 95 / 100], 100 * accurate_count / frames,
               pacing::to_ms(candidate.cpu) * 1e3 / frames);
}

void compare_limiters(double fps, double seconds) {
    const auto clock = pacing::make_system_clock();
    pacing::Limiter precise{fps};
    pacing::Limiter spin{fps, {pacing::Mode::spin}};
    // The others wait for deadlines on an absolute schedule, which each round restarts.
    Time origin;
    int frames = 0;
    const auto make_scheduled_wait = [&](void (*wait)(Time now, Time deadline)) {
        return [&, wait] {
            const Time now = clock->now();
            if (frames == 0) origin = now;
            if (const Time deadline = origin + pacing::from_seconds(frames++ / fps); deadline > now)
                wait(now, deadline);
        };
    };
    const auto sdl_delay = [](Time now, Time deadline) {
        SDL_DelayPrecise((deadline - now).count());
    };
    const auto bare_sleep = [](Time, Time deadline) {
        const auto ns = deadline.time_since_epoch().count();
        const timespec time{ns / 1'000'000'000, ns % 1'000'000'000};
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, nullptr);
    };
    const auto make_round_start = [&](bool tuned) {
        return [&, tuned] {
            frames = 0;
            prctl(PR_SET_TIMERSLACK, tuned ? 1L : 0L);
        };
    };
    // A limiter restarts its own schedule after the gap between rounds, and keeps its estimates.
    const auto start_untuned = make_round_start(false);
    std::vector<Candidate> candidates{
        {"precise", [&] { precise.wait(); }, start_untuned},
        {"SDL3", make_scheduled_wait(sdl_delay), start_untuned},
        {"SDL3, tuned thread", make_scheduled_wait(sdl_delay), make_round_start(true)},
        {"bare sleep", make_scheduled_wait(bare_sleep), make_round_start(true)},
        {"spin", [&] { spin.wait(); }, start_untuned},
    };
    for (int round = -1; round < seconds / round_seconds; ++round) {
        for (Candidate& candidate : candidates) run_round(candidate, *clock, fps, round >= 0);
    }
    for (Candidate& candidate : candidates) print_result(candidate, fps);
    std::fflush(stdout);
}

pid_t start_busy_process() {
    const pid_t child = fork();
    if (child != 0) return child;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (volatile bool is_running = true; is_running;) {
    }
    _exit(0);
}

}  // namespace

int main(int argc, char** argv) try {
    const double seconds = argc > 1 ? std::stod(argv[1]) : 20;
    std::vector<pid_t> busy_processes(argc > 2 ? std::stoul(argv[2]) : 0);
    std::vector<double> rates{30, 60, 144, 240, 500, 1000};
    if (argc > 3) rates.clear();
    for (int index = 3; index < argc; ++index) rates.push_back(std::stod(argv[index]));

    std::ranges::generate(busy_processes, start_busy_process);
    fmt::print("SDL {}, {} busy processes\n", SDL_GetVersion(), busy_processes.size());
    fmt::print("| fps | limiter | rate error | p95 error µs | within 10 µs | CPU µs a frame |\n");
    for (const double fps : rates) compare_limiters(fps, seconds);
    for (const pid_t child : busy_processes) {
        if (child > 0 && kill(child, SIGKILL) == 0) waitpid(child, nullptr, 0);
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "limiter_bench: %s\n", error.what());
    return 1;
}
