#include "app/command_line.hpp"

#include <gtest/gtest.h>

#include "settings/setting_descriptors.hpp"
#include "support/fake_window.hpp"
#include "support/temp_directory.hpp"

namespace {

using namespace support;

testing::AssertionResult rejects_arguments(const std::vector<std::string>& arguments,
                                           std::initializer_list<std::string_view> expected_parts) {
    return throws_input_error([&] { app::parse_command_line(arguments); }, expected_parts);
}

TEST(CommandLine, InvalidValueErrorNamesTheFlag) {
    for (const char* value : {"0", "-5", "1e99", "nan", ""}) {
        EXPECT_TRUE(rejects_arguments({"--fps", value}, {"--fps", "1 to 10000"})) << value;
        EXPECT_TRUE(rejects_arguments({"compare", "--duration", value}, {"--duration", "0.01 to"}))
            << value;
        EXPECT_TRUE(rejects_arguments({"--lesson", value}, {"--lesson", "1 to 16"})) << value;
    }
    EXPECT_TRUE(rejects_arguments({"--fps"}, {"--fps", "1 to 10000"}));
    EXPECT_TRUE(rejects_arguments({"--limiter", "--json"}, {"--limiter", "hybrid or precise"}));
    EXPECT_TRUE(rejects_arguments({"--record"}, {"--record", "file name"}));
    EXPECT_TRUE(rejects_arguments({"--lane", "fps=0"}, {"--lane", "fps takes"}));
    EXPECT_TRUE(rejects_arguments({"--fsp", "60"}, {"--fsp"}));
    EXPECT_TRUE(rejects_arguments({"stats"}, {"FILE"}));
}

TEST(CommandLine, TuneAndLoadFileErrorsNameTheCause) {
    EXPECT_TRUE(rejects_arguments({"tune", "a.csv"}, {"--model-hz"}));
    EXPECT_TRUE(rejects_arguments({"tune", "a.csv", "b.csv", "--model-hz", "60"}, {"2 logs"}));
    EXPECT_TRUE(rejects_arguments({"tune", "a.csv", "--model-hz", "144", "--model-vrr", "144"},
                                  {"--model-vrr", "minimum"}));
    EXPECT_TRUE(rejects_arguments({"--lane", "capture=a.csv,fps=72"}, {"fps=72", "load-file"}));
    EXPECT_TRUE(rejects_arguments({"--load-file", "none.csv"}, {"none.csv"}));
    EXPECT_TRUE(rejects_arguments({"--stream", "2"}, {"--load-file"}));
}

TEST(CommandLine, FlagsOverrideThePresetInAnyOrder) {
    const TempDirectory directory;
    const std::string file = directory.write(
        "p.toml", "fps = 30\nlimiter = 'spin'\npanel = false\n[[lane]]\nload-ms = 1");
    const settings::Settings expected =
        parse_settings("fps=59.94,limiter=spin,vsync=on", {"load-ms=1"});
    EXPECT_EQ(app::parse_command_line({"--fps", "59.94", "--panel", "--config", file}).settings,
              expected);
    EXPECT_EQ(
        app::parse_command_line({"--config", file, "--fps=1", "--fps=59.94", "--panel"}).settings,
        expected);
    EXPECT_EQ(app::parse_command_line({"--config", file, "--lane", "fps=5", "--lane", "fps=6"})
                  .settings.lanes.size(),
              2);
}

TEST(CommandLine, HelpNamesEverySetting) {
    const std::string help = app::parse_command_line({"--help"}).text;
    for (const settings::SettingDescriptor& setting : settings::get_setting_descriptors())
        EXPECT_TRUE(help.contains(fmt::format("--{}", setting.name))) << setting.name;
}

}  // namespace
