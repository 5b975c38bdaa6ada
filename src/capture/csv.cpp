#include "capture/csv.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>

#include "base/files.hpp"
#include "capture/row_policy.hpp"

namespace capture {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::size_t max_line_bytes = 1 << 16;
constexpr int row_estimate_sample_size = 100'000;

std::size_t find_closing_quote(std::string_view line, std::size_t opening) {
    std::size_t quote = line.find('"', opening + 1);
    while (quote != npos && line.substr(quote + 1).starts_with('"'))
        quote = line.find('"', quote + 2);
    return quote;
}

std::size_t find_cell_end(std::string_view line, std::size_t offset, char separator) {
    while (offset < line.size() && line[offset] == ' ') ++offset;
    if (offset < line.size() && line[offset] == '"')
        offset = std::min(find_closing_quote(line, offset), line.size());
    return std::min(line.find(separator, offset), line.size());
}

// Returns the terminator that ends the first row of `text`, or npos. Only quotes that enclose a
// whole cell hide one, so that a stray quote does not join unrelated rows.
std::size_t find_quoted_row_end(std::string_view text, char terminator) {
    constexpr std::string_view boundaries = ",;\t| \r\n";
    std::size_t end = text.find(terminator);
    for (std::size_t quote = text.find('"'); quote < end;
         quote = text.substr(0, end).find('"', quote + 1)) {
        if (quote > 0 && !boundaries.contains(text[quote - 1])) continue;
        const std::size_t closing = find_closing_quote(text, quote);
        if (closing == npos ||
            (closing + 1 < text.size() && !boundaries.contains(text[closing + 1])))
            continue;
        quote = closing;
        if (closing > end) end = text.find(terminator, closing);
    }
    return end;
}

constexpr std::uint32_t scan_block_bytes = 64;
static_assert(scan_block_bytes <= BufferedReader::padding_bytes);

// Returns a bit mask of which of the bytes in the block at `text` equal `value`.
std::uint64_t match_bytes(const char* text, char value) {
    static_assert(std::endian::native == std::endian::little);
    // Compilers vectorise this comparison.
    std::array<std::uint8_t, scan_block_bytes> matches{};
    for (std::size_t index = 0; index < matches.size(); ++index)
        matches[index] = text[index] == value ? 1 : 0;
    std::uint64_t mask = 0;
    int shift = 0;
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 8>>(matches)) {
        // The multiplication gathers the eight low bits into the top byte.
        mask |= word * 0x0102040810204080 >> 56 << shift;
        shift += 8;
    }
    return mask;
}

}  // namespace

bool is_blank_row(std::string_view line) noexcept {
    return line.find_first_not_of(" \r\t,;|\"-`") == npos;
}

bool equals_column_name(std::string_view lhs, std::string_view rhs) noexcept {
    const auto normalize = [](std::string_view name) {
        return name | std::views::transform(base::normalize_char) |
               std::views::filter([](char c) { return c != '-' && c != ' '; });
    };
    return std::ranges::equal(normalize(lhs), normalize(rhs));
}

CsvReader::CsvReader(BufferedReader& reader) : reader_{reader}, cell_offsets_(max_line_bytes + 2) {
    // A spreadsheet's "CSV (Macintosh)" ends lines with CR alone.
    const std::string_view start = reader.get_unread();
    if (!start.contains('\n') && start.find('\r') < start.size() - 1) line_terminator_ = '\r';
}

bool CsvReader::read_line() {
    // The buffer then holds the longest row, and the rows that peek_row() needs after a short one.
    while (reader_.get_unread().size() < max_line_bytes && reader_.read_more()) continue;
    const std::string_view text = reader_.get_unread().substr(0, max_line_bytes);
    if (text.empty()) return false;
    line_number_ += 1 + std::exchange(quoted_break_count_, 0);
    line_ = text.substr(0, text.find(line_terminator_));
    has_quote_ = line_.contains('"');
    if (has_quote_) {
        line_ = text.substr(0, find_quoted_row_end(text, line_terminator_));
        quoted_break_count_ = std::ranges::count(line_, line_terminator_);
    }
    is_line_terminated_ = line_.size() < text.size();
    reader_.consume(line_.size() + (is_line_terminated_ ? 1 : 0));

    if (line_number_ > max_capture_row_count)
        throw_error(fmt::format("row count exceeds the limit of {}", max_capture_row_count));
    if (line_.size() >= max_line_bytes)
        throw_error("line length exceeds 64 KiB; expected one line per frame");
    // Estimate the row count from the file size, to reject an oversized file early.
    if (line_number_ != row_estimate_sample_size || reader_.get_consumed_fraction() == 0)
        return true;
    if (const double rows = row_estimate_sample_size / reader_.get_consumed_fraction();
        rows > max_capture_row_count * 1.1)
        throw base::make_file_error(
            get_path(),
            fmt::format("about {:.0f} million rows, which exceeds the limit of {} million",
                        rows / 1e6, max_capture_row_count / 1'000'000));
    return true;
}

