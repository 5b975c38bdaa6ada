// Lanes as text, such as "fps=30,limiter=delay,name=Slow".
//
// The values of `name`, `capture` and `load-file` may contain commas. They end at a comma that
// precedes a known key and "=". In that position, two commas stand for one literal comma.
#pragma once

#include "base/files.hpp"
#include "settings/settings.hpp"

namespace settings {

// The functions that take text throw InputError.

// `key` is a lane key's name, "name", "capture", "load-file" or "stream".
void assign_lane_key(std::string_view key, std::string_view text, LaneSettings& lane);
// Call after the last key. Applies `stream` to the lane's load file, unless the lane is a capture.
void finish_lane(LaneSettings& lane);
int parse_stream_number(std::string_view text);
// Keys that `spec` omits are taken from `defaults`.
LaneSettings parse_lane(std::string_view spec, const PacingSettings& defaults);
// Rejects a capture's spec with a key that cannot affect a replay, such as a cap.
void check_capture_keys(std::string_view spec, const PacingSettings& defaults);
std::string format_lane(const LaneSettings& lane, const PacingSettings& defaults);
// The same syntax, with any setting as a key.
void assign_values(std::string_view spec, Settings& settings);

// Throws InputError if `settings` has max_lane_count lanes.
void add_lane(LaneSettings lane, Settings& settings);
// The captures and the load files.
std::vector<base::FileUse> list_input_files(const Settings& settings);

}  // namespace settings
