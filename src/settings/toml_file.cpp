#include "settings/toml_file.hpp"

#include "base/font_file.hpp"
#include "settings/lane_spec.hpp"

namespace settings {
namespace {

// Returns the length of the string or comment that `text` starts with, or else 1.
std::size_t get_token_length(std::string_view text) noexcept {
    const char quote = text.front();
    if (quote == '#') return std::min(text.find('\n'), text.size());
    if (quote != '"' && quote != '\'') return 1;
    const bool is_multiline = text.find_first_not_of(quote) >= 3 && text.size() >= 3;
    const std::string_view delimiter = text.substr(0, is_multiline ? 3 : 1);
    std::size_t end = delimiter.size();
    while (end < text.size() && !text.substr(end).starts_with(delimiter))
        end += quote == '"' && text[end] == '\\' ? 2 : 1;
    // A multi-line string may end in extra quotes.
    return std::min(is_multiline ? text.find_first_not_of(quote, end) : end + 1, text.size());
}

// Runs before the parser, which overflows the stack on a key with thousands of parts.
void check_nesting_depth(std::string_view text) {
    int key_part_count = 1;
    int bracket_depth = 0;
    for (std::size_t offset = 0; offset < text.size();
         offset += get_token_length(text.substr(offset))) {
        const char character = text[offset];
        if (character == '.') ++key_part_count;
        if (character == '\n' || character == '=' || character == ',') key_part_count = 1;
        if (character == '[' || character == '{') ++bracket_depth;
        if (character == ']' || character == '}') --bracket_depth;
        if (std::max(key_part_count, bracket_depth) <= max_toml_depth) continue;
        const auto line = 1 + std::ranges::count(text.substr(0, offset), '\n');
        throw LineError{static_cast<toml::source_index>(line),
                        fmt::format("nesting exceeds the limit of {} dotted key parts or brackets",
                                    max_toml_depth)};
    }
}

// An empty path stays empty.
std::string resolve_path(const toml::node& node, const std::filesystem::path& base_directory) {
    const std::string path = to_value_text(node);
    return path.empty() ? path : (base_directory / path).string();
}

}  // namespace

void read_toml(std::string_view text, const std::filesystem::path& file,
               const std::function<void(const toml::table&)>& read) try {
    check_nesting_depth(text);
    read(toml::parse(text));
} catch (const toml::parse_error& error) {
    throw base::make_line_error(
        file, error.source().begin.line,
        fmt::format(
            "not TOML, which is UTF-8 lines such as fps = 59.94 or limiter = \"precise\" ({})",
            base::sanitize_text(error.description())));
} catch (const LineError& error) {
    throw base::make_line_error(file, error.line, error.message);
}

bool has_key(const toml::table& table, std::string_view name) noexcept {
    return std::ranges::any_of(table, [&](const auto& entry) {
        return base::equals_ignore_case(entry.first.str(), name);
    });
}

std::string to_value_text(const toml::node& node) {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* flag = node.as_boolean()) return flag->get() ? "on" : "off";
    if (const auto number = node.value<double>()) return fmt::format("{}", *number);
    return node.is_table() ? "a table" : node.is_array() ? "a list" : "a date or a huge number";
}

void check_version(const toml::node& version, int supported_version, std::string_view file_type) {
    if (const std::string text = to_value_text(version); text != std::to_string(supported_version))
        throw base::InputError{fmt::format("this pacefire reads {} of version {}, not {}",
                                           file_type, supported_version, base::quote_text(text))};
}

std::string read_font_path(const toml::node& path,
                           const std::filesystem::path& base_directory) try {
    std::string file = (base_directory / to_value_text(path)).string();
    base::read_font(file);
    return file;
} catch (const base::InputError& error) {
    throw base::InputError{fmt::format("font: {}", error.what())};
}

bool is_load_file_key(std::string_view key) noexcept {
    return base::equals_ignore_case(key, "load-file") || base::equals_ignore_case(key, "stream");
}

LoadFile read_load_file(const toml::table& table, const std::filesystem::path& base_directory) {
    std::string path;
    int stream = 0;
    for_each_key(table, [&](std::string_view key, const toml::node& node) {
        if (base::equals_ignore_case(key, "load-file")) path = resolve_path(node, base_directory);
        if (!base::equals_ignore_case(key, "stream")) return;
        if (!has_key(table, "load-file"))
            throw base::InputError{"stream needs load-file, or belongs in a [[lane]] table"};
        stream = parse_stream_number(to_value_text(node));
    });
    return LoadFile{std::move(path), stream};
}

void read_lanes(const toml::node& lanes, const std::filesystem::path& base_directory,
                Settings& settings) {
    if (!lanes.is_array_of_tables())
        throw base::InputError{
            "each lane is a table that starts with [[lane]], or in a lesson [[step.lane]]"};
    for (const toml::node& table : *lanes.as_array()) {
        LaneSettings lane{settings.pacing};
        for_each_key(*table.as_table(), [&](std::string_view key, const toml::node& node) {
            const bool is_path = base::equals_ignore_case(key, "capture") ||
                                 base::equals_ignore_case(key, "load-file");
            assign_lane_key(key, is_path ? resolve_path(node, base_directory) : to_value_text(node),
                            lane);
        });
        finish_lane(lane);
        add_lane(std::move(lane), settings);
    }
}

}  // namespace settings
