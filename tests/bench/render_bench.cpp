// The particle stream against a plain copy, and the GPU time of each pass, in interleaved rounds.
//
//     render_bench stream
//     render_bench passes [WIDTHxHEIGHT [IMAGE_DIRECTORY]]
//
// It needs no display: it renders off screen on the first EGL device. `passes` draws at full
// detail, and writes each last frame to IMAGE_DIRECTORY as a PPM file.
#include <algorithm>
#include <cstdio>
#include <format>
#include <fstream>
#include <sstream>
#include <thread>
#include <vector>

#include "bench/egl_context.hpp"
#include "bench/frame_sync.hpp"
#include "fire/thread_pool.hpp"
#include "gfx/fire_renderer.hpp"

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::nanoseconds frame_time = 16'666'667ns;
constexpr int round_count = 9;
constexpr Clock::duration round_duration = 100ms;

// Returns the mean time in ms of the calls to `run_frame` in one round, up to the GPU's completion.
template <typename Function>
double time_round_ms(Function run_frame) {
    bench::FenceQueue fences;
    const Clock::time_point start_time = Clock::now();
    int frame_count = 0;
    for (; Clock::now() < start_time + round_duration; ++frame_count) {
        run_frame();
        fences.limit_frames_in_flight(2);
    }
    fences.limit_frames_in_flight(0);
    return std::chrono::duration<double, std::milli>{Clock::now() - start_time}.count() /
           frame_count;
}

double get_median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

// Makes the GPU read the buffer that is bound to GL_ARRAY_BUFFER, so that the driver must complete
// and synchronise the upload.
class BufferReader {
public:
    void read_buffer() const {
        target_.bind_framebuffer();
        program_.use();
        glBindVertexArray(vertex_array_.get_name());
        glEnableVertexAttribArray(0);
        glVertexAttribPointer(0, 2, GL_SHORT, GL_TRUE, 0, nullptr);
        glDrawArrays(GL_POINTS, 0, 16);
    }

private:
    gfx::Program program_{
        {"reader.vert",
         "#version 330 core\nlayout(location = 0) in vec4 p; void main() { gl_Position = p; }"},
        {"reader.frag", "#version 330 core\nout vec4 c; void main() { c = vec4(1.0); }"}};
    gfx::GlHandle vertex_array_ = gfx::make_vertex_array();
    gfx::RenderTarget target_{{8, 8}, GL_RGBA8};
};

void step_into(fire::VertexSink& sink, fire::ParticleSystem& particles) {
    particles.step(frame_time, sink.begin_steps(particles));
    sink.end_steps(particles);
}

void compare_uploads(const fire::SceneDescriptor& scene, int particle_count,
                     fire::ThreadPool& thread_pool) {
    const BufferReader reader;
    fire::ParticleSystem particles{{scene.value, particle_count}};
    const gfx::GlHandle buffer = gfx::make_buffer();
    gfx::VertexStream stream{&thread_pool};
    fire::PassTotals totals;
    const auto run_copy_frame = [&] {
        particles.step(frame_time);
        glBindBuffer(GL_ARRAY_BUFFER, buffer.get_name());
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(particles.data().size_bytes()),
                     particles.data().data(), GL_STREAM_DRAW);
        reader.read_buffer();
    };
    const auto run_stream_frame = [&] {
        step_into(stream, particles);
        totals.accumulate(stream.end_frame());
        reader.read_buffer();
    };
    std::vector<double> copy_ms;
    std::vector<double> single_thread_ms;
    std::vector<double> stream_ms;
    for (int round = 0; round < round_count; ++round) {
        copy_ms.push_back(time_round_ms(run_copy_frame));
        thread_pool.set_thread_limit(1);
        single_thread_ms.push_back(time_round_ms(run_stream_frame));
        thread_pool.set_thread_limit(fire::ThreadPool::max_thread_count);
        totals = {};
        stream_ms.push_back(time_round_ms(run_stream_frame));
    }
    std::printf("%-6s%10d%10.3f%12.3f%10.3f%8.2fx%12.2f\n", scene.name, particle_count,
                get_median(copy_ms), get_median(single_thread_ms), get_median(stream_ms),
                get_median(copy_ms) / get_median(stream_ms),
                totals.get_mean_uploaded_bytes().value_or(0) / particle_count);
}

