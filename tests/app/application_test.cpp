// The whole program in a real window.
#include "app/application.hpp"

#include <GLFW/glfw3.h>
#include <gtest/gtest.h>

#include "support/allocations.hpp"
#include "support/fake_window.hpp"
#include "support/temp_directory.hpp"

namespace {

using namespace std::chrono_literals;
using measure::MetricId;

struct TestApplication {
    explicit TestApplication(std::vector<std::string> arguments)
        : options{app::parse_command_line(std::move(arguments))} {}

    template <typename Predicate>
    bool run_until(Predicate is_done) {
        for (const auto deadline = session.now() + 20s;
             session.now() < deadline && application.process_requests();) {
            application.run_frame();
            if (is_done()) return true;
        }
        return false;
    }

    bool run_for(pacing::Duration duration) {
        return run_until([&, end = session.now() + duration] { return session.now() > end; });
    }

    const lanes::FrameStream& get_stream() const { return session.get_view().get_window_stream(); }

    app::LaunchOptions options;
    app::Application application{options};
    session::Session& session = application.get_session();
};

TEST(Application, SteadyFrameDoesNotAllocateInAnyView) {
    const support::TempDirectory directory;
    for (std::vector<std::string> arguments : std::initializer_list<std::vector<std::string>>{
             {"--record", directory.get_path("run.csv"), "--render-stage", "all"},
             {"--lane", "fps=30", "--lane",
              "capture=" + directory.write("log.csv", "FrameTime\n9\n"), "--lane-run", "live"},
             {"--lane-view", "motion", "--lane", "model-tearing=on,fps=90", "--lane",
              "model-queue=2", "--lane-run", "live"},
             {"--lane-view", "pointer", "--model-queue", "2"},
             {"--lesson", "2"}}) {
        arguments.insert(arguments.end(), {"--size", "800x600", "--particles", "500"});
        TestApplication program{arguments};
        for (const settings::GraphDescriptor& graph : settings::graphs) {
            ASSERT_TRUE(program.run_until([&, frame_count = 0]() mutable {
                return program.session.get_view().get_metrics().front()[MetricId::frames] > 5 &&
                       ++frame_count > 5;
            }));
            const std::int64_t allocation_count = support::get_allocation_count();
            // Each run includes a metrics update, and together they include a monitor poll.
            ASSERT_TRUE(program.run_for(260ms));
            EXPECT_EQ(support::get_allocation_count(), allocation_count)
                << arguments.front() << " " << graph.name;
            program.session.execute_command(session::make_key_request("g").value());
        }
    }
}

TEST(Application, GpuTimeIncludesTheShaderLoadAndExcludesTheCpuLoad) {
    const auto measure_frames = [](const char* load_option) {
        TestApplication program{{"--limiter", "off", "--size", "160x120", "--no-panel",
                                 "--particles", "100", load_option, "40"}};
        const measure::Statistics& statistics = program.get_stream().get_measurements().statistics;
        EXPECT_TRUE(program.run_until([&] { return statistics.get_frame_count() >= 30; }));
        return program.get_stream().compute_metrics({}, {});
    };
    const measure::MetricSet cpu_bound = measure_frames("--load-ms");
    EXPECT_GE(cpu_bound[MetricId::cpu_ms], 40);
    EXPECT_GT(cpu_bound[MetricId::gpu_ms], 0);
    EXPECT_LE(cpu_bound[MetricId::gpu_ms].value() + 39, cpu_bound[MetricId::mean_ms]);
    EXPECT_GT(measure_frames("--gpu-load-ms")[MetricId::gpu_ms], cpu_bound[MetricId::gpu_ms]);
}

TEST(Application, ParticlesAreSteppedIntoTheVertexBufferOnceForAllTornSlices) {
    TestApplication program{{"--size", "160x120", "--no-panel", "--detail", "low", "--fps", "200",
                             "--model-hz", "30", "--model-tearing"}};
    const measure::Statistics& statistics = program.get_stream().get_measurements().statistics;
    ASSERT_TRUE(program.run_until([&] { return statistics.get_frame_count() >= 30; }));
    const measure::RenderMetrics metrics = program.application.get_render_metrics();
    // A slow frame respawns more particles, but no frame uploads more than both attributes.
    EXPECT_GE(metrics.uploaded_byte_count, 4 * 8000);
    EXPECT_LE(metrics.uploaded_byte_count, 8 * 8000);
    // Only some frames are timed, and at this rate only some of those have a blur pass.
    EXPECT_TRUE(program.run_until([&] {
        return std::ranges::all_of(program.application.get_render_metrics().pass_ms,
                                   [](std::optional<double> time_ms) { return time_ms > 0; });
    }));
}

TEST(DetailSelector, CalibratesOnlyAtTheStartOfAMeasurementOrAfterAResize) {
    const gfx::Window window{{64, 64}, false};
    const gfx::ShaderSet shaders;
    support::FakeWindow program{"particles=100"};
    app::DetailSelector selector;
    const auto needs_calibration = [&](int viewport_size, int framebuffer_size) {
        selector.observe_frame(program.session, glm::ivec2{viewport_size},
                               glm::ivec2{framebuffer_size});
        return selector.needs_calibration();
    };
    // At this refresh rate any renderer is within the budget, and at the next one none is.
    program.session.set_system_info({.reported_refresh_hz = 0.01});
    ASSERT_TRUE(needs_calibration(32, 64));
    EXPECT_FALSE(selector.calibrate(program.session, shaders, {[] { return false; }}));
    ASSERT_TRUE(selector.needs_calibration());
    EXPECT_TRUE(selector.calibrate(program.session, shaders, {}));
    EXPECT_EQ(selector.get_level(settings::Detail::automatic), gfx::max_detail_level);
    EXPECT_EQ(selector.get_level(settings::Detail::low), gfx::low_detail_level);
    EXPECT_FALSE(needs_calibration(32, 64));

    program.session.set_system_info({.reported_refresh_hz = 1e7});
    ASSERT_TRUE(needs_calibration(32, 64));
    EXPECT_TRUE(selector.calibrate(program.session, shaders, {}));
    EXPECT_EQ(selector.get_level(settings::Detail::automatic), gfx::low_detail_level);

    program.session.set_system_info({});
    program.run_for(1s);
    EXPECT_FALSE(needs_calibration(30, 64));
    EXPECT_TRUE(needs_calibration(30, 60));
    program.change_settings("detail=full");
    EXPECT_FALSE(needs_calibration(20, 50));
}

// Needs a display whose swaps block on vsync, such as Weston.
TEST(BlockingVsync, HotkeyChangesTheDetectedVsyncState) {
    using measure::VsyncState;
    TestApplication program{
        {"--limiter", "off", "--size", "160x120", "--no-panel", "--particles", "100"}};
    for (const VsyncState expected :
         {VsyncState::inactive, VsyncState::active, VsyncState::inactive}) {
        EXPECT_TRUE(program.run_until([&] {
            return program.get_stream().get_measurements().meter.is_current() &&
                   program.get_stream().get_display().get_vsync_state() == expected;
        }));
        program.session.execute_command(session::make_key_request("v").value());
    }
}

// Needs a Wayland compositor, which sends a minimised window no frame callbacks.
TEST(BlockingVsync, HiddenWindowCountsNoFramesAndCommitsItsCaptureOnExit) {
    for (const char* vsync : {"on", "off"}) {
        const support::TempDirectory directory;
        TestApplication program{{"--vsync", vsync, "--size", "160x120", "--duration", "2",
                                 "--record", directory.get_path("run.csv")}};
        const measure::Statistics& statistics = program.get_stream().get_measurements().statistics;
        ASSERT_TRUE(program.run_until([&] { return statistics.get_frame_count() > 20; }));
        EXPECT_EQ(statistics.get_display_totals().source, measure::DisplaySource::estimated);
        const std::int64_t frame_count = statistics.get_frame_count();
        glfwIconifyWindow(program.application.get_window().get_handle());
        program.application.run();
        EXPECT_LE(statistics.get_frame_count() - frame_count, 4);
        EXPECT_EQ(capture::load_capture(directory.get_path("run.csv")).statistics.get_frame_count(),
                  statistics.get_frame_count());
    }
}

}  // namespace
