// Compares four ways to synchronize with a real GPU, without vsync, in interleaved rounds.
//
//     gpu_bench [SECONDS_PER_RUN [ROUNDS]]
//
// It needs no display: it renders off screen on the first EGL device. An off-screen swap never
// blocks, so fences impose a driver's limit of two frames in flight. The paced loop is the Limiter
// with Presenter's GpuTimer. Latency runs from input to the GPU's completion, by timestamp queries.
#include "bench/frame_sync.hpp"

#include <array>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/egl_context.hpp"
#include "display/gpu_timer.hpp"

namespace {

using namespace std::chrono_literals;
using pacing::Time;

enum class Contender : std::uint8_t { plain, finish, one_in_flight, paced };
constexpr std::array contender_names{"plain", "glFinish", "one frame in flight", "paced"};
constexpr int target_size = 256;
constexpr pacing::Duration warm_up_time = 500ms;

// A fragment shader whose cost is proportional to its iteration count.
class ShaderLoad {
public:
    ShaderLoad() {
        const GLuint program = glCreateProgram();
        attach_shader(program, GL_VERTEX_SHADER, R"(#version 330
            void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); })");
        attach_shader(program, GL_FRAGMENT_SHADER, R"(#version 330
            uniform int iteration_count;
            out vec4 color;
            void main() {
                vec2 value = gl_FragCoord.xy;
                for (int index = 0; index < iteration_count; ++index) value = sin(value.yx) + value * 0.5;
                color = vec4(value, 0, 1);
            })");
        glLinkProgram(program);
        glUseProgram(program);
        iteration_count_location_ = glGetUniformLocation(program, "iteration_count");

        GLuint vertex_array = 0;
        GLuint renderbuffer = 0;
        GLuint framebuffer = 0;
        glGenVertexArrays(1, &vertex_array);
        glBindVertexArray(vertex_array);
        glGenRenderbuffers(1, &renderbuffer);
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, target_size, target_size);
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  renderbuffer);
        glViewport(0, 0, target_size, target_size);
        if (glGetError() != GL_NO_ERROR) throw std::runtime_error{"cannot set up the shader load"};
    }

    void draw(double duration_ms) const {
        glUniform1i(iteration_count_location_, static_cast<int>(duration_ms * iterations_per_ms_));
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    // Runs for long enough that the GPU reaches its working clock rate.
    void calibrate(pacing::Clock& clock) {
        constexpr double sample_ms = 10;
        for (const Time end_time = clock.now() + 1500ms; clock.now() < end_time;) {
            const Time start_time = clock.now();
            draw(sample_ms);
            glFinish();
            const double ratio = sample_ms / pacing::to_ms(clock.now() - start_time);
            iterations_per_ms_ = std::clamp(iterations_per_ms_ * std::sqrt(ratio), 0.1, 1e7);
        }
    }

private:
    static void attach_shader(GLuint program, GLenum type, const char* source) {
        const GLuint shader = glCreateShader(type);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }

    GLint iteration_count_location_ = -1;
    double iterations_per_ms_ = 1;
};

struct Scenario {
    bench::Load cpu_load;
    bench::Load gpu_load;
};

struct Totals {
    int frame_count = 0;
    pacing::Duration elapsed_time{};
    pacing::Duration latency{};
    pacing::Duration serial_time{};  // CPU plus GPU time, without any wait in a queue.
};

void run_contender(Contender contender, const Scenario& scenario, const ShaderLoad& shader_load,
                   const display::GlContext& gl, pacing::Duration duration, Totals& totals) {
    const auto clock = pacing::make_system_clock();
    display::GpuTimer gpu_timer{gl, *clock};
    pacing::Limiter limiter{0};
    bench::FenceQueue fences;
    std::mt19937 rng{1};
    std::vector<Time> input_times;
    Time previous_end_time;

    const Time first_counted_time = clock->now() + warm_up_time;
    while (clock->now() < first_counted_time + duration) {
        if (!gpu_timer.is_available()) throw std::runtime_error{"no working timestamp queries"};
        if (contender == Contender::paced) limiter.begin_frame();
        input_times.push_back(clock->now());
        bench::busy_wait(*clock, scenario.cpu_load.sample_ms(rng));
        shader_load.draw(scenario.gpu_load.sample_ms(rng));
        gpu_timer.mark_end(input_times.size());
        glFlush();
        if (contender == Contender::paced) limiter.end_frame();
        if (contender == Contender::finish) glFinish();
        fences.limit_frames_in_flight(contender == Contender::one_in_flight ? 1 : 2);

        while (const auto frame = gpu_timer.poll_frame()) {
            const pacing::GpuTiming& timing = frame->timing;
            if (contender == Contender::paced) limiter.report_gpu_timing(timing);
            const Time input_time = input_times[timing.frame - 1];
            if (input_time > first_counted_time) {
                ++totals.frame_count;
                totals.elapsed_time += timing.end_time - previous_end_time;
                totals.latency += timing.end_time - input_time;
                totals.serial_time += timing.submit_time - input_time + frame->get_busy_time();
            }
            previous_end_time = timing.end_time;
        }
    }
    fences.limit_frames_in_flight(0);
}

}  // namespace

int main(int argc, char** argv) try {
    const pacing::Duration run_duration = pacing::from_seconds(argc > 1 ? std::stod(argv[1]) : 2);
    const int round_count = argc > 2 ? std::stoi(argv[2]) : 2;
    const display::GlContext gl = bench::make_egl_context();
    ShaderLoad shader_load;
    shader_load.calibrate(*pacing::make_system_clock());

    std::printf("%s\n\n", reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
    std::puts("| CPU, ms | GPU, ms | Loop | fps | Of plain | Latency, ms | CPU + GPU, ms |");
    std::puts("|---|---|---|---|---|---|---|");
    for (const Scenario& scenario :
         {Scenario{{3, 1}, {11, 1}}, Scenario{{7, 1.5}, {13, 1.5}}, Scenario{{9, 1}, {9, 1}},
          Scenario{{1.5, 0.3}, {4, 0.4}}, Scenario{{11, 2}, {5, 1}}}) {
        std::array<Totals, contender_names.size()> totals{};
        for (int round = 0; round < round_count; ++round) {
            for (std::size_t index = 0; index < totals.size(); ++index) {
                run_contender(static_cast<Contender>(index), scenario, shader_load, gl,
                              run_duration, totals[index]);
            }
        }
        const auto get_fps = [](const Totals& run) {
            return run.frame_count / pacing::to_seconds(run.elapsed_time);
        };
        for (std::size_t index = 0; index < totals.size(); ++index) {
            const Totals& run = totals[index];
            std::printf("| %g ± %g | %g ± %g | %s | %.1f | %.1f%% | %.1f | %.1f |\n",
                        scenario.cpu_load.mean_ms, scenario.cpu_load.jitter_ms,
                        scenario.gpu_load.mean_ms, scenario.gpu_load.jitter_ms,
                        contender_names[index], get_fps(run),
                        100 * get_fps(run) / get_fps(totals[0]),
                        pacing::to_ms(run.latency) / run.frame_count,
                        pacing::to_ms(run.serial_time) / run.frame_count);
        }
        std::fflush(stdout);
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "gpu_bench: %s\n", error.what());
    return 1;
}
