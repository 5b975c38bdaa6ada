#include "lessons/placeholder_typos.hpp"

#include <algorithm>
#include <utility>

#include "lessons/lesson.hpp"

namespace lessons {
namespace {

// Ordinary words and variable names are often one edit from a shorter key, such as "frames".
constexpr std::size_t min_distinctive_length = 7;

// An edit inserts, deletes or replaces a character, or swaps two adjacent ones.
bool is_within_edit_count(std::string_view name, std::string_view key, int max_edit_count) {
    const auto [name_rest, key_rest] = std::ranges::mismatch(name, key);
    name = {name_rest, name.end()};
    key = {key_rest, key.end()};
    if (name.empty() || key.empty())
        return std::cmp_less_equal(name.size() + key.size(), max_edit_count);
    if (max_edit_count == 0) return false;
    const auto matches_after = [&](std::size_t name_offset, std::size_t key_offset) {
        return is_within_edit_count(name.substr(name_offset), key.substr(key_offset),
                                    max_edit_count - 1);
    };
    const bool is_swap =
        name.size() > 1 && key.size() > 1 && name[0] == key[1] && name[1] == key[0];
    return matches_after(1, 1) || matches_after(1, 0) || matches_after(0, 1) ||
           (is_swap && matches_after(2, 2));
}

// A lane letter is evidence of a placeholder, so a name that has one may differ more.
std::optional<std::string_view> find_similar_key(std::string_view placeholder,
                                                 std::size_t lane_count) {
    const bool has_lane = placeholder.size() > 2 && placeholder[1] == '.' &&
                          placeholder[0] >= 'A' &&
                          placeholder[0] < settings::get_lane_letter(lane_count);
    const std::string_view name = placeholder.substr(has_lane ? 2 : 0);
    const bool is_distinctive = name.size() >= min_distinctive_length;
    if (!has_lane && !(is_distinctive && name.contains('_'))) return {};

    for (int edit_count = 1; edit_count <= (has_lane && is_distinctive ? 2 : 1); ++edit_count) {
        for (const measure::MetricDescriptor& metric : measure::get_metric_descriptors()) {
            const std::string_view key = metric.key;
            const bool lacks_unit =
                has_lane && is_distinctive && name == key.substr(0, key.rfind('_'));
            if (lacks_unit || is_within_edit_count(name, key, edit_count)) return key;
        }
    }
    return {};
}

}  // namespace

std::optional<PlaceholderTypo> find_placeholder_typo(std::string_view text,
                                                     std::size_t lane_count) {
    for (std::size_t open = text.find('{'); open != std::string_view::npos;
         open = text.find('{', open + 1)) {
        const std::size_t close = text.find_first_of("{}", open + 1);
        const bool is_doubled = open > 0 && text[open - 1] == '{';
        if (close == std::string_view::npos || text[close] != '}' || is_doubled) continue;
        const std::string_view placeholder = text.substr(open + 1, close - open - 1);
        if (parse_reference(placeholder)) continue;
        if (const auto key = find_similar_key(placeholder, lane_count))
            return PlaceholderTypo{placeholder, *key};
    }
    return {};
}

}  // namespace lessons
