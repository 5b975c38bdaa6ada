// Properties of sequences of hotkeys and setting changes.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <set>

#include "base/number.hpp"
#include "settings/setting_text.hpp"
#include "support/fake_window.hpp"
#include "support/temp_directory.hpp"

namespace {

using namespace support;

std::vector<std::string> split_keys(std::string_view text) {
    std::vector<std::string> keys;
    while (!text.empty()) keys.emplace_back(base::pop_token(text, ' '));
    return keys;
}

std::vector<std::string> generate_sequence(const std::vector<std::string>& elements,
                                           std::size_t max_length) {
    return *rc::gen::container<std::vector<std::string>>(
        *rc::gen::inRange<std::size_t>(0, max_length + 1),
        rc::gen::resize(100, rc::gen::elementOf(elements)));
}

std::vector<std::string> generate_keys(std::string_view keys, std::size_t max_length) {
    return generate_sequence(split_keys(keys), max_length);
}

TEST(CommandSequences, ClosingAViewRestoresThePreviousOne) {
    // These neither open nor close a view.
    constexpr std::string_view local_keys = "m v w t h g f p s Space . n k Tab x";
    EXPECT_TRUE(rc::check([&] {
        FakeWindow window{"particles=8"};
        const std::function<void(std::string_view)> visit_views = [&](std::string_view view_keys) {
            for (const std::string& key : generate_keys(local_keys, 6)) window.press_key(key);
            const settings::Settings settings = window.session.get_settings();
            const session::Playback playback = window.get_view().get_playback();
            const std::size_t selected_lane = window.get_view().get_selected_lane();
            for (const std::string& view_key : generate_keys(view_keys, 2)) {
                window.press_key(view_key);
                RC_ASSERT(window.get_view().get_playback() == session::Playback{});
                if (view_key == "l") visit_views("1 5 b");
                const std::string_view keys = view_key == "l"   ? "Up Down Left"
                                              : view_key == "c" ? "h g f p s Space . k x"
                                                                : "m w t Space f n Left Up r 2 b";
                for (const std::string& key : generate_keys(keys, 8)) window.press_key(key);
                window.run_frame();
                window.press_key(view_key == "l" ? "l" : "Esc");
                RC_ASSERT(window.session.get_settings() == settings);
                RC_ASSERT(window.get_view().get_playback().is_paused == playback.is_paused);
                RC_ASSERT(window.get_view().get_selected_lane() == selected_lane);
                // Lanes restart, which discards their frozen snapshots.
                RC_ASSERT(!settings.lanes.empty() || window.get_view().get_playback() == playback);
            }
        };
        visit_views("l c 2 3 b");
    }));
}

// Every key of every hotkey, and "--name" for a change of every setting.
std::vector<std::string> list_user_actions() {
    std::vector<std::string> actions;
    for (const session::Hotkey& hotkey : session::get_hotkeys())
        std::ranges::copy(split_keys(hotkey.keys), std::back_inserter(actions));
    for (const settings::SettingDescriptor& setting : settings::get_setting_descriptors())
        actions.push_back(fmt::format("--{}", setting.name));
    return actions;
}

void assign_different_value(const settings::SettingDescriptor& setting,
                            settings::Settings& settings) {
    const settings::Field field = setting.read_field(settings);
    if (setting.is_boolean() || std::holds_alternative<settings::Choice>(field))
        return settings::cycle_value(setting, settings);
    if (const auto* size = std::get_if<settings::Size*>(&field))
        return settings::assign_value(setting, fmt::format("{}x600", (*size)->width + 1), settings);
    const double value =
        base::parse_number(settings::format_value(setting, settings).view()).value_or(0);
    const double new_value =
        value < setting.max_value ? std::min(value + 30, setting.max_value) : setting.min_value;
    settings::assign_value(setting, fmt::format("{}", new_value), settings);
}

// With lanes, a lane key changes the last lane.
void perform_action(const std::string& action, FakeWindow& window) {
    if (!action.starts_with("--")) {
        window.press_key(action);
        return;
    }
    const settings::SettingDescriptor& setting = *settings::find_setting(action.substr(2));
    settings::Settings settings = window.session.get_settings();
    if (setting.is_lane_key() && !settings.lanes.empty()) {
        settings::Settings lane_settings{settings.lanes.back().pacing};
        assign_different_value(setting, lane_settings);
        settings.lanes.back().pacing = lane_settings.pacing;
    } else {
        assign_different_value(setting, settings);
    }
    window.set_settings(settings);
}

bool has_timing_change(const settings::Settings& before, const settings::Settings& after) {
    return before.lanes != after.lanes ||
           std::ranges::any_of(settings::get_setting_descriptors(), [&](const auto& setting) {
               return setting.resets_metrics() && !settings::has_same_value(setting, before, after);
           });
}

// Everything that can affect the window's frame times.
struct TimingState {
    explicit TimingState(const session::Session& session)
        : settings{session.get_settings()},
          pacing{session.get_frame_loop().get_pacing()},
          is_paused{session.get_view().is_paused()} {}

    bool differs_from(const TimingState& other) const {
        return has_timing_change(settings, other.settings) || pacing != other.pacing ||
               is_paused != other.is_paused;
    }

