#include <gtest/gtest.h>

#include <numeric>

#include "gfx/fake_gpu.hpp"
#include "gfx/fire_renderer.hpp"
#include "gfx/frame_probe.hpp"
#include "gfx/gl_test.hpp"
#include "support/fake_clock.hpp"
#include "support/scenes.hpp"

namespace {

using namespace support;
using fire::Scene;

// The red channel of a render target.
struct RedChannel {
    explicit RedChannel(const gfx::RenderTarget& target)
        : size{target.get_size()}, values(static_cast<std::size_t>(size.x) * size.y) {
        target.bind_framebuffer();
        glReadPixels(0, 0, size.x, size.y, GL_RED, GL_FLOAT, values.data());
    }

    float get_pixel(int x, int y) const {
        return values[std::clamp(y, 0, size.y - 1) * size.x + std::clamp(x, 0, size.x - 1)];
    }
    double get_mean() const {
        return std::accumulate(values.begin(), values.end(), 0.0) /
               static_cast<double>(values.size());
    }

    double get_mean_difference(const RedChannel& other) const {
        const auto absolute_difference = [](float lhs, float rhs) { return std::abs(lhs - rhs); };
        return std::inner_product(values.begin(), values.end(), other.values.begin(), 0.0,
                                  std::plus{}, absolute_difference) /
               static_cast<double>(values.size());
    }

    // The mean absolute difference between a pixel and the mean of the two at `distance` from it.
    double get_roughness(int distance) const {
        double sum = 0;
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                sum += std::abs(get_pixel(x, y) -
                                (get_pixel(x - distance, y) + get_pixel(x + distance, y)) / 2);
            }
        }
        return sum / static_cast<double>(values.size());
    }

    glm::ivec2 size;
    std::vector<float> values;
};

class Renderer : public GlTest {
protected:
    static void set_viewport(gfx::FireRenderer& renderer, glm::ivec2 size,
                             bool full_detail = false) {
        renderer.set_viewport(
            {0, 0, size}, gfx::get_render_quality(
                              full_detail ? gfx::max_detail_level : gfx::low_detail_level, size));
    }

    static void upload_trail(const gfx::Trail& trail, const std::vector<float>& values) {
        trail.get_target().bind_texture();
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, trail.get_target().get_size().x,
                        trail.get_target().get_size().y, GL_RED, GL_FLOAT, values.data());
    }

    RedChannel render_scene(const fire::ParticleSettings& settings,
                            const std::function<Duration()>& frame, glm::ivec2 size = {480, 360},
                            Duration start = {}, Duration duration = 1200ms,
                            bool full_detail = false) const {
        fire::ParticleSystem particles{settings, start};
        gfx::FireRenderer renderer{shaders};
        set_viewport(renderer, size, full_detail);
        for (Duration remaining = duration, next; remaining > 0ns; remaining -= next) {
            particles.step(next = std::min(frame(), remaining));
            renderer.update_trail(particles, {}, pacing::to_seconds(next), 0);
        }
        const gfx::RenderTarget target{size, GL_RGBA8};
        renderer.draw(particles, {}, fire::ColourCycle{}.get_tints({}, settings.scene->palette),
                      target.get_framebuffer());
        return RedChannel{target};
    }

    void expect_frame_rate_independence(Duration start) const {
        for (const Scene scene : get_all_scenes()) {
            const RedChannel reference =
                render_scene({scene}, [] { return 16'666'667ns; }, {480, 360}, start);
            EXPECT_GT(reference.get_mean(), 0.08);
            for (const auto& frame :
                 {make_uniform_sampler(66ms, 66ms), make_uniform_sampler(4167us, 4167us),
                  make_uniform_sampler(1ms, 1ms), make_uniform_sampler(2ms, 50ms)}) {
                const RedChannel image = render_scene({scene}, frame, {480, 360}, start);
                EXPECT_NEAR(image.get_mean() / reference.get_mean(), 1, 0.02);
                EXPECT_LT(image.get_mean_difference(reference) / reference.get_mean(), 0.05);
            }
        }
    }

    gfx::ShaderSet shaders;
};

TEST_F(Renderer, BlurIsThreeByThreeBoxFilter) {
    gfx::Trail trail{{37, 23}};
    std::vector<float> noise(std::size_t{37} * 23);
    std::ranges::generate(noise, [rng = make_uniform_sampler(0ns, 1000ns)]() mutable {
        return static_cast<float>(rng().count()) / 1000;
    });
    upload_trail(trail, noise);
    const RedChannel before{trail.get_target()};
    trail.blur(shaders, gfx::Trail::box_variance, 0.9F);
    const RedChannel after{trail.get_target()};
    for (int y = 0; y < 23; ++y) {
        for (int x = 0; x < 37; ++x) {
            float sum = 0;
            for (int tap = 0; tap < 9; ++tap)
                sum += before.get_pixel(x + tap % 3 - 1, y + tap / 3 - 1);
            ASSERT_NEAR(after.get_pixel(x, y), 0.9F * sum / 9, 0.003F) << x << ", " << y;
        }
    }
}