void write_image(const gfx::RenderTarget& target, const std::string& path) {
    const glm::ivec2 size = target.get_size();
    std::vector<char> row(std::size_t{3} * size.x);
    std::ofstream file{path, std::ios::binary};
    file << std::format("P6\n{} {}\n255\n", size.x, size.y);
    target.bind_framebuffer();
    for (int y = size.y - 1; y >= 0; --y) {
        glReadPixels(0, y, size.x, 1, GL_RGB, GL_UNSIGNED_BYTE, row.data());
        file.write(row.data(), std::ssize(row));
    }
    if (!file.flush()) throw std::runtime_error{"cannot write " + path};
}

void time_passes(const fire::SceneDescriptor& scene, int particle_count,
                 const gfx::RenderTarget& target, const gfx::FireRendererOptions& options) {
    const gfx::ShaderSet shaders;
    gfx::FireRenderer renderer{shaders, options};
    renderer.set_viewport({0, 0, target.get_size()},
                          gfx::get_render_quality(gfx::max_detail_level, target.get_size()));
    fire::ParticleSystem particles{{scene.value, particle_count}};
    const fire::Tints tints = fire::ColourCycle{}.get_tints({}, scene.value->palette);
    fire::PassTotals totals;
    std::vector<double> frame_ms;
    for (int round = 0; round < 2 * round_count; ++round) {
        // The first half is the warm-up.
        if (round == round_count) totals = {};
        frame_ms.push_back(time_round_ms([&] {
            step_into(*renderer.get_vertex_sink().lock(), particles);
            renderer.update_trail(particles, {}, pacing::to_seconds(frame_time), 0);
            renderer.draw(particles, {}, tints, target.get_framebuffer());
            totals.accumulate(renderer.end_frame());
        }));
    }
    std::printf("%-6s%10d", scene.name, particle_count);
    double gpu_ms = 0;
    for (std::size_t index = 0; index < fire::pass_count; ++index) {
        const auto pass = static_cast<fire::Pass>(index);
        const double time_ms = totals.get_mean_ms(pass).value_or(NAN);
        if (fire::is_gpu_pass(pass)) gpu_ms += time_ms;
        std::printf("%10.3f", time_ms);
    }
    std::printf("%10.3f%10.3f\n", gpu_ms, get_median(frame_ms));
}

}  // namespace

int main(int argc, char** argv) try {
    const std::string_view mode = argc > 1 ? argv[1] : "";
    glm::ivec2 size{};
    char separator = 0;
    std::istringstream{argc > 2 ? argv[2] : "1920x1080"} >> size.x >> separator >> size.y;
    if ((mode != "stream" && mode != "passes") || separator != 'x' || size.x < 1 || size.y < 1)
        throw std::runtime_error{"expected: stream, or passes [WIDTHxHEIGHT [IMAGE_DIRECTORY]]"};
    bench::make_egl_context();
    const auto* const renderer_name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    const auto core_count = static_cast<int>(std::thread::hardware_concurrency());
    fire::ThreadPool thread_pool{core_count};
    std::printf("%s, %d cores, ms a frame\n%-6s%10s", renderer_name, core_count, "scene",
                "particles");
    if (mode == "stream") {
        std::printf("%10s%12s%10s%9s%12s\n", "copy", "one thread", "stream", "ratio", "bytes each");
        for (const int particle_count : {8000, 1'000'000, 4'000'000}) {
            for (const fire::SceneDescriptor& scene : fire::scenes)
                compare_uploads(scene, particle_count, thread_pool);
        }
        return 0;
    }
    for (const char* name : fire::pass_names) std::printf("%10s", name);
    std::printf("%10s%10s\n", "GPU", "frame");
    const gfx::RenderTarget target{size, GL_RGBA};
    for (const int particle_count : {8000, 1'000'000}) {
        for (const fire::SceneDescriptor& scene : fire::scenes) {
            time_passes(
                scene, particle_count, target,
                {.thread_pool = &thread_pool,
                 .is_software_renderer = std::string_view{renderer_name}.contains("llvmpipe")});
            if (argc > 3)
                write_image(target,
                            std::format("{}/{}-{}.ppm", argv[3], scene.name, particle_count));
        }
    }
    if (const GLenum error = glGetError(); error != GL_NO_ERROR)
        throw std::runtime_error{std::format("OpenGL error {:#x}", error)};
} catch (const std::exception& error) {
    std::fprintf(stderr, "render_bench: %s\n", error.what());
    return 1;
}
