// Converts settings to and from text. All input is validated by assign_value().
#pragma once

#include <cmath>
#include <functional>

#include "settings/setting_descriptors.hpp"

namespace settings {

// The names that a setting accepts. Empty for a plain number.
std::span<const std::string_view> get_choices(const SettingDescriptor& setting) noexcept;
// Such as "off, on or adaptive".
std::string format_accepted_values(const SettingDescriptor& setting);

// Text that assign_value() converts back to exactly this value.
base::Text format_value(const SettingDescriptor& setting, const Settings& settings) noexcept;
inline base::Text format_value(SettingId id, const Settings& settings) noexcept {
    return format_value(get_setting(id), settings);
}
// For a lane key.
inline base::Text format_value(SettingId id, const PacingSettings& pacing) noexcept {
    return format_value(id, Settings{pacing});
}
bool has_same_value(const SettingDescriptor& setting, const Settings& left,
                    const Settings& right) noexcept;

// Throws InputError, and then leaves `settings` unchanged.
void assign_value(const SettingDescriptor& setting, std::string_view text, Settings& settings);
// For a number that is not a setting. Throws InputError with " takes ..., not ...".
double parse_number_in_range(std::string_view text, double min, double max, bool is_integer);

// Advances a boolean or enumerated setting to its next value, and wraps around.
void cycle_value(const SettingDescriptor& setting, Settings& settings);
// Applies `change` to a number, rounds to two decimals, and clamps to the setting's range.
void adjust_value(SettingId id, Settings& settings, const std::function<double(double)>& change);

}  // namespace settings
