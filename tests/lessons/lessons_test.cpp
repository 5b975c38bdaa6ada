#include <gtest/gtest.h>

#include "settings/descriptions.hpp"
#include "support/fake_lane.hpp"
#include "support/fake_window.hpp"

namespace {

using namespace support;
using measure::MetricId;

constexpr Duration step_duration = 7s;

std::vector<measure::MetricSet> run_lesson_step(const lessons::Step& step) {
    const settings::Settings settings = lessons::make_step_settings(step, {});
    if (settings.lanes.empty()) {
        FakeWindow window;
        window.clock.timer_model = make_late_timer(50us, 90us);
        window.set_settings(settings);
        return {window.run_for(step_duration)};
    }
    std::vector<measure::MetricSet> metrics;
    for (const settings::LaneSettings& lane_settings : settings.lanes) {
        FakeLane lane{lane_settings, settings};
        lane.clock.timer_model = make_late_timer(50us, 90us);
        metrics.push_back(lane.run_for(step_duration));
    }
    return metrics;
}

TEST(Lessons, EveryStepMeetsItsExpectations) {
    ASSERT_EQ(lessons::get_built_in_lessons().size(), 16);
    for (const lessons::SharedLesson& lesson : lessons::get_built_in_lessons()) {
        for (const lessons::Step& step : lesson->steps) {
            SCOPED_TRACE(step.question);
            const auto metrics = run_lesson_step(step);
            ASSERT_FALSE(step.expectations.empty());
            for (const lessons::ExpectedRange& expectation : step.expectations) {
                EXPECT_GE(expectation.metric.get_value(metrics), expectation.min)
                    << measure::get_metric(expectation.metric.id).key;
                EXPECT_LE(expectation.metric.get_value(metrics), expectation.max)
                    << measure::get_metric(expectation.metric.id).key;
            }
            const std::string answer{lessons::substitute_metrics(step.answer, metrics).view()};
            EXPECT_NE(answer, step.answer);
            EXPECT_EQ(answer.find_first_of("{}"), std::string::npos) << answer;
            EXPECT_FALSE(answer.contains("…")) << answer;
            EXPECT_TRUE(lessons::is_answer_ready(step, metrics));
            EXPECT_FALSE(
                lessons::is_answer_ready(step, std::vector<measure::MetricSet>(metrics.size())));
            EXPECT_EQ(lessons::find_failed_expectation(step, metrics), nullptr);
        }
    }
}

TEST(Lessons, TickLoadIsChargedForEachSimulatedTick) {
    // At 20 fps, a frame simulates three ticks of 1/60 s.
    const settings::Settings settings =
        parse_settings("fps=20,timestep=fixed,tick-load-ms=4,load-ms=1");
    FakeLane lane{{settings.pacing}, settings};
    EXPECT_NEAR(lane.run_for(2s)[MetricId::cpu_ms].value(), 13, 0.2);
}

TEST(Lessons, SimulatesVsyncOnlyIfTheDriverIgnoresIt) {
    for (const bool swap_blocks : {true, false}) {
        FakeWindow window;
        window.forced_vsync = swap_blocks;
        window.reported_vsync_state =
            swap_blocks ? pacing::VsyncState::active : pacing::VsyncState::inactive;
        window.press_key("5");
        EXPECT_TRUE(window.get_view().is_code_hidden());
        EXPECT_NEAR(window.run_for(3s)[MetricId::avg_fps].value(), 60, 0.1);
        EXPECT_EQ(window.get_view().get_if<lessons::Player>()->simulates_vsync, !swap_blocks);
        window.press_key("PageDown");
        EXPECT_FALSE(window.get_view().is_code_hidden());
    }
}

TEST(LessonPlayer, AdvancesThroughEveryStepAndThenRestoresTheSettings) {
    FakeWindow window{"fps=75,particles=1234,scene=burst"};
    const settings::Settings initial_settings = window.session.get_settings();
    window.press_key("PageDown");
    for (const lessons::SharedLesson& lesson : lessons::get_built_in_lessons()) {
        for (const lessons::Step& step : lesson->steps) {
            ASSERT_EQ(window.get_view().get_lesson_step(), &step);
            EXPECT_FALSE(window.get_view().has_modified_settings());
            window.press_key("PageDown");
            EXPECT_TRUE(window.get_view().get_if<lessons::Player>()->is_revealed);
            window.press_key("Right");
        }
        ASSERT_TRUE(window.get_view().is_lesson_active() &&
                    window.get_view().get_lesson_step() == nullptr);
        window.press_key("PageDown");
    }
    EXPECT_FALSE(window.get_view().is_lesson_active());
    EXPECT_EQ(window.session.get_settings(), initial_settings);
}

TEST(LessonPlayer, MenuSelectsLessonsThatHaveNoHotkey) {
    FakeWindow window;
    for (const char* key : {"0", "Up", "Up", "PageDown"}) window.press_key(key);
    EXPECT_EQ(window.get_view().get_if<lessons::Player>()->built_in_index, 15);
}

TEST(LessonPlayer, StepsBackAcrossLessonsAndDetectsModifiedSettings) {
    FakeWindow window;
    window.press_key("2");
    window.press_key("PageUp");
    window.press_key("PageUp");
    EXPECT_EQ(window.get_view().get_lesson_step(),
              &lessons::get_built_in_lessons()[0]->steps.back());
    window.press_key("m");
    EXPECT_TRUE(window.get_view().has_modified_settings());
    window.press_key("r");
    EXPECT_FALSE(window.get_view().has_modified_settings());
}

TEST(BlindTest, AssignsTheFaultToOneRandomLane) {
    for (const char* spec :
         {"fault=jitter", "fault=hitches", "fault=uneven-cap", "fault=input-lag"}) {
        FakeWindow window{spec};
        window.press_key("b");
        std::array<int, 2> fault_counts{};
        for (int round = 0; round < 100; ++round) {
            ASSERT_TRUE(window.get_view().hides_lanes());
            const std::size_t faulty_index =
                window.get_view().get_if<lessons::BlindTest>()->faulty_index;
            ++fault_counts.at(faulty_index);
            const auto& lanes = window.session.get_settings().lanes;
            ASSERT_NE(lanes[0].pacing, lanes[1].pacing);
            ASSERT_EQ(settings::describe_pacing(lanes[1 - faulty_index].pacing).view(),
                      "refresh, precise, wait at start");
            for (int press = 0; press < 2; ++press)
                window.session.execute_command({session::Command::next});
        }
        EXPECT_NEAR(fault_counts[0], 50, 20);
    }
}

TEST(BlindTest, ConclusionNamesTheDetectedAndUndetectedStrengths) {
    FakeWindow window;
    window.press_key("b");
    const auto play_rounds = [&](std::initializer_list<bool> vote_results) {
        for (const bool is_correct : vote_results) {
            window.press_key((window.get_view().get_if<lessons::BlindTest>()->faulty_index == 1) ==
                                     is_correct
                                 ? "Right"
                                 : "Left");
            // Revealing the answer again must not count the vote twice.
            for (const char* key : {"PageDown", "PageUp", "PageDown", "PageDown"})
                window.press_key(key);
        }
        return std::string{
            window.session.get_votes().format_conclusion(settings::Fault::hitches, 60).view()};
    };
    EXPECT_EQ(play_rounds({true, true}),
              "Vote 3 times at one strength, to tell seeing from guessing.");
    EXPECT_EQ(play_rounds({true}), "This class could see hitches of 60 ms. Try a weaker fault.");
    window.press_key("Down");
    EXPECT_EQ(play_rounds({true, false, true}),
              "This class could see hitches of 60 ms, but not hitches of 48 ms.");
    EXPECT_EQ(window.session.get_votes().get_scores().at(40).round_count, 3);
}

}  // namespace