TEST_F(Renderer, BlurVarianceAndFadeAreIndependentOfStepCount) {
    for (const int step_count : {1, 15, 240}) {
        gfx::Trail trail{{65, 65}};
        std::vector<float> point(std::size_t{65} * 65);
        point[32 * 65 + 32] = 1000;
        upload_trail(trail, point);
        for (int step = 0; step < step_count; ++step)
            trail.blur(shaders, 20.0F / static_cast<float>(step_count),
                       std::pow(0.25F, 1.0F / static_cast<float>(step_count)));
        const RedChannel glow{trail.get_target()};
        double variance_sum = 0;
        for (int texel = 0; texel < 65 * 65; ++texel)
            variance_sum += glow.values[texel] * std::pow(texel % 65 - 32, 2);
        EXPECT_NEAR(glow.get_mean() * 65 * 65, 250, 1);
        EXPECT_NEAR(variance_sum / 250, 20, 0.5);
    }
}

TEST_F(Renderer, HistogramFilterHasTheSpritesHeatAndVariance) {
    for (const float variance : {0.3F, 0.8F, 1.4F}) {
        gfx::Trail trail{{15, 15}};
        const float heat = 4;
        trail.begin_histogram().bind_texture();
        glTexSubImage2D(GL_TEXTURE_2D, 0, 7, 7, 1, 1, GL_RED, GL_FLOAT, &heat);
        trail.add_histogram(shaders, variance, 0.25F);
        glDisable(GL_SCISSOR_TEST);
        const RedChannel glow{trail.get_target()};
        // Rounding a position to its texel adds a variance of 1/12.
        double total_variance = 1.0 / 12;
        for (int texel = 0; texel < 15 * 15; ++texel)
            total_variance += glow.values[texel] * std::pow(texel % 15 - 7, 2);
        EXPECT_NEAR(glow.get_mean() * 15 * 15, 1, 0.01);
        EXPECT_NEAR(total_variance, variance, 0.02);
    }
}

