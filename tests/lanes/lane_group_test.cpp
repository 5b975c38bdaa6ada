#include <gtest/gtest.h>

#include <fstream>

#include "support/fake_window.hpp"
#include "support/temp_directory.hpp"

namespace {

using namespace support;
using measure::MetricId;
using Phase = lanes::LaneGroup::Phase;

const lanes::SceneState& get_drawn_state(const lanes::FrameStream& lane) {
    return lane.get_scene().get_scanout().get_newest();
}

measure::MetricSet compute_metrics(const lanes::FrameStream& lane) {
    return lane.compute_metrics({}, {});
}

TEST(Lanes, ProduceFramesOnTheSystemClock) {
    TestWindow<pacing::Clock> window{
        pacing::make_system_clock(),
        parse_settings("fps=200", {"limiter=sleep", "limiter=precise"}),
        {.core_count = 8}};
    window.run_until(
        [&] { return window.get_lane_frame_count(0) > 5 && window.get_lane_frame_count(1) > 5; });
    EXPECT_EQ(window.get_lanes().get_phase(), Phase::live);
}

TEST(Lanes, EachRunsItsOwnLimiter) {
    FakeWindow window{parse_settings("fps=100,wait-at=start", {"limiter=sleep", "limiter=spin"})};
    window.run_until(
        [&] { return window.get_lane_frame_count(0) > 30 && window.get_lane_frame_count(1) > 30; });
    EXPECT_EQ(window.get_lanes().get_phase(), Phase::live);
    const measure::MetricSet sleep = compute_metrics(window.get_lane(0));
    const measure::MetricSet spin = compute_metrics(window.get_lane(1));
    for (const measure::MetricSet& metrics : {sleep, spin}) {
        EXPECT_EQ(metrics[MetricId::min_ms], 10);
        EXPECT_EQ(metrics[MetricId::max_ms], 10);
    }
    // A sleep costs FakeClock::cpu_time_per_sleep. A spin lasts the period minus min_lane_cpu_time.
    EXPECT_NEAR(sleep[MetricId::wait_cpu_us].value(), 15, 1e-9);
    EXPECT_NEAR(spin[MetricId::wait_cpu_us].value(), 9950, 1e-9);
}

TEST(Lanes, HitchStallsOneFrameOfEachLane) {
    FakeWindow window{
        parse_settings("fps=100,hitch-ms=40,wait-at=present", {"limiter=sleep", "limiter=spin"})};
    window.run_for(200ms);
    window.press_key("h");
    window.run_for(200ms);
    for (const lanes::FrameStream& lane : window.get_lanes().get_streams()) {
        EXPECT_EQ(compute_metrics(lane)[MetricId::max_ms], 40);
        EXPECT_EQ(compute_metrics(lane)[MetricId::missed], 1);
    }
}

TEST(Lanes, OversubscriptionFollowsEstimatedCoreUsage) {
    const auto is_oversubscribed = [](int core_count,
                                      std::initializer_list<std::string_view> lanes) {
        return lanes::is_cpu_oversubscribed(parse_settings("", lanes), {.core_count = core_count});
    };
    EXPECT_FALSE(is_oversubscribed(2, {"fps=60", "limiter=delay", "limiter=hybrid"}));
    EXPECT_TRUE(is_oversubscribed(2, {"fps=60", "limiter=spin"}));
    EXPECT_TRUE(is_oversubscribed(2, {"load-ms=8", "load-ms=8"}));
    EXPECT_FALSE(is_oversubscribed(2, {"limiter=off,model-queue=2", "limiter=off,model-queue=1"}));
    EXPECT_FALSE(is_oversubscribed(4, {"limiter=off", "limiter=spin"}));
    EXPECT_TRUE(is_oversubscribed(1, {"fps=60"}));
    EXPECT_FALSE(is_oversubscribed(1, {"capture=x.csv"}));
}

TEST(Lanes, OversubscribedLanesAreRecordedSequentiallyAndCountedOnce) {
    FakeWindow window{parse_settings("", {"limiter=spin", "limiter=off"}), 2, 100ms};
    EXPECT_EQ(window.get_lanes().get_phase(), Phase::recording);
    std::int64_t recorded_frame_count = 0;
    window.run_until([&] {
        EXPECT_EQ(window.get_lane_frame_count(1), 0);
        recorded_frame_count = window.get_lane_frame_count(0);
        return window.get_lanes().get_recording_index() > 0;
    });
    EXPECT_EQ(recorded_frame_count, 6);
    window.run_until([&] { return window.get_lanes().get_phase() == Phase::replaying; });
    window.run_until([&] { return get_drawn_state(window.get_lane(0)).scene_time > 400ms; });
    EXPECT_EQ(window.get_lane_frame_count(0), recorded_frame_count);
    EXPECT_FALSE(window.get_lanes().has_live_lane());
}

TEST(Lanes, LessonDrawsTheRecordingLaneAndCachesRecordings) {
    FakeWindow window{settings::Settings{}, 1, 300ms};
    window.press_key("4");
    window.run_until([&] { return get_drawn_state(window.get_lane(0)).frame_number > 1; });
    EXPECT_EQ(window.get_lanes().get_phase(), Phase::recording);
    window.run_until([&] { return window.get_lanes().get_phase() == Phase::replaying; });
    const std::int64_t frame_count = window.get_lane_frame_count(1);
    for (const char* key : {"PageDown", "PageDown", "PageUp"}) window.press_key(key);
    EXPECT_EQ(window.get_lanes().get_phase(), Phase::replaying);
    EXPECT_EQ(window.get_lane_frame_count(1), frame_count);
}

TEST(Lanes, CaptureContinuesAcrossEditsAndRestarts) {
    const TempDirectory directory;
    FakeWindow window{parse_settings("", {"fps=1", "limiter=off,timestep=per-frame"})};
    window.start_recording(directory.get_path("lanes.csv"));
    for (const char* key :
         {"h", "m", "s", "t", "Space", "s", "f", "l", "l", "p", "w", "b", "Esc"}) {
        window.press_key(key);
        for (int frame = 0; frame < 4; ++frame) window.run_frame();
    }
    window.run_until(
        [&] { return window.get_lane_frame_count(0) > 0 && window.get_lane_frame_count(1) > 0; });
    window.finish_recording();
    EXPECT_GE(capture::load_capture(directory.get_path("lanes.csv")).streams.size(), 2);
}

// A capture lane needs no thread, so a scripted clock can drive it.
struct ReplayedLanes {
    explicit ReplayedLanes(const char* csv)
        : lanes{parse_settings("", {"capture=" + directory.write("%s%n##.csv", csv)}),
                {},
                cache,
                {},
                {}} {
        while (!lanes.is_playing()) lanes.update_phase(now);
    }

