#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "app/command_line.hpp"
#include "settings/preset.hpp"
#include "settings/setting_text.hpp"
#include "settings/snippets.hpp"
#include "support/fake_window.hpp"
#include "support/temp_directory.hpp"

namespace {

using namespace support;

int generate_int_below(int limit) { return *rc::gen::resize(100, rc::gen::inRange(0, limit)); }

std::string generate_value(const settings::SettingDescriptor& setting) {
    const settings::Field field = setting.read_field({});
    const double number = setting.min_value + (setting.max_value - setting.min_value) *
                                                  generate_int_below(1'000'001) / 1e6;
    if (std::holds_alternative<bool*>(field)) return generate_int_below(2) == 0 ? "on" : "off";
    if (std::holds_alternative<settings::Size*>(field))
        return fmt::format("{:.0f}x{}", number, 1 + generate_int_below(999));
    const auto choices = settings::get_choices(setting);
    if (!choices.empty() && (setting.max_value == 0 || generate_int_below(2) == 0))
        return std::string{choices[generate_int_below(static_cast<int>(choices.size()))]};
    const bool is_fractional =
        std::holds_alternative<double*>(field) || std::holds_alternative<settings::Target*>(field);
    return fmt::format("{}",
                       is_fractional ? std::min(number, setting.max_value) : std::floor(number));
}

settings::Settings generate_settings_without_lanes() {
    settings::Settings settings;
    for (const settings::SettingDescriptor& setting : settings::get_setting_descriptors()) {
        if (generate_int_below(2) == 0)
            settings::assign_value(setting, generate_value(setting), settings);
    }
    return settings;
}

settings::Settings generate_settings() {
    settings::Settings settings = generate_settings_without_lanes();
    for (int lane_count = generate_int_below(5); lane_count > 0; --lane_count) {
        const std::array files{"", "", "/a b.csv", "/x,y=1.csv", "/\"q\" '\\ é #%s.csv"};
        settings.lanes.push_back({generate_settings_without_lanes().pacing,
                                  files.at(generate_int_below(files.size())),
                                  generate_int_below(3)});
        // A command line omits the keys that cannot affect a capture.
        if (settings::LaneSettings& lane = settings.lanes.back(); lane.is_capture()) {
            const settings::ModelSettings model = lane.pacing.model;
            lane.pacing = settings.pacing;
            lane.pacing.model = model;
        }
    }
    return settings;
}

// Non-empty text made of the tokens that have a meaning in a lane spec or a command line.
std::string generate_free_text() {
    const std::array tokens{
        ",",       ",,",     "=",         " ",         "\"",        "'",         "\\",
        "[",       "]",      "--",        "é",         "slow",      "fps",       ",fps=30",
        ", FPS =", ",name=", ",capture=", ",stream=2", ",vsync=on", ",unknown=1"};
    std::string text;
    for (int token_count = 1 + generate_int_below(8); token_count > 0; --token_count)
        text += tokens.at(generate_int_below(tokens.size()));
    return text;
}

std::vector<Duration> generate_intervals() {
    std::vector<Duration> intervals(1 + generate_int_below(400));
    for (Duration& interval : intervals)
        interval = Duration{1 + generate_int_below(1 << (10 + generate_int_below(21)))};
    return intervals;
}

TEST(Properties, SettingsRoundTripThroughAPresetAndACommandLine) {
    const TempDirectory directory;
    EXPECT_TRUE(rc::check([&] {
        const settings::Settings settings = generate_settings();
        settings::save_preset(directory.get_path("p.toml"), settings);
        RC_ASSERT(settings::load_preset(directory.get_path("p.toml")) == settings);
        RC_ASSERT(app::parse_command_line(settings::to_arguments(settings)).settings == settings);
    }));
}

TEST(Properties, LoadFilesRoundTripThroughAPresetAndACommandLine) {
    const TempDirectory directory;
    EXPECT_TRUE(rc::check([&] {
        const auto generate_load_file = [&] {
            if (generate_int_below(3) == 0) return settings::LoadFile{};
            return settings::LoadFile{directory.write(generate_free_text(), "frame_ms\n7\n"),
                                      generate_int_below(2)};
        };
        settings::Settings settings{{.load_file = generate_load_file()}};
        settings.lanes = {{settings.pacing},
                          {.pacing = {.load_file = generate_load_file()}, .name = "a,"}};
        settings::save_preset(directory.get_path("p.toml"), settings);
        RC_ASSERT(settings::load_preset(directory.get_path("p.toml")) == settings);
        RC_ASSERT(app::parse_command_line(settings::to_arguments(settings)).settings == settings);
    }));
}

TEST(Properties, LaneNamesAndCapturePathsRoundTripThroughArguments) {
    const auto round_trips = [](const settings::Settings& settings) {
        return app::parse_command_line(settings::to_arguments(settings)).settings == settings;
    };
    for (const char* text :
         {"slow,fps=30", "slow,", "slow,,", ",", "a=b", "\"slow\"", "a,,name=b,"}) {
        EXPECT_TRUE(round_trips(
            {.lanes = {{.name = text}, {.capture = text}, {.capture = text, .name = text}}}))
            << text;
    }
    EXPECT_TRUE(rc::check([&] {
        settings::Settings settings;
        settings.lanes.resize(settings::max_lane_count);
        for (settings::LaneSettings& lane : settings.lanes) {
            // Names are trimmed on input, and capture paths are not.
            if (generate_int_below(4) > 0) lane.name = base::trim_whitespace(generate_free_text());
            if (generate_int_below(4) > 0) lane.capture = generate_free_text();
            lane.stream = generate_int_below(3);
        }
        RC_LOG() << settings::to_command_line(settings);
        RC_ASSERT(round_trips(settings));
    }));
}

TEST(Properties, IntervalsRoundTripThroughACaptureExactly) {
    const TempDirectory directory;
    EXPECT_TRUE(rc::check([&] {
        const std::vector<Duration> intervals = generate_intervals();
        const settings::Settings settings = generate_settings_without_lanes();
        const auto segment =
            std::make_shared<capture::SegmentMetadata>(settings, settings.pacing, 60, 1, 0);
        capture::CaptureWriter writer{directory.get_path("run.csv"), {}};
        Time time;
        for (const Duration interval : intervals) {
            writer.add(measure::make_swap_only_record(time, interval), segment);
            time += interval;
        }
        writer.finish();
        RC_ASSERT(std::ranges::equal(
            capture::read_capture(directory.get_path("run.csv")).streams.at(0).intervals,
            intervals));
    }));
}

TEST(Properties, BinnedPercentilesMatchExactOnesWithinABin) {
    pacing::Distribution distribution{13, 7};
    EXPECT_TRUE(rc::check([&] {
        std::vector<Duration> intervals = generate_intervals();
        distribution.clear();
        for (const Duration interval : intervals) distribution.add(interval);
        std::ranges::sort(intervals);
        const int percent = 1 + generate_int_below(100);
        const Duration exact = intervals[(intervals.size() * percent + 99) / 100 - 1];
        RC_ASSERT(std::chrono::abs(distribution.percentile(percent) - exact) <=
                  exact / 8192 + 128ns);
        RC_ASSERT(distribution.count_up_to(intervals.back()) == std::ssize(intervals));
    }));
}

TEST(Properties, LimiterDoesNotDriftWithOversleep) {
    EXPECT_TRUE(rc::check([] {
        const double fps = 1 + generate_int_below(999'000) / 1000.0;
        FakeClock clock;
        clock.time += 24h * generate_int_below(4000);
        clock.timer_model = make_late_timer(0us, generate_int_below(900) * 1us);
        pacing::Limiter limiter{
            fps, {generate_int_below(2) == 0 ? pacing::Mode::sleep : pacing::Mode::precise}, clock};
        const Time start_time = limiter.wait().wait.ended;
        for (int frame = 1; frame <= 500; ++frame) {
            const Duration lateness =
                limiter.wait().wait.ended - (start_time + pacing::from_seconds(frame / fps));
            RC_ASSERT(lateness >= 0ns && lateness < 4ms);
        }
    }));
}

}  // namespace
