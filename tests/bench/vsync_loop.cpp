// The game loops that display_bench.py and tune_bench.py run on a stand-in monitor and GPU.
//
//     vsync_loop CONTENDER SWAP_INTERVAL SECONDS CPU_MS JITTER_MS [HITCH_PERIOD_FRAMES]
//     vsync_loop tuned DIVISOR|vrr FRAME_COUNT CPU_MS_FILE
//
// CONTENDER is plain, finish (glFinish after the swap), fence (one frame in flight), paced, or
// acquire (paced, with Presenter::acquire_back_buffer()). `tuned` has the options that
// `pacefire tune` prints, and plays a file of CPU times in a loop.
#include "bench/frame_sync.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "display/presenter.hpp"

namespace {

// The part of the CPU time that follows the first draw.
constexpr double draw_fraction = 0.1;
constexpr double hitch_ms = 25;

void run_loop(GLFWwindow* window, const std::vector<std::string>& arguments) {
    const std::string& contender = arguments.at(0);
    if (!std::ranges::contains(std::array{"plain", "finish", "fence", "paced", "acquire"},
                               contender))
        throw std::invalid_argument{"unknown contender " + contender};
    const int swap_interval = std::stoi(arguments.at(1));
    const bench::Load cpu_load{std::stod(arguments.at(3)), std::stod(arguments.at(4))};
    const int hitch_period = arguments.size() > 5 ? std::stoi(arguments[5]) : 0;

    glfwSwapInterval(swap_interval);
    std::optional<display::Presenter> presenter;
    if (contender == "paced" || contender == "acquire") presenter.emplace(window, swap_interval);
    pacing::Limiter limiter{0};
    bench::FenceQueue fences;
    std::mt19937 rng{1};

    const auto clock = pacing::make_system_clock();
    const pacing::Time end_time = clock->now() + pacing::from_seconds(std::stod(arguments.at(2)));
    for (int frame = 1; clock->now() < end_time; ++frame) {
        const bool is_hitch = hitch_period > 0 && frame % hitch_period == 0;
        const double cpu_ms = is_hitch ? hitch_ms : cpu_load.sample_ms(rng);
        if (presenter) limiter.begin_frame();
        glfwPollEvents();
        bench::busy_wait(*clock, cpu_ms * (1 - draw_fraction));
        if (contender == "acquire")
            limiter.report_back_buffer_wait(presenter->acquire_back_buffer());
        glClear(GL_COLOR_BUFFER_BIT);
        bench::busy_wait(*clock, cpu_ms * draw_fraction);
        presenter ? presenter->present(limiter) : glfwSwapBuffers(window);
        if (contender == "finish") glFinish();
        if (contender == "fence") fences.limit_frames_in_flight(1);
    }
}

void run_tuned_loop(GLFWwindow* window, const std::vector<std::string>& arguments) {
    std::ifstream file{arguments.at(3)};
    const std::vector<double> cpu_times_ms{std::istream_iterator<double>{file}, {}};
    if (cpu_times_ms.empty()) throw std::invalid_argument{"no CPU times in " + arguments.at(3)};

    display::Presenter presenter{window, 1};
    const double refresh_hz = presenter.refresh_hz().value_or(60);
    const int divisor = arguments.at(1) == "vrr" ? 0 : std::stoi(arguments.at(1));
    pacing::Limiter limiter =
        divisor == 0 ? pacing::Limiter{pacing::variable_refresh_cap(refresh_hz),
                                       {.deadlines = pacing::Deadlines::variable_refresh}}
                     : pacing::Limiter{refresh_hz / divisor, {.refresh_divisor = divisor}};
    const auto clock = pacing::make_system_clock();
    const std::size_t frame_count = std::stoul(arguments.at(2));
    for (std::size_t frame = 0; frame < frame_count; ++frame) {
        limiter.begin_frame();
        glfwPollEvents();
        bench::busy_wait(*clock, cpu_times_ms[frame % cpu_times_ms.size()]);
        limiter.report_back_buffer_wait(presenter.acquire_back_buffer());
        glClear(GL_COLOR_BUFFER_BIT);
        presenter.present(limiter);
    }
}

}  // namespace

int main(int argc, char** argv) try {
    if (glfwInit() == GLFW_FALSE) throw std::runtime_error{"cannot initialize GLFW"};
    GLFWwindow* window = glfwCreateWindow(32, 32, "vsync_loop", nullptr, nullptr);
    if (window == nullptr) throw std::runtime_error{"cannot create a window"};
    glfwMakeContextCurrent(window);
    if (pacefire_load_gl(glfwGetProcAddress) == 0) throw std::runtime_error{"cannot load OpenGL"};
    // The first clear and swap compile code and allocate buffers.
    glClear(GL_COLOR_BUFFER_BIT);
    glfwSwapBuffers(window);
    const std::vector<std::string> arguments{argv + 1, argv + argc};
    (arguments.at(0) == "tuned" ? run_tuned_loop : run_loop)(window, arguments);
    glfwTerminate();
} catch (const std::exception& error) {
    std::fprintf(stderr, "vsync_loop: %s\n", error.what());
    return 1;
}
