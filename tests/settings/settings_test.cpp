#include <gtest/gtest.h>

#include "settings/descriptions.hpp"
#include "settings/preset.hpp"
#include "settings/setting_text.hpp"
#include "settings/snippets.hpp"
#include "support/fake_window.hpp"
#include "support/temp_directory.hpp"

namespace {

using namespace support;

TEST(Settings, EverySettingRejectsInvalidTextAndKeepsItsValue) {
    for (const settings::SettingDescriptor& setting : settings::get_setting_descriptors()) {
        for (const char* text : {"", "-5", "1e99", "nan", "inf", "1,5", "0x", "60fps"}) {
            settings::Settings settings;
            EXPECT_TRUE(
                throws_input_error([&] { settings::assign_value(setting, text, settings); },
                                   {setting.name, settings::format_accepted_values(setting)}))
                << setting.name << text;
            EXPECT_EQ(settings, settings::Settings{});
        }
    }
    EXPECT_TRUE(throws_input_error([] { parse_settings("fps=0"); }, {"from 1 to 10000"}));
    EXPECT_TRUE(throws_input_error([] { parse_settings("particles=1.5"); }, {"whole number"}));
}

TEST(Settings, EveryDefaultIsWithinItsOwnRange) {
    settings::Settings settings;
    for (const settings::SettingDescriptor& setting : settings::get_setting_descriptors())
        settings::assign_value(setting, settings::format_value(setting, settings), settings);
    EXPECT_EQ(settings, settings::Settings{});
}

TEST(Settings, IgnoresCaseWhitespaceAndUnderscores) {
    EXPECT_EQ(parse_settings(" Wait_At = PRESENT , fps=Refresh/2,size=640X480"),
              parse_settings("wait-at=present,fps=refresh/2,size=640x480"));
}

TEST(Settings, OnlyPerLaneDescriptorsAddressPacingSettings) {
    const settings::Settings defaults;
    for (const settings::SettingDescriptor& setting : settings::get_setting_descriptors()) {
        settings::Settings edited;
        if (std::holds_alternative<settings::Size*>(setting.read_field(edited))) {
            settings::assign_value(setting, "1x1", edited);
        } else if (setting.max_value == 0) {
            settings::cycle_value(setting, edited);
        } else {
            settings::assign_value(setting, fmt::format("{}", setting.min_value), edited);
            if (edited == defaults)
                settings::assign_value(setting, fmt::format("{}", setting.max_value), edited);
        }
        ASSERT_NE(edited, defaults) << setting.name;
        EXPECT_EQ(edited.pacing != defaults.pacing, setting.scope == settings::Scope::per_lane)
            << setting.name;
    }
}

TEST(Descriptions, NameTheEffectiveWaitPoint) {
    const auto describe_spec = [](const char* spec) {
        return std::string{settings::describe_pacing(parse_settings(spec).pacing).view()};
    };
    EXPECT_EQ(describe_spec("limiter=hybrid"), "60 fps, hybrid, wait at present");
    EXPECT_EQ(describe_spec("limiter=delay"), "60 fps, delay, wait at start");
    EXPECT_EQ(describe_spec("limiter=hybrid,wait-at=start"), "60 fps, hybrid, wait at start");
    EXPECT_EQ(describe_spec("limiter=delay,wait-at=present"), "60 fps, delay, wait at present");
    EXPECT_EQ(describe_spec("limiter=precise"), "60 fps, precise");
}

TEST(LaneSpec, InheritsOmittedKeysAndKeepsCommasInFileNames) {
    const settings::Settings settings =
        parse_settings("load-ms=3", {"fps=30", "capture=a,b=c.csv,stream=2"});
    EXPECT_EQ(settings.lanes[0].pacing.load_ms, 3);
    EXPECT_EQ(settings.lanes[1].capture, "a,b=c.csv");
    EXPECT_EQ(settings.lanes[1].stream, 2);
}

TEST(Settings, TargetTakesAnyWholeDivisor) {
    EXPECT_EQ(parse_settings("fps=refresh/7").pacing.resolve_target_fps(420), 60);
    EXPECT_EQ(parse_settings("fps=refresh/1"), parse_settings("fps=refresh"));
    for (const char* spec :
         {"fps=refresh/0", "fps=refresh/1.5", "fps=refresh/", "fps=refresh/1001"})
        EXPECT_TRUE(throws_input_error([&] { parse_settings(spec); }, {"refresh/N"})) << spec;
}

TEST(LaneSpec, LoadFileIsInheritedReplacedOrCleared) {
    const settings::PacingSettings defaults{.load_file = settings::LoadFile{"a.csv", 2}};
    const auto parse_load_file = [&](const char* spec) {
        return settings::parse_lane(spec, defaults).pacing.load_file;
    };
    EXPECT_EQ(parse_load_file("fps=30"), defaults.load_file);
    EXPECT_EQ(parse_load_file("load-file=b,c.csv,fps=30"), settings::LoadFile{"b,c.csv"});
    EXPECT_EQ(parse_load_file("stream=3,load-file=b.csv"), (settings::LoadFile{"b.csv", 3}));
    EXPECT_TRUE(parse_load_file("load-file=").empty());
    EXPECT_TRUE(parse_load_file("capture=b.csv").empty());
}

TEST(LaneSpec, KeyThatACaptureIgnoresPointsToLoadFile) {
    for (const char* spec : {"capture=a.csv,fps=72", "capture=a.csv,fps=60", "fps=72,capture=a.csv",
                             "capture=a.csv,load-ms=1", "load-file=b.csv,capture=a.csv"})
        EXPECT_TRUE(throws_input_error([&] { settings::check_capture_keys(spec, {}); },
                                       {"no effect", "load-file="}))
            << spec;
    // The first is as 0.2.0 copied it.
    for (const char* spec : {"fps=60,capture=a.csv", "capture=a.csv,model-hz=144,timestep=fixed"})
        EXPECT_NO_THROW(settings::check_capture_keys(spec, {})) << spec;
}

TEST(LaneSpec, ErrorsNameTheCause) {
    EXPECT_TRUE(throws_input_error([] { settings::parse_lane("vsync=on", {}); },
                                   {"no key \"vsync\"", "fps, limiter"}));
    EXPECT_TRUE(
        throws_input_error([] { settings::parse_lane("30", {}); }, {"key=value", "\"30\""}));
    EXPECT_TRUE(throws_input_error([] { settings::parse_lane("fps=59,94", {}); }, {"\"94\""}));
    EXPECT_TRUE(throws_input_error(
        [] { parse_settings("", {"fps=1", "fps=2", "fps=3", "fps=4", "fps=5"}); }, {"at most 4"}));
}

TEST(Preset, AcceptsByteOrderMarkCrlfAndMixedCase) {
    const TempDirectory directory;
    const auto file = directory.write("p.toml",
                                      "\xEF\xBB\xBF# mine\r\nFPS = 59.94\r\n\r\nload_ms = "
                                      "'2'\r\nvsync = true\r\n[[Lane]]\r\ncapture = 'x.csv'");
    const settings::Settings settings = settings::load_preset(file);
    EXPECT_EQ(settings, parse_settings("fps=59.94,load-ms=2,vsync=on",
                                       {"capture=" + directory.get_path("x.csv")}));
}

TEST(Preset, LoadFileIsRelativeToThePreset) {
    const TempDirectory directory;
    const settings::Settings settings = settings::load_preset(directory.write(
        "p.toml", "load-file = 'a.csv'\nstream = 2\n[[lane]]\n[[lane]]\nload-file = 'b.csv'"));
    EXPECT_EQ(settings.pacing.load_file, (settings::LoadFile{directory.get_path("a.csv"), 2}));
    EXPECT_EQ(settings.lanes.at(0).pacing.load_file, settings.pacing.load_file);
    EXPECT_EQ(settings.lanes.at(1).pacing.load_file,
              settings::LoadFile{directory.get_path("b.csv")});
}

TEST(Preset, ErrorsNameTheFileTheLineAndTheAcceptedValues) {
    const TempDirectory directory;
    const auto make_loader = [&](const char* text) {
        return [&, text] { settings::load_preset(directory.write("p.toml", text)); };
    };
    EXPECT_TRUE(
        throws_input_error(make_loader("\nfsp = 30"), {"p.toml:2", "\"fsp\"", "fps, limiter"}));
    EXPECT_TRUE(throws_input_error(make_loader("fps = nan"), {"p.toml:1", "1 to 10000"}));
    EXPECT_TRUE(throws_input_error(make_loader("fps = [30]"), {"p.toml:1", "a list"}));
    EXPECT_TRUE(throws_input_error(make_loader("[[lane]]\n\nlimiter = 'nap'"),
                                   {"p.toml:3", "hybrid or precise"}));
    EXPECT_TRUE(throws_input_error(make_loader("limiter = precise"),
                                   {"p.toml:1", "limiter = \"precise\""}));
    EXPECT_TRUE(throws_input_error(make_loader("fps = 30\nFPS = 60"), {"twice"}));
    EXPECT_TRUE(throws_input_error(make_loader("version = 2"), {"version 1"}));
    EXPECT_NO_THROW(make_loader("version = '1'")());
    EXPECT_TRUE(throws_input_error([&] { settings::load_preset(directory.get_path("none.toml")); },
                                   {"none.toml", "No such file"}));
}

TEST(Snippets, CommandLineQuotesUserText) {
    EXPECT_EQ(settings::to_command_line({}), "pacefire");
    EXPECT_EQ(
        settings::to_command_line(parse_settings("fps=59.94,panel=off", {"capture=it's $(x).csv"})),
        "pacefire --fps 59.94 --vsync off --no-panel --lane 'capture=it'\\''s $(x).csv'");
}

TEST(Snippets, CommandLineEscapesControlCharacters) {
    EXPECT_EQ(settings::to_command_line({{.load_file = settings::LoadFile{"-a\n'b"}}}),
              "pacefire $'--load-file=-a\\012\\047b'");
}

TEST(Snippets, CppStartsWithTheSettings) {
    const std::string code =
        settings::to_cpp(parse_settings("fps=refresh/4").pacing, settings::Vsync::on, 240);
    const std::string start = code.substr(0, code.find("#include"));
    EXPECT_TRUE(start.contains("presenter{window, 1}") && start.contains(".refresh_divisor = 4"));
    EXPECT_LE(std::ranges::count(start, '\n'), 12);
}

TEST(Snippets, CppContainsTheLimiterTimestepVsyncAndRefreshDivisor) {
    const std::string code = settings::to_cpp(
        parse_settings("fps=refresh/"
                       "2,limiter=sleep,deadlines=catch-up,wait-at=start,timestep=fixed,tick-hz=50")
            .pacing,
        settings::Vsync::adaptive, 144);
    for (const char* part :
         {"presenter{window, -1};", "limiter{presenter.refresh_hz().value_or(144) / 2,",
          "{.mode = pacing::Mode::sleep,", ".deadlines = pacing::Deadlines::catch_up,",
          ".refresh_divisor = 2}};", "Stepping::fixed,", "(1.0 / 50)", "tick = limiter.wait();"})
        EXPECT_TRUE(code.contains(part)) << part;
}

TEST(Snippets, CppWaitsForTheGpuOnlyWithFinish) {
    const auto to_cpp = [](const char* spec) {
        return settings::to_cpp(parse_settings(spec).pacing, settings::Vsync::on, 60);
    };
    EXPECT_TRUE(to_cpp("gpu-sync=finish").contains("glFinish();"));
    EXPECT_FALSE(to_cpp("gpu-sync=auto").contains("glFinish"));
    EXPECT_TRUE(to_cpp("fps=auto").contains(".refresh_divisor = 1, .automatic_rate = true}"));
}

}  // namespace
