#include "settings/preset.hpp"

#include <sstream>
#include <utility>

#include "base/files.hpp"
#include "base/number.hpp"
#include "settings/setting_text.hpp"
#include "settings/toml_file.hpp"

namespace settings {
namespace {

constexpr int preset_version = 1;

std::string list_preset_keys() {
    std::string keys;
    for (const SettingDescriptor& setting : get_setting_descriptors())
        keys += fmt::format("{}, ", setting.name);
    return keys + "load-file, stream, font, and [[lane]] tables";
}

std::string quote_toml_string(const std::string& text) {
    std::ostringstream out;
    out << toml::toml_formatter{toml::value<std::string>{text},
                                toml::format_flags::allow_unicode_strings};
    return out.str();
}

std::string format_toml_line(const SettingDescriptor& setting, const Settings& settings) {
    std::string value{format_value(setting, settings).view()};
    if (setting.is_boolean()) {
        value = value == "on" ? "true" : "false";
    } else if (!base::parse_number(value)) {
        value = quote_toml_string(value);
    }
    return fmt::format("{} = {}\n", setting.name, value);
}

// The path is absolute, so that the preset can be moved.
std::string format_path_line(std::string_view key, std::string_view path) {
    return fmt::format(
        "{} = {}\n", key,
        quote_toml_string(path.empty() ? "" : std::filesystem::absolute(path).string()));
}

std::string format_stream_line(int stream) {
    return stream == 0 ? "" : fmt::format("stream = {}\n", stream);
}

std::string format_load_file_lines(const LoadFile& load_file) {
    return format_path_line("load-file", load_file.get_path()) +
           format_stream_line(load_file.get_stream());
}

}  // namespace

Settings load_preset(const std::filesystem::path& file, const base::TimeoutPolicy& timeout,
                     const std::function<void(Settings&)>& overrides) {
    Settings settings;
    read_toml(base::read_file(file, max_toml_bytes, timeout), file, [&](const toml::table& table) {
        if (has_key(table, "step"))
            throw base::make_file_error(file,
                                        "this is a lesson, not a preset: play it with --lesson");
        if (has_key(table, "lane")) settings.vsync = default_lane_vsync;
        for_each_key(table, [&](std::string_view key, const toml::node& node) {
            if (const SettingDescriptor* setting = find_setting(key))
                return assign_value(*setting, to_value_text(node), settings);
            if (base::equals_ignore_case(key, "version"))
                return check_version(node, preset_version, "presets");
            if (base::equals_ignore_case(key, "font")) {
                settings.window.font = read_font_path(node, file.parent_path());
            } else if (!base::equals_ignore_case(key, "lane") && !is_load_file_key(key)) {
                throw base::InputError{fmt::format("unknown key {}; the keys are {}",
                                                   base::quote_text(key), list_preset_keys())};
            }
        });
        settings.pacing.load_file = read_load_file(table, file.parent_path());
        if (overrides) overrides(settings);
        for_each_key(table, [&](std::string_view key, const toml::node& node) {
            if (base::equals_ignore_case(key, "lane"))
                read_lanes(node, file.parent_path(), settings);
        });
    });
    return settings;
}

void save_preset(const std::filesystem::path& file, const Settings& settings) {
    std::string text =
        fmt::format("# A pacefire preset: pacefire --config FILE\nversion = {}\n", preset_version);
    std::optional<Group> group;
    for (const SettingDescriptor& setting : get_setting_descriptors()) {
        if (std::exchange(group, setting.group) != setting.group)
            text += fmt::format("\n# {}\n", get_group_title(setting.group));
        text += format_toml_line(setting, settings);
    }
    if (!settings.window.font.empty())
        text.append("\n") += format_path_line("font", settings.window.font);
    if (!settings.pacing.load_file.empty())
        text.append("\n") += format_load_file_lines(settings.pacing.load_file);
    for (const LaneSettings& lane : settings.lanes) {
        text += "\n[[lane]]\n";
        for (const SettingDescriptor& setting : get_setting_descriptors()) {
            if (setting.is_lane_key()) text += format_toml_line(setting, {lane.pacing});
        }
        if (!lane.name.empty()) text += fmt::format("name = {}\n", quote_toml_string(lane.name));
        text += format_stream_line(lane.stream);
        if (lane.is_capture()) {
            text += format_path_line("capture", lane.capture);
        } else if (lane.pacing.load_file != settings.pacing.load_file) {
            text += format_load_file_lines(lane.pacing.load_file);
        }
    }
    base::OutputFile out{file};
    out.write(text);
    out.commit();
}

}  // namespace settings
