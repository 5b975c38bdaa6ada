// Braces that name no metric are literal text, so only a near miss is reported as a typo.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace lessons {

struct PlaceholderTypo {
    std::string_view placeholder;  // Without its braces, such as "B.avg_fsp".
    std::string_view metric_key;   // The key that it resembles.
};

// The first mistyped placeholder in the text of a step that has `lane_count` lanes.
std::optional<PlaceholderTypo> find_placeholder_typo(std::string_view text, std::size_t lane_count);

}  // namespace lessons
