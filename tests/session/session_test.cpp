#include <gtest/gtest.h>

#include "session/json.hpp"
#include "session/report.hpp"
#include "support/fake_window.hpp"
#include "support/temp_directory.hpp"

namespace {

using namespace support;
using measure::MetricId;

TEST(Session, HitchClampsTheStepButNotTheFrameTime) {
    FakeWindow window{"hitch-ms=2998"};
    window.run_for(1s);
    window.change_settings("wait-at=present");
    window.run_for(1s);
    window.press_key("h");
    const measure::MetricSet metrics = window.run_for(4s);
    EXPECT_EQ(metrics[MetricId::longest_step_ms], 100);
    EXPECT_EQ(metrics[MetricId::max_ms], 3000);
    EXPECT_EQ(metrics[MetricId::missed], 1);
}

TEST(Session, LowTargetIsNotClamped) {
    EXPECT_NEAR(FakeWindow{"fps=1"}.run_for(20s)[MetricId::speed_percent].value(), 100, 0.1);
}

TEST(Session, SlowFirstFrameIsExcludedFromStatistics) {
    FakeWindow window;
    window.get_draw_time = [is_first = true]() mutable {
        return std::exchange(is_first, false) ? 4000ms : 2ms;
    };
    EXPECT_NEAR(window.run_for(6s)[MetricId::max_ms].value(), 16.667, 0.001);
}

TEST(Session, PauseAndSuspensionDoNotAdvanceTheScene) {
    FakeWindow window;
    const lanes::SceneClock& clock = window.get_stream().get_scene().get_simulation().get_clock();
    window.run_for(1s);
    window.press_key("Space");
    const Duration paused_time = clock.get_rendered_time();
    window.run_for(5s);
    EXPECT_EQ(clock.get_rendered_time(), paused_time);
    window.press_key(".");
    window.run_for(1s);
    EXPECT_NEAR(pacing::to_ms(clock.get_rendered_time() - paused_time), 16.667, 0.001);

    window.press_key("Space");
    window.session.suspend();
    window.clock.time += 1h;
    const measure::MetricSet metrics = window.run_for(1s);
    EXPECT_NEAR(metrics[MetricId::max_ms].value(), 16.667, 0.001);
    EXPECT_LT(metrics[MetricId::longest_step_ms], 17);
}

TEST(Session, FreezingTakesASnapshotAndMeasuringContinues) {
    FakeWindow window;
    window.run_for(1s);
    window.press_key("f");
    window.run_frame();
    const auto frame_count =
        window.get_stream().get_visible_measurements().statistics.get_frame_count();
    EXPECT_GT(window.run_for(1s)[MetricId::frames], frame_count + 50);
    EXPECT_EQ(window.get_stream().get_visible_measurements().statistics.get_frame_count(),
              frame_count);
}

TEST(Session, ReopeningLanesRestoresTheirSettings) {
    FakeWindow window;
    window.press_key("l");
    window.press_key("Down");
    const auto lanes = window.session.get_settings().lanes;
    window.press_key("l");
    EXPECT_TRUE(window.session.get_settings().lanes.empty());
    window.press_key("l");
    EXPECT_EQ(window.session.get_settings().lanes, lanes);
}

TEST(Session, PinnedRunIsKeptAfterASettingChanges) {
    FakeWindow window{"fps=30"};
    window.run_for(1s);
    window.press_key("p");
    window.press_key("Up");
    EXPECT_NEAR(window.run_for(1s)[MetricId::avg_fps].value(), 50, 0.01);
    EXPECT_NEAR(
        measure::MetricSet{{window.session.get_pinned_run().value().statistics}}[MetricId::avg_fps]
            .value(),
        30, 0.01);
}

TEST(Session, ComparisonRunsEveryModeAndRestoresTheLimiter) {
    FakeWindow window{"limiter=hybrid"};
    window.press_key("c");
    window.run_for(17s);
    ASSERT_TRUE(window.session.get_comparison().value().is_done());
    for (const auto& result : window.session.get_comparison()->get_results())
        EXPECT_GT(result.metrics[MetricId::frames], 100);
    EXPECT_EQ(window.session.get_frame_loop().get_pacing().limiter, pacing::Mode::hybrid);
}

TEST(Session, EscapeClosesTheOverlayThenTheLessonThenQuits) {
    FakeWindow window;
    window.press_key("3");
    window.press_key("?");
    EXPECT_FALSE(window.press_key("Esc"));
    EXPECT_TRUE(window.get_view().is_lesson_active());
    EXPECT_FALSE(window.press_key("Esc"));
    EXPECT_EQ(window.press_key("Esc"), session::Command::quit);
}

TEST(Session, InvalidPresetLeavesSettingsUnchanged) {
    const TempDirectory directory;
    FakeWindow window{"fps=75"};
    const settings::Settings before = window.session.get_settings();
    const std::string file = directory.write("bad.TOML", "fps = 30\nlimiter = 'unknown'\n");
    EXPECT_TRUE(throws_input_error(
        [&] { window.execute_command({session::Command::open_file, file}); }, {"bad.TOML:2"}));
    EXPECT_EQ(window.session.get_settings(), before);
    window.execute_command({session::Command::open_file, directory.write("good.toml", "fps = 30")});
    EXPECT_EQ(window.session.get_settings().pacing.target.fps, 30);
}

TEST(Session, HotkeyEditsOnlyTheSelectedLane) {
    FakeWindow window;
    window.press_key("l");
    auto expected = window.session.get_settings().lanes;
    for (const char* key : {"m", "t", "Left", "w", "Up"}) window.press_key(key);
    expected[1].pacing.limiter = pacing::Mode::sleep;
    expected[1].pacing.timestep = pacing::Stepping::smoothed;
    expected[0].pacing.wait_at = settings::WaitAt::start;
    expected[0].pacing.target = {90};
    EXPECT_EQ(window.session.get_settings().lanes, expected);
    window.press_key("l");
    EXPECT_EQ(window.session.get_settings(), settings::Settings{});
}

TEST(Session, PauseStateIsPerView) {
    for (const char* view_key : {"b", "3", "c"}) {
        FakeWindow window;
        window.press_key("Space");
        window.press_key(view_key);
        EXPECT_FALSE(window.get_view().is_paused()) << view_key;
        window.press_key("Esc");
        EXPECT_TRUE(window.get_view().is_paused()) << view_key;
    }
}

TEST(Session, ComparisonRejectsHitchPauseAndFreeze) {
    FakeWindow window;
    window.press_key("c");
    while (window.get_view().get_if<loop::Comparison>() != nullptr) {
        for (const char* key : {"h", "Space", ".", "f"}) window.press_key(key);
        EXPECT_FALSE(window.get_view().is_paused());
        window.run_for(100ms);
    }
    for (const auto& result : window.session.get_comparison().value().get_results())
        EXPECT_LT(result.metrics[MetricId::max_ms].value(), 17);
}

TEST(Session, InternalStallsAreExcludedFromStatistics) {
    for (const char* spec :
         {"wait-at=start", "wait-at=present", "wait-at=just-in-time", "fps=400"}) {
        for (const Duration stall : {3ms, 9ms, 25ms, 700ms}) {
            FakeWindow window{spec};
            const double period_ms = window.run_for(1s)[MetricId::target_ms].value();
            window.session.execute_command({session::Command::pin});
            window.clock.time += stall;
            window.session.apply_changes();
            window.run_for(1s);
            window.next_input_duration =
                stall + loop::event_poll_stall_threshold;  // A window drag.
            const measure::MetricSet metrics = window.run_for(2s);
            EXPECT_NEAR(metrics[MetricId::max_ms].value(), period_ms, 1e-3)
                << spec << stall.count();
            EXPECT_NEAR(metrics[MetricId::min_ms].value(), period_ms, 1e-3)
                << spec << stall.count();
            EXPECT_EQ(metrics[MetricId::missed], 0);
        }
    }
}

TEST(Session, RateAndHistoryUpdateWhileTheTargetIsDragged) {
    FakeWindow window{"fps=100"};
    window.run_for(2s);
    for (int fps = 101; fps <= 200; ++fps) {
        window.change_settings(fmt::format("fps={}", fps));
        window.run_frame();
        ASSERT_GT(window.get_measurements().history.get_newest_time(), window.clock.time - 20ms);
        ASSERT_TRUE(window.get_measurements().meter.get_rates());
    }
    EXPECT_GT(window.get_measurements().meter.get_rates()->fps, 140);
    EXPECT_FALSE(window.get_measurements().meter.is_current());
    window.run_for(600ms);
    EXPECT_TRUE(window.get_measurements().meter.is_current());
    EXPECT_NEAR(window.get_measurements().meter.get_rates()->fps, 200, 0.01);
}

TEST(Session, FilesInUseAreNotOverwritten) {
    using session::Command;
    const TempDirectory directory;
    const std::string log = directory.write("game.csv", "FrameTime\n10\n");
    FakeWindow window;
    window.session.reserve_file({directory.get_path("last.png"), "written by --screenshot"});
    window.execute_command({Command::open_file, log});
    window.press_key("l");
    EXPECT_TRUE(throws_input_error([&] { window.start_recording(log); }, {"read by lane A"}));
    EXPECT_TRUE(throws_input_error([&] { window.start_recording(directory.get_path("last.png")); },
                                   {"--screenshot"}));
    window.start_recording(directory.write("run.csv", "old"));
    for (const Command command : {Command::save_preset, Command::open_file})
        EXPECT_TRUE(throws_input_error(
            [&] { window.execute_command({command, directory.get_path("./run.csv")}); },
            {"being recorded"}));
}

TEST(Session, ExitSummaryReportsTheEffectiveWaitPointOfEachLane) {
    const FakeWindow window{
        parse_settings("", {"limiter=hybrid", "limiter=delay", "limiter=precise"})};
    const session::Json lanes = session::Json::parse(session::format_exit_summary(
                                                         window.session, "", session::Format::json))
                                    .at("lanes");
    EXPECT_EQ(lanes.at(0).at("wait_at"), "present");
    EXPECT_EQ(lanes.at(1).at("wait_at"), "start");
    EXPECT_EQ(lanes.at(2).at("wait_at"), "just-in-time");
}

TEST(Session, ReloadingALessonWithAnExcessivelyNestedKeyKeepsTheLesson) {
    const TempDirectory directory;
    const std::string lesson = "[[step]]\nquestion = 'Original'\n";
    FakeWindow window;
    window.execute_command({session::Command::lesson, directory.write("lesson.toml", lesson)});
    std::string key = "a";
    for (int part_count = 1; part_count < 40'000; ++part_count) key += ".a";
    directory.write("lesson.toml", lesson + key + " = 1\n");
    window.run_for(1s);

    const session::Notification& notification = window.session.get_notification();
    EXPECT_TRUE(notification.is_error);
    EXPECT_TRUE(notification.text.view().contains("lesson.toml:3")) << notification.text.view();
    EXPECT_TRUE(notification.text.view().contains("nesting exceeds")) << notification.text.view();
    ASSERT_NE(window.get_view().get_lesson_step(), nullptr);
    EXPECT_EQ(window.get_view().get_lesson_step()->question, "Original");
}

}  // namespace