void CsvReader::split_quoted(char separator) noexcept {
    cell_count_ = 0;
    for (std::size_t offset = 0; offset <= line_.size();) {
        offset = find_cell_end(line_, offset, separator) + 1;
        cell_offsets_[++cell_count_] = static_cast<std::uint32_t>(offset);
    }
}

// Scans a block at a time. Rows have dozens of short cells, so splitting dominates read time.
void CsvReader::split(char separator) {
    separator_ = separator;
    if (has_quote_) return split_quoted(separator);
    std::uint32_t* next = &cell_offsets_[1];
    const auto size = static_cast<std::uint32_t>(line_.size());
    for (std::uint32_t offset = 0; offset < size; offset += scan_block_bytes) {
        std::uint64_t found = match_bytes(&line_[offset], separator);
        if (size - offset < scan_block_bytes) found &= (std::uint64_t{1} << (size - offset)) - 1;
        for (; found != 0; found &= found - 1) *next++ = offset + std::countr_zero(found) + 1;
    }
    *next = size + 1;
    cell_count_ = next - cell_offsets_.data();
}

bool CsvReader::is_empty_from(std::size_t column) const noexcept {
    while (column < cell_count_ && get_cell(column).empty()) ++column;
    return column >= cell_count_;
}

std::vector<std::string_view> CsvReader::peek_row(int offset) const {
    std::vector<std::string_view> cells;
    std::string_view rest = reader_.get_unread().substr(0, max_line_bytes);
    while (!rest.empty() && cells.empty()) {
        const std::string_view line = rest.substr(0, find_quoted_row_end(rest, line_terminator_));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        if (is_blank_row(line) || offset-- > 0) continue;
        for (std::size_t start = 0; start <= line.size();) {
            const std::size_t end = find_cell_end(line, start, separator_);
            cells.push_back(strip_cell(line.substr(start, end - start)));
            start = end + 1;
        }
    }
    return cells;
}

void CsvReader::set_header() {
    column_names_.clear();
    for (std::size_t column = 0; column < cell_count_; ++column)
        column_names_.emplace_back(get_cell(column));
    while (!column_names_.empty() && column_names_.back().empty()) column_names_.pop_back();
}

Column CsvReader::find_column(std::initializer_list<std::string_view> names) const noexcept {
    for (const std::string_view name : names) {
        const auto found = std::ranges::find_if(
            column_names_, [&](const auto& item) { return equals_column_name(item, name); });
        if (found != column_names_.end()) return found - column_names_.begin();
    }
    return {};
}

Column CsvReader::require_column(std::initializer_list<std::string_view> names) noexcept {
    const Column column = find_column(names);
    if (column) required_cell_count_ = std::max(required_cell_count_, *column + 1);
    return column;
}

bool CsvReader::is_missing(std::size_t column) const noexcept {
    return base::equals_ignore_case(get_cell(column), "NA");
}

double CsvReader::parse_general(std::size_t column) {
    const std::string_view text = get_cell(column);
    if (text.empty() || base::equals_ignore_case(text, "NA"))
        return std::numeric_limits<double>::quiet_NaN();
    return number_parser_.read(text).value_or(std::numeric_limits<double>::infinity());
}

double CsvReader::parse_non_negative(std::size_t column) {
    const double number = parse_or_nan(column);
    if (std::isfinite(number) && number >= 0) return number;
    const bool has_other_mark = std::isinf(number) && NumberParser{}.read(get_cell(column));
    throw RowError{fmt::format("{} is {}, {}", base::sanitize_text(column_names_[column]),
                               base::quote_text(get_cell(column)),
                               has_other_mark ? "but earlier numbers use the other decimal mark"
                                              : "expected a non-negative number")};
}

void CsvReader::throw_error(std::string_view message) const {
    throw base::make_line_error(get_path(), line_number_, message);
}

}  // namespace capture