TEST_F(Renderer, HistogramOfManyParticlesIsIndependentOfFrameRate) {
    for (const Scene scene : get_all_scenes()) {
        const auto render_at = [&](Duration frame) {
            return render_scene({scene, 40'000}, [=] { return frame; }, {240, 180}, {}, 100ms);
        };
        const RedChannel reference = render_at(16'666'667ns);
        for (const Duration frame : {50ms, 5ms})
            EXPECT_LT(render_at(frame).get_mean_difference(reference) / reference.get_mean(), 0.05);
    }
}

TEST_F(Renderer, InspectedTargetsSwapInEachFrameAndMagnifyToSingleTexels) {
    const gfx::RenderTarget target{{50, 50}, GL_RGBA8};
    fire::ParticleSystem particles{{&fire::burst}};
    gfx::FireRenderer renderer{shaders};
    renderer.set_viewport({0, 0, 200, 200}, {}, true);
    renderer.update_trail(particles, {}, 0, 0);
    for (int frame = 0; frame < 4; ++frame) {
        const int read_index = renderer.get_trail().get_written_index();
        const RedChannel before{renderer.get_trail().get_target()};
        particles.step(16ms);
        renderer.update_trail(particles, {}, 0.016, 0);
        EXPECT_EQ(renderer.get_trail().get_written_index(), 1 - read_index);
        EXPECT_EQ(RedChannel{renderer.get_trail().get_target(read_index)}.values, before.values);
    }
    renderer.draw_trail_target(0, {120, 100, 5, 5}, false, {0, 0, 50, 50},
                               target.get_framebuffer());
    const RedChannel image{target};
    EXPECT_GT(image.get_roughness(10), 0);
    for (int y = 0; y < 50; ++y) {
        for (int x = 0; x < 50; ++x)
            ASSERT_EQ(image.get_pixel(x, y), image.get_pixel(x / 10 * 10, y / 10 * 10));
    }
}

TEST_F(Renderer, NormalisedMagnifierSpansTheColourRamp) {
    const gfx::RenderTarget target{{5, 5}, GL_RGBA8};
    const fire::ParticleSystem particles{{&fire::burst}};
    gfx::FireRenderer renderer{shaders};
    renderer.set_viewport({0, 0, 200, 200}, {}, true);
    renderer.update_trail(particles, {}, 0, 0);
    std::vector<float> values;
    for (const int index : {0, 1}) {
        renderer.draw_trail_target(index, {120, 100, 5, 5}, true, {0, 0, 5, 5},
                                   target.get_framebuffer());
        const RedChannel image{target};
        values.insert(values.end(), image.values.begin(), image.values.end());
    }
    EXPECT_NEAR(std::ranges::min(values), 0.03, 0.01);
    EXPECT_NEAR(std::ranges::max(values), 1, 0.01);
}

TEST_F(Renderer, ProbeUsesPassTimersOnlyIfTheyWorkOnAGpu) {
    const fire::ParticleSystem particles{{&fire::flame}};
    FakeGpu gpu;
    gpu.latency_frames = 0;
    gpu.ns_per_work = 1e12;  // Far more than the test's wall time.
    const auto measure_ms = [&](bool is_software_renderer) {
        gfx::FrameProbe probe{shaders,   {.is_software_renderer = is_software_renderer},
                              particles, {},
                              {32, 32},  0.016};
        return probe.measure_level_ms(gfx::max_detail_level, 1).value();
    };
    EXPECT_GT(measure_ms(false), 1e6);
    EXPECT_LT(measure_ms(true), 1e6);
    gpu.has_frozen_timestamps = true;
    EXPECT_GT(measure_ms(false), 0);
}

TEST_F(Renderer, ParticleViewDrawsOnlyInsideItsViewport) {
    const gfx::RenderTarget target{{60, 60}, GL_RGBA8};
    const fire::ParticleSystem particles{{&fire::burst, 50'000}};
    gfx::FireRenderer renderer{shaders};
    renderer.update_trail(particles, {}, 0, 0);
    renderer.draw_particles(particles, {0, 20, 60, 20}, target.get_framebuffer());
    const RedChannel image{target};
    EXPECT_GT(image.get_pixel(30, 39), 0.1);
    for (int x = 0; x < 60; ++x) ASSERT_EQ(image.get_pixel(x, 19) + image.get_pixel(x, 40), 0);
}

TEST_F(Renderer, OnlyASoftwareRendererIsFlushed) {
    const fire::ParticleSystem particles{{}};
    for (const bool is_software_renderer : {false, true}) {
        const FakeGpu gpu;
        gfx::FireRenderer renderer{shaders, {.is_software_renderer = is_software_renderer}};
        renderer.update_trail(particles, {}, 0, 0);
        renderer.draw(particles, {}, {});
        EXPECT_EQ(gpu.flush_count > 0, is_software_renderer);
        EXPECT_EQ(gpu.stall_count, 0);
    }
}

TEST_F(Renderer, TrailDecaysToZero) {
    gfx::Trail trail{{4, 4}};
    upload_trail(trail, std::vector<float>(16, 100));
    for (int step = 0; step < 250 * 8; ++step)
        trail.blur(shaders, 0.01F, std::exp2(-1 / (250 * 0.25F)));
    EXPECT_EQ(RedChannel{trail.get_target()}.get_mean(), 0);
}

TEST_F(Renderer, ImageIsIndependentOfFrameRate) { expect_frame_rate_independence(0h); }

TEST_F(Renderer, ImageIsIndependentOfFrameRateAfterTenDays) {
    expect_frame_rate_independence(240h);
}

TEST_F(Renderer, FrameDifferencesAreUniformAtHighFrameRates) {
    const gfx::RenderTarget target{{480, 360}, GL_RGBA16F};
    for (const int fps : {180, 240, 360, 1000}) {
        fire::ParticleSystem particles{{}};
        gfx::FireRenderer renderer{shaders};
        set_viewport(renderer, target.get_size());
        std::optional<RedChannel> before;
        std::vector<double> changes;
        for (int frame = 0; frame < 16; ++frame) {
            particles.step(pacing::from_seconds(1.0 / fps));
            renderer.update_trail(particles, {}, 1.0 / fps, 0);
            renderer.draw(particles, {}, fire::ColourCycle{}.get_tints({}, fire::Palette::heat),
                          target.get_framebuffer());
            const RedChannel now{target};
            if (frame > 3) changes.push_back(now.get_mean_difference(before.value()));
            before = now;
        }
        EXPECT_GT(std::ranges::min(changes), 0.7 * std::ranges::max(changes)) << fps;
    }
}

TEST_F(Renderer, FullDetailIsSharperAndIndependentOfFrameRate) {
    const auto render_flame = [&](Duration frame, bool full_detail) {
        return render_scene({}, [=] { return frame; }, {720, 720}, 240h, 200ms, full_detail);
    };
    const RedChannel full = render_flame(16'666'667ns, true);
    EXPECT_GT(full.get_roughness(1), 1.5 * render_flame(16'666'667ns, false).get_roughness(1));
    EXPECT_LT(render_flame(5ms, true).get_mean_difference(full) / full.get_mean(), 0.05);
}

TEST_F(Renderer, NoiseDecreasesWithParticleCount) {
    const auto measure_noise = [&](int particle_count) {
        return render_scene(
                   {.particle_count = particle_count}, [] { return 16ms; }, {960, 540}, {}, 160ms)
            .get_roughness(6);
    };
    EXPECT_LT(measure_noise(200'000), 0.85 * measure_noise(8000));
}

TEST_F(Renderer, TearSliceDoesNotModifyRowsAboveIt) {
    const gfx::RenderTarget target{{200, 200}, GL_RGBA8};
    const fire::ParticleSystem particles{{}};
    gfx::FireRenderer renderer{shaders};
    set_viewport(renderer, target.get_size());
    renderer.update_trail(particles, {}, 0, 0);
    renderer.draw(particles, {}, fire::ColourCycle{}.get_tints({}, fire::Palette::heat),
                  target.get_framebuffer(), {0.75F});
    const RedChannel image{target};
    EXPECT_GT(image.get_pixel(100, 49), 0.5);
    EXPECT_EQ(image.get_pixel(100, 50), 0);
}

TEST_F(Renderer, BrightnessIsIndependentOfCountAndSize) {
    for (const Scene scene : get_all_scenes()) {
        const auto measure_brightness = [&](int particle_count, glm::ivec2 size) {
            return render_scene(
                       {scene, particle_count}, [] { return 100ms; }, size, {}, 400ms)
                .get_mean();
        };
        const double reference = measure_brightness(8000, {640, 360});
        EXPECT_NEAR(measure_brightness(1000, {640, 360}) / reference, 1, 0.2);
        EXPECT_NEAR(measure_brightness(2'000'000, {640, 360}) / reference, 1, 0.2);
        EXPECT_NEAR(measure_brightness(8000, {320, 180}) / reference, 1, 0.2);
        EXPECT_NEAR(measure_brightness(8000, {2560, 1440}) / reference, 1, 0.2);
    }
}

TEST_F(Renderer, SceneChangeWhilePausedResetsTrail) {
    const gfx::RenderTarget target{{480, 360}, GL_RGBA8};
    const auto render_in_sequence = [&](std::initializer_list<Scene> scenes) {
        gfx::FireRenderer renderer{shaders};
        set_viewport(renderer, target.get_size());
        for (const Scene scene : scenes) {
            const fire::ParticleSystem particles{{scene}};
            renderer.update_trail(particles, {}, 0, 0);
            renderer.draw(particles, {}, fire::ColourCycle{}.get_tints({}, scene->palette),
                          target.get_framebuffer());
        }
        return RedChannel{target};
    };
    EXPECT_EQ(render_in_sequence({&fire::flame, &fire::burst})
                  .get_mean_difference(render_in_sequence({&fire::burst})),
              0);
}

TEST_F(Renderer, LargeSystemIsDrawnInCancellableBatches) {
    const fire::ParticleSystem particles{{.particle_count = 1'000'000}};
    for (const bool should_continue : {true, false}) {
        const gfx::GlHandle query = gfx::make_query();
        int call_count = 0;
        gfx::FireRenderer renderer{shaders, {[&] { return ++call_count == 1 || should_continue; }}};
        glBeginQuery(GL_PRIMITIVES_GENERATED, query.get_name());
        renderer.update_trail(particles, {}, 0, 0);
        glEndQuery(GL_PRIMITIVES_GENERATED);
        GLuint primitive_count = 0;
        glGetQueryObjectuiv(query.get_name(), GL_QUERY_RESULT, &primitive_count);
        EXPECT_NEAR(primitive_count, should_continue ? 1'000'000 : 131'072, 1000);
    }
}

TEST_F(Renderer, CancelledTrailIsRedrawnWhilePaused) {
    const fire::ParticleSystem particles{{}};
    const auto render_paused = [&](bool should_continue) {
        gfx::FireRenderer renderer{shaders, {[&] { return should_continue; }}};
        set_viewport(renderer, {160, 120});
        renderer.update_trail(particles, {}, 0, 0);
        should_continue = true;
        renderer.update_trail(particles, {}, 0, 0);
        const gfx::RenderTarget target{{160, 120}, GL_RGBA8};
        renderer.draw(particles, {},
                      fire::ColourCycle{}.get_tints({}, particles.get_scene().palette),
                      target.get_framebuffer());
        return RedChannel{target};
    };
    EXPECT_EQ(render_paused(false).values, render_paused(true).values);
}

TEST_F(Renderer, DrawsExtremeViewportSizesWithoutError) {
    render_scene({.particle_count = 1}, [] { return 50ms; }, {50, 50}, {}, 50ms, true);
    for (const glm::ivec2 size : {glm::ivec2{1, 1}, {1, 900}, {3000, 2}}) {
        EXPECT_TRUE(std::isfinite(
            render_scene({.particle_count = 3}, [] { return 50ms; }, size).get_mean()));
    }
}

}  // namespace