    // Returns the scene time of the last image.
    Duration advance(int image_count, bool is_paused = false) {
        while (image_count-- > 0) lanes.advance(now += 16'666'667ns + get_jitter(), {}, is_paused);
        return get_drawn_state(lanes.get_streams()[0]).scene_time;
    }

    TempDirectory directory;
    capture::CaptureCache cache;
    lanes::LaneGroup lanes;
    Time now{1h};
    std::function<Duration()> get_jitter = [is_early = true]() mutable {
        return (is_early = !is_early) ? -4ms : 4ms;
    };
};

TEST(Lanes, WindowJitterDoesNotAffectSceneTime) {
    ReplayedLanes replay{"FrameTime\n16.666667\n"};
    EXPECT_EQ(replay.lanes.get_streams()[0].get_measurements().title.view(), "%s%n##.csv");
    Duration scene_time = replay.advance(10);
    for (int image = 0; image < 200; ++image) {
        const Duration next = replay.advance(1);
        ASSERT_EQ(next - std::exchange(scene_time, next), 16'666'667ns);
    }
}

TEST(Lanes, SlowMotionReplaysTwoSecondsAndThenResumesPlayback) {
    ReplayedLanes replay{"FrameTime\n10\n"};
    const Duration end_time = replay.advance(300);
    replay.lanes.set_slow_motion(20);
    EXPECT_NEAR(pacing::to_ms(replay.advance(600)), pacing::to_ms(end_time - 2s + 500ms), 11);
    replay.lanes.set_slow_motion({});
    const Duration paused_time = replay.advance(10);
    EXPECT_NEAR(pacing::to_ms(paused_time - replay.lanes.get_playback_time()), -5, 6);
    EXPECT_EQ(replay.advance(50, true), paused_time);
    EXPECT_NEAR(pacing::to_ms(replay.advance(1) - paused_time), 17, 10);
}

TEST(Lanes, PauseStopsTheRaceTimer) {
    ReplayedLanes replay{"FrameTime\n10\n"};
    replay.advance(30);
    replay.advance(60, true);
    replay.advance(60);
    EXPECT_NEAR(get_drawn_state(replay.lanes.get_streams()[0]).race.get_result_s().value(), 1,
                1e-9);
}

TEST(Lanes, ReplayUsesTheLoggedDisplayTimes) {
    std::string log =
        "Application,Dropped,MsBetweenPresents,MsBetweenDisplayChange,MsUntilDisplayed\n";
    for (int row = 0; row < 500; ++row) log += row % 5 == 0 ? "g,0,10,50,3\n" : "g,1,10,0,0\n";
    ReplayedLanes replay{log.c_str()};
    Duration previous_time = replay.advance(20);
    int update_count = 0;
    for (int image = 0; image < 60; ++image) {
        const Duration step = replay.advance(1) - previous_time;
        ASSERT_TRUE(step == 0ms || step == 50ms);
        update_count += step > 0ms ? 1 : 0;
        previous_time += step;
    }
    EXPECT_EQ(update_count, 20);

    replay.lanes.seek(0, 4005ms);
    EXPECT_EQ(replay.lanes.get_capture_position(0), 4s);
}

TEST(Lanes, ModifiedCaptureIsReloaded) {
    const TempDirectory directory;
    capture::CaptureCache cache;
    for (const std::string rows : {"10\n", "10\n20\n"}) {
        const auto future =
            cache.request({{}, directory.write("log.csv", "FrameTime\n" + rows)}, 60);
        EXPECT_EQ(future.get().statistics.get_frame_count(), std::ranges::count(rows, '\n'));
    }
}

TEST(Lanes, ReplayedFramesPerImageAreBounded) {
    ReplayedLanes replay{"ms\n0.000001\n"};
    replay.now += 24h;
    replay.advance(3);
    EXPECT_LT(
        replay.lanes.get_streams()[0].get_scene().get_simulation().get_clock().get_wall_time(),
        1ms);
}

TEST(Lanes, UnreadableCaptureRemovesOnlyItsLane) {
    const TempDirectory directory;
    FakeWindow window{parse_settings(
        "", {"fps=30", "capture=" + directory.write("bad.csv", "MsBetweenPresents\nx\n")})};
    window.run_until([&] { return window.session.get_notification().is_error; });
    EXPECT_TRUE(window.session.get_notification().text.view().contains("bad.csv:2"));
    EXPECT_EQ(window.session.get_settings().lanes.size(), 1);
}

// The maximum time between consecutive samples that their frames' intervals do not cover.
Duration find_max_gap(const measure::Measurements& measurements) {
    const auto& samples = measurements.history.get_samples();
    Duration max_gap{};
    for (std::size_t index = 1; index < samples.size(); ++index) {
        const Duration covered_time =
            pacing::from_ms(samples[index].intervals[0].max_ms) * samples[index].frame_count;
        max_gap = std::max(max_gap, samples[index].time - samples[index - 1].time - covered_time);
    }
    return max_gap;
}

TEST(Lanes, FreezingLeavesNoGapInLiveOrReplayedHistory) {
    const TempDirectory directory;
    FakeWindow window{parse_settings(
        "", {"fps=100", "capture=" + directory.write("log.csv", "FrameTime\n10\n")})};
    window.run_until([&] { return window.get_lane_frame_count(0) > 5; });
    window.press_key("f");
    const std::int64_t frozen_frame_count = window.get_lane_frame_count(0);
    window.run_until([&] { return window.get_lane_frame_count(0) > frozen_frame_count + 20; });
    EXPECT_EQ(window.get_lane(0).get_visible_measurements().statistics.get_frame_count(),
              frozen_frame_count);
    window.press_key("f");
    window.run_until([&] { return window.get_lane_frame_count(0) > frozen_frame_count + 30; });
    for (const lanes::FrameStream& lane : window.get_lanes().get_streams())
        EXPECT_LT(find_max_gap(lane.get_visible_measurements()), 1ms);
}

TEST(Lanes, ParticleCountChangeResetsMetricsAndStartsASegment) {
    const TempDirectory directory;
    FakeWindow window{parse_settings("", {"fps=200"})};
    window.start_recording(directory.get_path("run.csv"));
    window.run_until([&] { return window.get_lane_frame_count(0) > 5; });
    const std::int64_t old_frame_count = window.get_lane_frame_count(0);
    window.change_settings("particles=100");
    EXPECT_EQ(window.get_lane_frame_count(0), 0);
    window.run_until([&] { return window.get_lane_frame_count(0) > old_frame_count; });
    window.finish_recording();
    const auto streams = capture::load_capture(directory.get_path("run.csv")).streams;
    ASSERT_EQ(streams.size(), 3);
    EXPECT_EQ(streams[0].frame_count, window.get_lane_frame_count(0));
    EXPECT_EQ(streams[1].frame_count, old_frame_count);
}

TEST(Lanes, PipeCaptureIsKeptWhenTheDisplayChanges) {
    const TempDirectory directory;
    const std::string pipe = directory.make_pipe("pipe");
    FakeWindow window;
    window.execute_command({session::Command::open_file, pipe});
    std::ofstream{pipe} << "frame_ms\n10\n30\n";
    for (const double hz : {0, 100}) {
        settings::Settings settings = window.session.get_settings();
        settings.lanes[0].pacing.model.hz = hz;
        window.set_settings(settings);
        window.run_until([&] { return window.get_lanes().is_playing(); });
        EXPECT_EQ(window.get_lanes().get_capture(0)->compute_metrics()[MetricId::avg_fps], 50);
    }
    for (const char* key : {"l", "l"}) window.press_key(key);
    EXPECT_EQ(window.session.get_settings().lanes.at(0).capture, "")
        << "a pipe cannot be read twice";
}

TEST(Lanes, PipeWithoutAWriterCanBeClosed) {
    const TempDirectory directory;
    FakeWindow window;
    window.execute_command({session::Command::open_file, directory.make_pipe("pipe")});
    window.run_frame();
    EXPECT_EQ(window.get_lanes().get_phase(), Phase::loading);
    window.press_key("r");
    EXPECT_EQ(window.get_view().get_lanes(), nullptr);
}

}  // namespace
