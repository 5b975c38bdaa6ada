#include "capture/number_parser.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"

namespace capture {
namespace {

// "1,234,567" has groups of three digits after each mark; "1,23,4" does not.
bool has_thousands_groups(std::string_view integer_part, char mark) {
    base::pop_token(integer_part, mark);
    do {
        if (base::pop_token(integer_part, mark).size() != 3) return false;
    } while (!integer_part.empty());
    return true;
}

// Removes the spaces that group thousands in many locales, and replaces a typographic minus.
std::string replace_typographic_marks(std::string_view cell) {
    std::string text{cell};
    if (text.starts_with("\xE2\x88\x92")) text.replace(0, 3, "-");
    for (const std::string_view space : {" ", "\xC2\xA0", "\xE2\x80\xAF", "'"}) {
        for (std::size_t offset = text.find(space); offset != std::string::npos;
             offset = text.find(space, offset)) {
            const std::size_t group = offset + space.size();
            if (std::min(text.find_first_not_of("0123456789", group), text.size()) != group + 3)
                break;
            text.erase(offset, space.size());
        }
    }
    return text;
}

}  // namespace

std::optional<double> NumberParser::read(std::string_view cell) {
    if (double number = 0; decimal_mark_ == '.' && base::parse_number(cell, number)) return number;
    if (const auto number = read_marked(cell)) return number;
    return read_marked(replace_typographic_marks(cell));
}

std::optional<double> NumberParser::read_marked(std::string_view cell) {
    const std::size_t last_mark = cell.find_last_of(".,");
    if (last_mark == std::string_view::npos) return base::parse_number(cell);
    // A mark that appears twice groups thousands. Otherwise the last one is the decimal mark.
    const bool repeated = cell.find(cell[last_mark]) != last_mark;
    const char decimal = (cell[last_mark] == '.') != repeated ? '.' : ',';
    const char grouping = decimal == '.' ? ',' : '.';
    const std::string_view integer_part = cell.substr(0, cell.find(decimal));
    const bool grouped = integer_part.contains(grouping);
    if (grouped && !has_thousands_groups(integer_part, grouping)) return {};

    std::optional<double> number;
    if (decimal == '.' && !grouped) {
        number = base::parse_number(cell);
    } else {
        std::string normalized{cell};
        std::erase(normalized, grouping);
        std::ranges::replace(normalized, decimal, '.');
        number = base::parse_number(normalized);
    }
    if (number && decimal_mark_ == '\0') decimal_mark_ = decimal;
    // Only before exactly three digits could the other mark group thousands instead.
    const bool is_ambiguous = !grouped && cell.size() - last_mark == 4;
    return decimal == decimal_mark_ || !is_ambiguous ? number : std::nullopt;
}

}  // namespace capture
