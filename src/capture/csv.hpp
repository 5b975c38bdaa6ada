// A reader for delimited text from logging tools and spreadsheets.
#pragma once

#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "capture/buffered_reader.hpp"
#include "capture/number_parser.hpp"

namespace capture {

using Column = std::optional<std::size_t>;

// Strips surrounding whitespace and quotes. Doubled quotes inside are not unescaped.
constexpr std::string_view strip_cell(std::string_view text) noexcept {
    text = base::trim_whitespace(text);
    const bool quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
    return quoted ? base::trim_whitespace(text.substr(1, text.size() - 2)) : text;
}

// Whether `line` has only separators, placeholder dashes or a code fence.
bool is_blank_row(std::string_view line) noexcept;
// Ignores case, spaces, '_' and '-'.
bool equals_column_name(std::string_view lhs, std::string_view rhs) noexcept;

// Reads one row at a time, which is one line unless a quoted cell contains a line break.
class CsvReader {
public:
    explicit CsvReader(BufferedReader& reader);

    bool read_line();
    std::string_view get_line() const noexcept { return line_; }
    std::int64_t get_line_number() const noexcept { return line_number_; }
    bool is_line_terminated() const noexcept { return is_line_terminated_; }

    void split(char separator);
    std::size_t get_cell_count() const noexcept { return cell_count_; }
    std::string_view get_cell(std::size_t column) const noexcept {
        return column < cell_count_ ? strip_cell(get_raw_cell(column)) : std::string_view{};
    }
    bool is_empty_from(std::size_t column) const noexcept;

    // The cells of the non-empty line that follows `offset` others. Empty at the end of the file.
    std::vector<std::string_view> peek_row(int offset) const;

    // Stores the current cells as the column names.
    void set_header();
    const std::vector<std::string>& get_column_names() const noexcept { return column_names_; }
    // Returns the column of the first of `names` in the header, by equals_column_name().
    Column find_column(std::initializer_list<std::string_view> names) const noexcept;
    // As find_column(), and every row must then contain that column if it exists.
    Column require_column(std::initializer_list<std::string_view> names) noexcept;
    std::size_t get_required_cell_count() const noexcept { return required_cell_count_; }

    bool is_missing(std::size_t column) const noexcept;
    // Returns NaN for an absent column or an NA or empty cell, and infinity for other non-numbers.
    double parse_or_nan(Column column) {
        if (!column || *column >= cell_count_) return std::numeric_limits<double>::quiet_NaN();
        double number = 0;
        return number_parser_.read_plain(get_raw_cell(*column), number) ? number
                                                                        : parse_general(*column);
    }
    // Throws RowError for any other cell.
    double parse_non_negative(std::size_t column);

    // Throws an InputError that names the file and the line.
    [[noreturn]] void throw_error(std::string_view message) const;
    const std::filesystem::path& get_path() const noexcept { return reader_.get_path(); }

private:
    std::string_view get_raw_cell(std::size_t column) const noexcept {
        return {line_.data() + cell_offsets_[column],
                cell_offsets_[column + 1] - cell_offsets_[column] - 1};
    }
    double parse_general(std::size_t column);
    void split_quoted(char separator) noexcept;

    BufferedReader& reader_;
    char line_terminator_ = '\n';
    char separator_ = ',';
    std::string_view line_;
    std::int64_t line_number_ = 0;
    std::int64_t quoted_break_count_ = 0;  // The line breaks inside the current row.
    bool is_line_terminated_ = true;
    bool has_quote_ = false;
    std::vector<std::uint32_t> cell_offsets_;  // One per cell, plus an end sentinel.
    std::size_t cell_count_ = 0;
    std::vector<std::string> column_names_;

    std::size_t required_cell_count_ = 0;
    NumberParser number_parser_;
};

}  // namespace capture
