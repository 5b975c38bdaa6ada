#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/number.hpp"

namespace capture {

// Parses the numbers of one file, which may use a decimal point or a decimal comma.
class NumberParser {
public:
    // Returns nullopt if `cell` is not a number, or is as ambiguous as "1,250" after "16.5".
    std::optional<double> read(std::string_view cell);
    // The fast path, for digits with at most one decimal point. If it returns false, call read().
    // Up to 15 digits and their power of ten are exact, so the quotient is correctly rounded.
    bool read_plain(std::string_view cell, double& number) const noexcept {
        static constexpr std::array powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                           1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
        if (cell.empty()) return false;
        if (cell.size() > powers.size())
            return decimal_mark_ == '.' && base::parse_number(cell, number);
        std::int64_t digits = 0;
        std::size_t index = 0;
        const auto read_digits = [&] {
            for (; index < cell.size() && cell[index] >= '0' && cell[index] <= '9'; ++index)
                digits = 10 * digits + (cell[index] - '0');
        };
        read_digits();
        number = static_cast<double>(digits);
        if (index == cell.size()) return true;
        if (index == 0 || cell[index] != '.' || decimal_mark_ != '.') return false;
        const std::size_t decimal_count = cell.size() - ++index;
        read_digits();
        number = static_cast<double>(digits) / powers[decimal_count];
        return index == cell.size();
    }

private:
    std::optional<double> read_marked(std::string_view cell);

    char decimal_mark_ = '\0';
};

}  // namespace capture
