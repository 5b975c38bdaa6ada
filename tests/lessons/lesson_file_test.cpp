#include "lessons/lesson_file.hpp"

#include <gtest/gtest.h>

#include "support/fake_window.hpp"
#include "support/temp_directory.hpp"

namespace {

using namespace support;
using measure::MetricId;

testing::AssertionResult rejects_step(const std::string& lines,
                                      std::initializer_list<std::string_view> expected_parts) {
    return throws_input_error(
        [&] { lessons::parse_lesson("[[step]]\nquestion = 'Why?'\n" + lines, "mine.toml"); },
        expected_parts);
}

TEST(LessonFile, AcceptsByteOrderMarkAndCrlf) {
    const lessons::Lesson& built_in = *lessons::get_built_in_lessons()[0];
    std::string text = "\xEF\xBB\xBF";
    for (const char c : built_in.source)
        text += c == '\n' ? std::string{"\r\n"} : std::string(1, c);
    const auto lesson = lessons::parse_lesson(text, "mine.toml");
    ASSERT_EQ(lesson->steps.size(), built_in.steps.size());
    for (std::size_t index = 0; index < built_in.steps.size(); ++index) {
        EXPECT_EQ(lesson->steps[index].answer, built_in.steps[index].answer);
        EXPECT_EQ(lesson->steps[index].code, built_in.steps[index].code);
        EXPECT_EQ(lesson->steps[index].settings, built_in.steps[index].settings);
    }
}

TEST(LessonFile, ErrorsNameTheFileTheLineAndTheKey) {
    EXPECT_TRUE(rejects_step("fps = -1", {"mine.toml:3", "fps takes"}));
    EXPECT_TRUE(rejects_step("anwser = 'x'", {"mine.toml:3", "anwser"}));
    EXPECT_TRUE(rejects_step("answer = 3", {"mine.toml:3", "answer takes text"}));
    EXPECT_TRUE(rejects_step("answer = '{C.avg_fps}'", {"mine.toml:3", "answer", "no lane C"}));
    EXPECT_TRUE(rejects_step("figures = ['speed']", {"mine.toml:3", "figures", "speed"}));
    EXPECT_TRUE(rejects_step("claims.avg_fps = [2, 1]", {"mine.toml:3", "claims takes ranges"}));
    EXPECT_TRUE(rejects_step("show-graph = 1", {"mine.toml:3", "show-graph takes true or false"}));
    EXPECT_TRUE(rejects_step("theme = 'dark'", {"mine.toml:3", "theme"}));
    EXPECT_TRUE(rejects_step("[[step.lane]]\nvsync = 'on'", {"mine.toml:4", "vsync"}));
    EXPECT_TRUE(rejects_step("[[step]]\nfps = 30", {"mine.toml:3", "no question"}));
    EXPECT_TRUE(rejects_step("watch = 'caf\xE9'", {"mine.toml:3", "UTF-8"}));
    EXPECT_TRUE(
        throws_input_error([] { lessons::parse_lesson("fps = 30", "mine.toml"); }, {"[[step]]"}));
    const TempDirectory directory;
    directory.write("font.ttf", "not a font, but long enough to have tables");
    EXPECT_TRUE(throws_input_error(
        [&] {
            lessons::parse_lesson("font = 'font.ttf'\n[[step]]\nquestion = 'Why?'",
                                  directory.get_path("mine.toml"));
        },
        {"mine.toml:1", "font", "TrueType"}));
}

TEST(LessonFile, RejectsMistypedPlaceholders) {
    const std::string lanes = "\n[[step.lane]]\nfps = 30\n[[step.lane]]\nfps = 50";
    EXPECT_TRUE(rejects_step("answer = 'At {B.avg_fsp}.'" + lanes,
                             {"mine.toml:3", "answer", "{B.avg_fsp}", "nearest is avg_fps"}));
    EXPECT_TRUE(rejects_step("watch = '{A.latency}'" + lanes, {"mine.toml:3", "latency_ms"}));
    EXPECT_TRUE(rejects_step("answer = '{B.animaton_eror_ms}'" + lanes, {"animation_error_ms"}));
    EXPECT_TRUE(rejects_step("answer = '{x} {low_fps}'", {"mine.toml:3", "low1_fps"}));
}

TEST(LessonFile, KeepsBracesThatResembleNoMetric) {
    const std::string text =
        "{A.x} {B.speed} {p.frame} {frame} {max_fps} {min_x} {{B.avg_fsp}} {A.} {} { {A.x, B.y}";
    const auto lesson = lessons::parse_lesson(
        "[[step]]\nquestion = 'Why?'\nanswer = '" + text + "'\n[[step.lane]]\n[[step.lane]]",
        "mine.toml");
    EXPECT_EQ(lessons::substitute_metrics(lesson->steps[0].answer, {}).view(), text);
}

TEST(LessonFile, SubstitutesOnlyMetricPlaceholders) {
    std::array<measure::MetricSet, 1> metrics;
    metrics[0][MetricId::avg_fps] = 60;
    const auto substitute_text = [&](std::string_view text) {
        return std::string{lessons::substitute_metrics(text, metrics).view()};
    };
    for (const char* text :
         {"100% of %s%n {} {0} {{ }} {x} { {:>9}", "if (a) { b(); }", "{", "}{", "{{{"})
        EXPECT_EQ(substitute_text(text), text);
    EXPECT_EQ(substitute_text("{ {avg_fps} } {{avg_fps}} {B.avg_fps}"),
              "{ 60.00\u00a0fps } {avg_fps} …");
}

TEST(LessonFile, ReloadsOnSaveAndKeepsTheStepAfterAnError) {
    const TempDirectory directory;
    const auto save_lesson = [&](const std::string& second_step) {
        return directory.write("mine.toml", "[[step]]\nquestion = 'One'\n[[step]]\n" + second_step);
    };
    FakeWindow window;
    window.execute_command({session::Command::open_file, save_lesson("question = 'Two'")});
    window.press_key("PageDown");
    window.press_key("PageDown");
    save_lesson("question = 'Deux'\nfps = 30");
    window.run_for(1s);
    EXPECT_EQ(window.get_view().get_lesson_step()->question, "Deux");
    EXPECT_EQ(window.session.get_settings().pacing.target.fps, 30);

    save_lesson("question = 'Zwei'\nfps = 'fast'");
    window.run_for(1s);
    EXPECT_EQ(window.get_view().get_lesson_step()->question, "Deux");
    EXPECT_TRUE(window.session.get_notification().text.view().contains("mine.toml:5"));
}

}  // namespace