    settings::Settings settings;
    settings::PacingSettings pacing;
    bool is_paused;
};

TEST(CommandSequences, WindowStatisticsNeverMixTwoSettings) {
    const std::vector<std::string> actions = list_user_actions();
    EXPECT_TRUE(rc::check([&] {
        FakeWindow window{"particles=8"};
        std::int64_t frames_since_change = 0;
        for (const std::string& action : generate_sequence(actions, 30)) {
            TimingState previous{window.session};
            perform_action(action, window);
            for (int frame = 0; frame < 6; ++frame, ++frames_since_change) {
                const TimingState current{window.session};
                if (std::exchange(previous, current).differs_from(current)) frames_since_change = 0;
                // The first frame after a change is transitional.
                RC_ASSERT(window.get_measurements().statistics.get_frame_count() <=
                          std::max<std::int64_t>(frames_since_change - 1, 0));
                window.run_frame();
            }
        }
    }));
}

// One count for each lane, or one for the single view.
std::vector<std::int64_t> get_frame_counts(const FakeWindow& window) {
    std::vector<std::int64_t> counts;
    for (const lanes::FrameStream& stream : window.get_view().get_streams())
        counts.push_back(stream.get_measurements().statistics.get_frame_count());
    return counts;
}

// Returns the frame counts, once each of them has increased.
std::vector<std::int64_t> run_until_frames_are_counted(FakeWindow& window) {
    const std::vector<std::int64_t> initial_counts = get_frame_counts(window);
    window.run_until([&] {
        return std::ranges::equal(get_frame_counts(window), initial_counts, std::greater{});
    });
    return get_frame_counts(window);
}

bool are_metrics_empty(const FakeWindow& window) {
    return std::ranges::max(get_frame_counts(window)) == 0;
}

std::multiset<std::int64_t> read_segment_frame_counts(const std::string& file) {
    std::multiset<std::int64_t> counts;
    for (const capture::StreamSummary& stream : capture::load_capture(file).streams) {
        if (stream.part_indices.empty())
            counts.insert(static_cast<std::int64_t>(stream.frame_count));
    }
    return counts;
}

// Performs every action once, in an order that `seed` selects, while recording a capture.
void check_segment_boundaries(const settings::Settings& initial_settings, unsigned seed) {
    using session::Command;
    SCOPED_TRACE(fmt::format("seed {}", seed));
    const TempDirectory directory;
    FakeWindow window{initial_settings};
    window.execute_command({Command::save_preset, directory.get_path("initial.toml")});
    window.start_recording(directory.get_path("run.csv"));
    std::vector<std::string> actions = list_user_actions();
    std::ranges::shuffle(actions, std::mt19937{seed});

    const bool has_lanes = !initial_settings.lanes.empty();
    std::multiset<std::int64_t> segment_frame_counts;
    for (const std::string& action : actions) {
        const std::vector<std::int64_t> counts = run_until_frames_are_counted(window);
        const TimingState before{window.session};
        perform_action(action, window);
        const TimingState after{window.session};

        const session::View& view = window.get_view();
        const bool is_new_view = action == "r" || view.is_lesson_active() ||
                                 view.get_if<loop::Comparison>() != nullptr ||
                                 after.settings.lanes.empty() == has_lanes;
        // A pause shortens the window's frames, but lanes' threads continue unchanged.
        if (is_new_view || has_timing_change(before.settings, after.settings) ||
            (!has_lanes && before.is_paused != after.is_paused)) {
            EXPECT_TRUE(are_metrics_empty(window)) << action << " did not reset the metrics";
        } else {
            EXPECT_EQ(get_frame_counts(window), counts) << action << " changed the metrics";
        }
        if (are_metrics_empty(window)) segment_frame_counts.insert(counts.begin(), counts.end());
        if (is_new_view)
            window.execute_command({Command::open_file, directory.get_path("initial.toml")});
    }
    for (const std::int64_t count : run_until_frames_are_counted(window))
        segment_frame_counts.insert(count);
    window.finish_recording();
    EXPECT_EQ(read_segment_frame_counts(directory.get_path("run.csv")), segment_frame_counts);
}

TEST(Segments, OnlyTimingChangesStartOneInTheSingleView) {
    for (const unsigned seed : {1, 2, 3})
        check_segment_boundaries(parse_settings("particles=8"), seed);
}

TEST(Segments, OnlyTimingChangesStartOneWithLanes) {
    for (const unsigned seed : {1, 2, 3})
        check_segment_boundaries(parse_settings("particles=8", {"fps=120", "limiter=sleep"}), seed);
}

TEST(Segments, ViewChangeStartsOneAndThemeChangeDoesNot) {
    for (const settings::Settings& settings :
         {parse_settings("particles=8"), parse_settings("particles=8", {"fps=120", "fps=30"})}) {
        FakeWindow window{settings};
        const std::vector<std::int64_t> counts = run_until_frames_are_counted(window);
        window.change_settings("theme=contrast-light");
        EXPECT_EQ(get_frame_counts(window), counts);
        window.change_settings("lane-view=race");
        EXPECT_TRUE(are_metrics_empty(window));
    }
}

TEST(Segments, TimingHotkeysResetEveryLiveLane) {
    FakeWindow window{parse_settings("particles=8", {"fps=500", "fps=400,limiter=sleep"})};
    for (const char* key : {"t", "w", "v", "n", "Tab", "i", "F11", "Down"}) {
        run_until_frames_are_counted(window);
        window.press_key(key);
        EXPECT_TRUE(are_metrics_empty(window)) << key;
    }
}

}  // namespace
