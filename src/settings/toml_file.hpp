// TOML reading that presets and lessons share.
#pragma once

#include <toml++/toml.h>

#include "base/files.hpp"
#include "settings/settings.hpp"

namespace settings {

inline constexpr std::uintmax_t max_toml_bytes = 1 << 20;
// Limits the parts of a dotted key, and nested brackets. The parser recurses once for each level.
inline constexpr int max_toml_depth = 16;

// read_toml() adds the file name.
struct LineError {
    toml::source_index line;
    std::string message;
};

// Converts an InputError from `callback` to a LineError. Rejects keys that differ only in case.
template <typename Callback>
void for_each_key(const toml::table& table, Callback callback) {
    std::vector<std::string_view> visited_names;
    for (const auto& [key, node] : table) {
        const std::string_view name = key.str();
        try {
            if (std::ranges::any_of(visited_names, [&](auto other) {
                    return base::equals_ignore_case(other, name);
                })) {
                throw base::InputError{base::quote_text(name) + " is set twice"};
            }
            visited_names.push_back(name);
            callback(name, node);
        } catch (const base::InputError& error) {
            throw LineError{node.source().begin.line, error.what()};
        }
    }
}

// Parses `text` and passes the root to `read`. Throws InputError with `file` and the line number.
void read_toml(std::string_view text, const std::filesystem::path& file,
               const std::function<void(const toml::table&)>& read);
bool has_key(const toml::table& table, std::string_view name) noexcept;
// Any value converts, so that assign_value() can report what it accepts.
std::string to_value_text(const toml::node& node);

// These throw InputError. Relative paths are resolved against `base_directory`.
void check_version(const toml::node& version, int supported_version, std::string_view file_type);
std::string read_font_path(const toml::node& path, const std::filesystem::path& base_directory);
// Whether `key` is one of those that read_load_file() reads.
bool is_load_file_key(std::string_view key) noexcept;
// Reads the keys `load-file` and `stream` of `table`.
LoadFile read_load_file(const toml::table& table, const std::filesystem::path& base_directory);
// Keys that a lane omits are taken from `settings.pacing`.
void read_lanes(const toml::node& lanes, const std::filesystem::path& base_directory,
                Settings& settings);

}  // namespace settings
