#include "settings/lane_spec.hpp"

#include <utility>

#include "base/number.hpp"
#include "settings/setting_text.hpp"

namespace settings {
namespace {

using base::equals_ignore_case;
using base::InputError;

constexpr std::size_t max_lane_name_bytes = 200;

std::string list_lane_keys() {
    std::string keys;
    for (const SettingDescriptor& setting : get_setting_descriptors()) {
        if (setting.is_lane_key()) keys += fmt::format("{}, ", setting.name);
    }
    return keys + "load-file, name, capture and stream";
}

bool is_free_text_key(std::string_view key) {
    return equals_ignore_case(key, "capture") || equals_ignore_case(key, "name") ||
           equals_ignore_case(key, "load-file");
}

// A capture's frames are replayed as they were logged, with no limiter and no load.
bool is_ignored_by_capture(const SettingDescriptor& setting) {
    return setting.group == Group::pacing || setting.group == Group::fault_injection;
}

bool starts_with_key(std::string_view text) {
    constexpr std::size_t max_key_length = 32;
    const std::size_t equals = text.substr(0, max_key_length).find('=');
    if (equals == std::string_view::npos) return false;
    const std::string_view key = base::trim_whitespace(text.substr(0, equals));
    return equals_ignore_case(key, "stream") || is_free_text_key(key) ||
           find_setting(key) != nullptr;
}

// Moves the text before the next comma from `rest` to `output`. Then removes the commas that
// follow, and returns their count.
std::size_t copy_until_commas(std::string_view& rest, std::string& output) {
    const std::size_t first = std::min(rest.find(','), rest.size());
    const std::size_t end = std::min(rest.find_first_not_of(',', first), rest.size());
    output += rest.substr(0, first);
    rest.remove_prefix(end);
    return end - first;
}

// Removes the value and its separator from `rest`.
std::string pop_free_text(std::string_view& rest) {
    std::string value;
    while (!rest.empty()) {
        const std::size_t comma_count = copy_until_commas(rest, value);
        const bool is_escaped = starts_with_key(rest);
        value.append(is_escaped ? comma_count / 2 : comma_count, ',');
        if (is_escaped && comma_count % 2 == 1) break;
    }
    return value;
}

std::string escape_free_text(std::string_view value, bool is_last_in_spec) {
    std::string escaped;
    while (!value.empty()) {
        const std::size_t comma_count = copy_until_commas(value, escaped);
        const bool precedes_key = value.empty() ? !is_last_in_spec : starts_with_key(value);
        escaped.append(precedes_key ? 2 * comma_count : comma_count, ',');
    }
    return escaped;
}

template <typename Callback>
void for_each_pair(std::string_view spec, Callback callback) {
    while (!base::trim_whitespace(spec).empty()) {
        const auto equals = spec.find_first_of("=,");
        if (equals == std::string_view::npos || spec[equals] != '=') {
            throw InputError{"expected key=value, such as fps=30, not " +
                             base::quote_text(base::pop_token(spec, ','))};
        }
        const std::string_view key = base::trim_whitespace(base::pop_token(spec, '='));
        callback(key, is_free_text_key(key) ? pop_free_text(spec)
                                            : std::string{base::pop_token(spec, ',')});
    }
}

}  // namespace

void assign_lane_key(std::string_view key, std::string_view text, LaneSettings& lane) {
    if (equals_ignore_case(key, "capture")) {
        if (text.empty()) throw InputError{"capture takes a file name"};
        lane.capture = text;
    } else if (equals_ignore_case(key, "name")) {
        if (text.size() > max_lane_name_bytes)
            throw InputError{fmt::format("name takes at most {} bytes, not {}", max_lane_name_bytes,
                                         text.size())};
        lane.name = base::sanitize_text(base::trim_whitespace(text));
    } else if (equals_ignore_case(key, "stream")) {
        lane.stream = parse_stream_number(text);
    } else if (equals_ignore_case(key, "load-file")) {
        lane.pacing.load_file = LoadFile{std::string{text}};
    } else if (const auto* setting = find_setting(key);
               setting != nullptr && setting->is_lane_key()) {
        Settings edited{lane.pacing};
        assign_value(*setting, text, edited);
        lane.pacing = edited.pacing;
    } else {
        throw InputError{fmt::format("a lane has no key {}; it takes {}", base::quote_text(key),
                                     list_lane_keys())};
    }
}

void finish_lane(LaneSettings& lane) {
    LoadFile& load_file = lane.pacing.load_file;
    if (lane.is_capture()) load_file = {};
    if (!load_file.empty() && lane.stream != 0)
        load_file = LoadFile{std::string{load_file.get_path()}, std::exchange(lane.stream, 0)};
}

int parse_stream_number(std::string_view text) try {
    return static_cast<int>(parse_number_in_range(text, 1, max_stream_number, true));
} catch (const InputError& error) {
    throw InputError{fmt::format("stream{}", error.what())};
}

LaneSettings parse_lane(std::string_view spec, const PacingSettings& defaults) {
    if (base::trim_whitespace(spec).empty())
        throw InputError{"expected key=value, such as fps=30,limiter=delay"};
    LaneSettings lane{defaults};
    for_each_pair(spec, [&](auto key, const auto& text) { assign_lane_key(key, text, lane); });
    finish_lane(lane);
    return lane;
}

void check_capture_keys(std::string_view spec, const PacingSettings& defaults) {
    const LaneSettings lane = parse_lane(spec, defaults);
    if (!lane.is_capture()) return;
    bool follows_capture = false;
    for_each_pair(spec, [&](std::string_view key, const std::string& text) {
        follows_capture = follows_capture || equals_ignore_case(key, "capture");
        const SettingDescriptor* setting = find_setting(key);
        if (setting == nullptr ? !equals_ignore_case(key, "load-file")
                               : !is_ignored_by_capture(*setting))
            return;
        // Command lines that 0.2.0 copied have default and inherited values before `capture`.
        if (setting != nullptr && !follows_capture &&
            (has_same_value(*setting, {lane.pacing}, {}) ||
             has_same_value(*setting, {lane.pacing}, {defaults})))
            return;
        throw InputError{fmt::format(
            "{}={} has no effect on capture=, which replays frames as they were logged. To play "
            "the log's costs through a limiter, use load-file= in place of capture=",
            key, base::sanitize_text(text))};
    });
}

std::string format_lane(const LaneSettings& lane, const PacingSettings& defaults) {
    std::vector<std::pair<std::string_view, std::string>> pairs;
    for (const SettingDescriptor& setting : get_setting_descriptors()) {
        if (lane.is_capture() && is_ignored_by_capture(setting)) continue;
        // The target is always written, because a spec must not be empty.
        if (setting.id == SettingId::fps || !has_same_value(setting, {lane.pacing}, {defaults}))
            pairs.emplace_back(setting.name, format_value(setting.id, lane.pacing).view());
    }
    const LoadFile& load_file = lane.pacing.load_file;
    const bool has_own_load = !lane.is_capture() && load_file != defaults.load_file;
    if (const int stream =
            has_own_load && !load_file.empty() ? load_file.get_stream() : lane.stream;
        stream != 0)
        pairs.emplace_back("stream", std::to_string(stream));
    if (!lane.name.empty()) pairs.emplace_back("name", lane.name);
    if (has_own_load) pairs.emplace_back("load-file", load_file.get_path());
    if (lane.is_capture()) pairs.emplace_back("capture", lane.capture);

    std::string spec;
    for (const auto& [key, value] : pairs) {
        const bool is_last = key == pairs.back().first;
        spec += fmt::format("{}={}{}", key, escape_free_text(value, is_last), is_last ? "" : ",");
    }
    return spec;
}

void assign_values(std::string_view spec, Settings& settings) {
    for_each_pair(spec, [&](auto key, const auto& text) {
        const SettingDescriptor* setting = find_setting(key);
        if (setting == nullptr) throw InputError{"unknown setting " + base::quote_text(key)};
        assign_value(*setting, text, settings);
    });
}

void add_lane(LaneSettings lane, Settings& settings) {
    if (settings.lanes.size() == max_lane_count)
        throw InputError{fmt::format("at most {} lanes fit", max_lane_count)};
    settings.lanes.push_back(std::move(lane));
}

std::vector<base::FileUse> list_input_files(const Settings& settings) {
    std::vector<base::FileUse> files;
    for (std::size_t index = 0; index < settings.lanes.size(); ++index) {
        if (settings.lanes[index].is_capture())
            files.push_back({settings.lanes[index].capture,
                             fmt::format("read by lane {}", get_lane_letter(index))});
    }
    for_each_load_file(settings, [&](const LoadFile& load_file) {
        if (!load_file.empty()) files.push_back({load_file.get_path(), "read by load-file"});
    });
    return files;
}

}  // namespace settings
