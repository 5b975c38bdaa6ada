// Every setting, lanes included, as a TOML file.
#pragma once

#include "base/files.hpp"
#include "settings/settings.hpp"

namespace settings {

// Keys that the file omits have their defaults. `overrides` runs before the lanes inherit values.
// Throws InputError, naming the file and the line.
Settings load_preset(const std::filesystem::path& file,
                     const base::TimeoutPolicy& timeout = base::short_timeout,
                     const std::function<void(Settings&)>& overrides = {});
void save_preset(const std::filesystem::path& file, const Settings& settings);

}  // namespace settings
