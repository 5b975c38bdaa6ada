#include "settings/toml_file.hpp"

#include <gtest/gtest.h>

#include "lessons/lesson_file.hpp"
#include "settings/preset.hpp"
#include "support/temp_directory.hpp"

namespace {

using namespace support;

std::string repeat_text(std::string_view text, int count) {
    std::string repeated;
    for (int index = 0; index < count; ++index) repeated += text;
    return repeated;
}

TEST(TomlFile, DeepNestingIsRejectedWithTheLimit) {
    const TempDirectory directory;
    const std::string key = repeat_text("a.", 39'999) + "a";
    for (const std::string& line :
         {key + " = 1", repeat_text("\"a\" . 'b'.", 20'000) + "c = 1", "[" + key + "]",
          "[[" + key + "]]", "a = {" + key + " = 1}",
          "a = " + repeat_text("[", 40'000) + repeat_text("]", 40'000),
          "a = " + repeat_text("{a = ", 40'000) + "1" + repeat_text("}", 40'000),
          // A string must not hide the key that follows it.
          R"(a = {b = "\\", )" + key + " = 1}", R"(a = {b = '\', )" + key + " = 1}",
          R"(a = {b = "", c = """x"""", d = '#', )" + key + " = 1}"}) {
        SCOPED_TRACE(line.substr(0, 60));
        const std::string file = directory.write("deep.toml", "version = 1\n" + line + "\n");
        const std::initializer_list<std::string_view> expected_parts{"deep.toml:2", "limit of 16"};
        EXPECT_TRUE(throws_input_error([&] { settings::load_preset(file); }, expected_parts));
        EXPECT_TRUE(throws_input_error([&] { lessons::load_lesson(file); }, expected_parts));
        EXPECT_TRUE(throws_input_error([&] { lessons::is_lesson_file(file); }, expected_parts));
    }
}

TEST(TomlFile, NestingLimitIsInclusive) {
    const auto read_text = [](const std::string& text) {
        settings::read_toml(text, "deep.toml", [](const toml::table&) {});
    };
    const auto make_key = [](int depth) { return repeat_text("a.", depth - 1) + "a = 1.5"; };
    const auto make_array = [](int depth) {
        return "a = " + repeat_text("[", depth) + repeat_text("]", depth);
    };
    EXPECT_NO_THROW(read_text(make_key(16)));
    EXPECT_NO_THROW(read_text(make_array(16)));
    EXPECT_NO_THROW(read_text("a = [" + repeat_text("1.5, ", 100) + "]"));
    EXPECT_TRUE(throws_input_error([&] { read_text(make_key(17)); }, {"limit of 16"}));
    EXPECT_TRUE(throws_input_error([&] { read_text(make_array(17)); }, {"limit of 16"}));
}

TEST(TomlFile, DotsAndBracketsInStringsAndCommentsAreNotNesting) {
    const TempDirectory directory;
    const std::string text = repeat_text("a.[{", 20);
    const std::vector<std::pair<std::string, std::string>> literals_and_values{
        {fmt::format(R"("{0}\"{0}")", text), fmt::format(R"({0}"{0})", text)},
        {fmt::format(R"('{0}"\')", text), fmt::format(R"({0}"\)", text)},
        {fmt::format(R"("""{1}{0}"{0}"""")", text, '\n'), fmt::format(R"({0}"{0}")", text)},
        {fmt::format("'''\n{0}'{0}''''", text), fmt::format("{0}'{0}'", text)}};
    for (const auto& [literal, expected] : literals_and_values) {
        SCOPED_TRACE(literal);
        const auto make_file = [&](std::string_view table, std::string_view key) {
            return directory.write(
                "text.toml",
                fmt::format("# it's \"{0}\n[[{1}]]\n{2} = {3} # {0}\n", text, table, key, literal));
        };
        EXPECT_EQ(settings::load_preset(make_file("lane", "name")).lanes.at(0).name, expected);
        EXPECT_EQ(lessons::load_lesson(make_file("step", "question"))->steps.at(0).question,
                  expected);
    }
}

}  // namespace
