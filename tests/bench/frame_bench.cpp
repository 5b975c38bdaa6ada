// A whole frame of each scene against the classic CPU program, in interleaved rounds: 5,000
// particles and no panel, uncapped and then capped at 60. Needs a display.
//     frame_bench [WIDTHxHEIGHT [PARTICLES [DETAIL]]]
#include <cmath>
#include <ctime>

#include "app/screen.hpp"
#include "app/window_surface.hpp"
#include "base/system.hpp"
#include "bench/classic_fire.hpp"
#include "settings/lane_spec.hpp"

namespace {

using namespace std::chrono_literals;
using pacing::Duration;

constexpr int round_count = 8;
constexpr Duration round_duration = 500ms;

struct Candidate {
    const char* name;
    std::function<void(pacing::Mode)> start;
    std::function<void()> frame;
    int frame_count = 0;
    Duration elapsed{};
    double cpu_s = 0;
};

void run_rounds(std::span<Candidate> candidates, pacing::Mode mode) {
    const auto clock = pacing::make_system_clock();
    for (int round = -1; round < round_count; ++round) {
        for (Candidate& candidate : candidates) {
            if (round == 0) candidate = {candidate.name, candidate.start, candidate.frame};
            candidate.start(mode);
            // The first frame fills the trail and calibrates, and the second catches up on that
            // time.
            for (int frame = 0; frame < 2; ++frame) candidate.frame();
            const pacing::Time start = clock->now();
            const std::clock_t cpu_start = std::clock();
            for (; clock->now() < start + round_duration; ++candidate.frame_count)
                candidate.frame();
            candidate.elapsed += clock->now() - start;
            candidate.cpu_s += static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC;
        }
    }
    const auto get_fps = [](const Candidate& candidate) {
        return candidate.frame_count / pacing::to_seconds(candidate.elapsed);
    };
    for (const Candidate& candidate : candidates) {
        fmt::print("{:<9}{:<8}{:7.1f} fps {:5.2f}x {:6.2f} ms of CPU a frame\n",
                   mode == pacing::Mode::off ? "uncapped" : "60 cap", candidate.name,
                   get_fps(candidate), get_fps(candidate) / get_fps(candidates.front()),
                   candidate.cpu_s * 1000 / candidate.frame_count);
    }
}

// Runs at the cap, so that no frame waits for the one before it.
void measure_gpu_time(std::span<Candidate> scenes, const session::Session& session,
                      const app::Screen& screen) {
    for (const Candidate& scene : scenes) {
        scene.start(pacing::Mode::precise);
        for (int frame = 0; frame < 120; ++frame) scene.frame();
        const measure::MetricSet metrics = session.get_view().get_window_stream().compute_metrics(
            session.get_settings(), session.get_system_info());
        const measure::RenderMetrics render_metrics = screen.get_render_metrics();
        fmt::print("{:<8}{:.3f} ms of GPU a frame at render scale {:.2f}:", scene.name,
                   metrics[measure::MetricId::gpu_ms].value_or(NAN),
                   render_metrics.render_scale.value_or(NAN));
        for (std::size_t index = 0; index < fire::pass_count; ++index)
            fmt::print(" {} {:.3f}", fire::pass_names[index],
                       render_metrics.pass_ms[index].value_or(NAN));
        fmt::print("\n");
    }
}

}  // namespace

int main(int argc, char** argv) try {
    settings::Settings settings;
    settings::assign_values(fmt::format("wait-at=start,panel=off,size={},particles={},detail={}",
                                        argc > 1 ? argv[1] : "1280x720",
                                        argc > 2 ? argv[2] : "5000", argc > 3 ? argv[3] : "auto"),
                            settings);
    const glm::ivec2 size{settings.window.size.width, settings.window.size.height};
    gfx::Window window{size};
    display::Presenter presenter{window.get_handle(), 0};

    // The baseline is copied to the window by the same blit shader as the renderer's glow.
    std::vector<classic::Particle> particles(settings.particles.particle_count);
    classic::Framebuffer framebuffer{size.x, size.y};
    const gfx::RenderTarget texture{size, GL_RGBA};
    const gfx::ShaderSet shaders;
    double time_s = 0;
    const auto step_classic = [&](Duration delta) {
        for (classic::Particle& particle : particles) particle.step(pacing::to_seconds(delta));
        time_s += pacing::to_seconds(delta);
        return delta;
    };
    // Every candidate runs in the same frame loop, so that only update and draw differ.
    app::WindowSurface classic_window{window, presenter, [&] {
                                          framebuffer.plot(particles, time_s);
                                          framebuffer.blur();
                                          texture.bind_texture();
                                          glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.x, size.y,
                                                          GL_BGRA, GL_UNSIGNED_BYTE,
                                                          framebuffer.get_pixels());
                                          glBindFramebuffer(GL_FRAMEBUFFER, 0);
                                          glViewport(0, 0, size.x, size.y);
                                          shaders.blit.use();
                                          shaders.quad.draw();
                                          return true;
                                      }};

    const auto clock = pacing::make_system_clock();
    loop::FrameLoop classic_loop{*clock};
    const auto start_classic = [&](pacing::Mode mode) {
        settings.pacing.limiter = mode;
        classic_loop.configure(settings.pacing, 60, 1);
        classic_loop.restart();
    };
    std::vector<Candidate> candidates{
        {"classic", start_classic, [&] { classic_loop.run_frame(classic_window, step_classic); }}};

    session::Session session{settings,
                             {.core_count = base::get_usable_core_count(),
                              .is_software_renderer = window.is_software_renderer()},
                             *clock};
    app::Screen screen{window};
    app::WindowSurface scene_window{window, presenter, [&] {
                                        screen.draw(session);
                                        return true;
                                    }};
    for (const fire::SceneDescriptor& scene : fire::scenes) {
        const auto start = [&](pacing::Mode mode) {
            settings.pacing.limiter = mode;
            settings.particles.scene = scene.value;
            session.edit(settings);
            session.suspend();
            session.apply_changes();
        };
        candidates.push_back({scene.name, start, [&] {
                                  session.run_frame(scene_window);
                                  session.apply_changes();
                                  screen.update_render_scale(session);
                              }});
    }
    fmt::print("{}x{}, {} particles, {}\n", size.x, size.y, settings.particles.particle_count,
               window.get_renderer_name());
    for (const pacing::Mode mode : {pacing::Mode::off, pacing::Mode::precise})
        run_rounds(candidates, mode);
    measure_gpu_time(std::span{candidates}.subspan(1), session, screen);
} catch (const std::exception& error) {
    std::fprintf(stderr, "frame_bench: %s\n", error.what());
    return 1;
}
