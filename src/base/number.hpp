#pragma once

#include <fast_float/fast_float.h>

#include <cmath>
#include <optional>
#include <string_view>

namespace base {

// Parses all of `text` as a finite number with a decimal point, independent of the locale. Inline,
// because a log has millions of cells.
inline bool parse_number(std::string_view text, double& number) noexcept {
    if (text.starts_with('+')) text.remove_prefix(1);
    const char* const start = text.data();
    const char* const end = start + text.size();
    const auto [parse_end, error] = fast_float::from_chars(start, end, number);
    number += 0.0;  // Normalises -0 to 0.
    return error == std::errc{} && parse_end == end && std::isfinite(number);
}

inline std::optional<double> parse_number(std::string_view text) noexcept {
    double number = 0;
    return parse_number(text, number) ? std::optional{number} : std::nullopt;
}

}  // namespace base
