// A custom list of frame times, whose header gives the unit: frame_ms, "dt (us)" or seconds.
#include <algorithm>

#include "base/files.hpp"
#include "base/number.hpp"
#include "capture/formats/formats.hpp"
#include "capture/formats/list_columns.hpp"

namespace capture {
namespace {

// After this many increases with no decrease, a column is treated as timestamps.
constexpr std::size_t monotonic_row_threshold = 20;
// In a shorter list, the last frame may equal the sum of the others by chance.
constexpr std::size_t min_summed_row_count = 10;
// A shorter mean in µs or ns suggests that a thousands separator was read as a decimal mark.
constexpr double min_ungrouped_mean_ms = 0.1;

// From the least ambiguous. A "total" may be cumulative, and a "time" may be a timestamp.
enum class HeaderAmbiguity : std::uint8_t { none, no_unit, bare_unit, total, possible_timestamp };

struct ColumnMatch {
    std::size_t column = 0;
    std::optional<double> unit_ms;
    HeaderAmbiguity ambiguity = HeaderAmbiguity::none;
};

// `row_unit_ms` is from a units row, and applies if the name has no unit.
std::optional<ColumnMatch> match_frame_time(std::size_t column, std::string_view text,
                                            std::optional<double> row_unit_ms = {}) {
    const auto name =
        match_column_name(text,
                          "* frame frametime frametimes frameduration frameinterval "
                          "dt delta deltatime interval duration total totaltime time");
    if (!name) return {};
    const auto unit_ms = name->unit_ms ? name->unit_ms : row_unit_ms;
    if (!unit_ms && !is_one_of(name->quantity,
                               {"frametime", "frametimes", "dt", "delta", "deltatime", "interval"}))
        return {};
    using enum HeaderAmbiguity;
    return ColumnMatch{column, unit_ms,
                       !unit_ms                              ? no_unit
                       : name->quantity.empty()              ? bare_unit
                       : name->quantity.starts_with("total") ? total
                       : name->quantity == "time"            ? possible_timestamp
                                                             : none};
}

// A preamble line such as "Units,ms", or a title, is followed by the real header instead.
bool has_numbers_below(const CsvReader& csv, const ColumnMatch& match) {
    constexpr int max_skipped_row_count = 2;
    for (int offset = 0; offset <= max_skipped_row_count; ++offset) {
        const std::vector<std::string_view> cells = csv.peek_row(offset);
        if (cells.empty()) return true;
        const std::string_view cell = match.column < cells.size() ? cells[match.column] : "";
        if (cell.find_first_of("0123456789") != std::string_view::npos || is_one_of(cell, {"NA"}))
            return true;
        const auto resembles_header = [](std::string_view text) {
            return text.find_first_of(",;\t") != std::string_view::npos ||
                   (match_frame_time(0, text) && !parse_time_unit(text));
        };
        const bool is_skippable =
            base::parse_number(cells.front()) ||
            (match.ambiguity != HeaderAmbiguity::bare_unit &&
             cells.size() == csv.get_cell_count() && std::ranges::none_of(cells, resembles_header));
        if (!is_skippable) return false;
    }
    return false;
}

class FrameList final : public RowReader {
public:
    FrameList(CsvReader& csv, CaptureDraft& draft, const ColumnMatch& match)
        : RowReader{csv, draft},
          match_{match},
          header_line_{csv.get_line_number()},
          columns_{csv, match.column},
          builder_{start_only_stream("list", columns_.get_layout())} {
        csv.require_column({csv.get_column_names()[match.column]});
        draft.unit_assumed = !match.unit_ms;
        if (const auto unit_ms = peek_row_units(csv)[match.column];
            unit_ms && unit_ms != match.unit_ms)
            throw_column_error("has another unit in the units row below it; remove one of them");
    }

    void read_row() override {
        if (csv_.is_missing(match_.column)) return;
        const double value = csv_.parse_non_negative(match_.column);
        if (!match_.unit_ms && value > max_interval_ms)
            throw RowError{fmt::format("{} is {:.6g}; that column {}", get_quoted_name(), value,
                                       unknown_unit_message)};
        if (row_count_ >= min_summed_row_count && std::abs(value - sum_) < 1e-4 * sum_ &&
            csv_.peek_row(0).empty())
            throw NonFrameRow{"a totals row, since it is the sum of the rows above"};
        has_decreased_ = has_decreased_ || value < last_value_;
        increase_count_ += row_count_ > 0 && value > last_value_ ? 1 : 0;
        ++row_count_;
        last_value_ = value;
        if (!has_decreased_ && increase_count_ == monotonic_row_threshold &&
            match_.ambiguity != HeaderAmbiguity::none)
            throw_timestamp_column_error();
        const double unit_ms = match_.unit_ms.value_or(1);
        columns_.add_row(csv_, builder_, value * unit_ms, unit_ms);
        sum_ += value;
        const std::string_view cell = csv_.get_cell(match_.column);
        three_decimal_count_ +=
            cell.size() > 4 && cell.find_last_of(".,") == cell.size() - 4 ? 1 : 0;
    }

    void finish() override {
        if (row_count_ == 0) return;
        const std::size_t min_increase_count =
            match_.ambiguity == HeaderAmbiguity::possible_timestamp ? 1
                                                                    : monotonic_row_threshold / 2;
        if (!has_decreased_ && increase_count_ >= min_increase_count &&
            match_.ambiguity >= HeaderAmbiguity::bare_unit)
            throw_timestamp_column_error();
        if (!match_.unit_ms && !is_plausible_ms(sum_ / static_cast<double>(row_count_)))
            throw_column_error(unknown_unit_message);
        if (match_.unit_ms < 1.0 && 2 * three_decimal_count_ > row_count_ &&
            builder_.get_total_ms() < min_ungrouped_mean_ms * static_cast<double>(row_count_))
            throw_column_error(
                "has numbers such as 16,667 or 16.667, which give over 10,000 fps unless the mark "
                "groups thousands; save it without thousands separators");
    }

private:
    std::string get_quoted_name() const {
        return base::quote_text(csv_.get_column_names()[match_.column]);
    }
    [[noreturn]] void throw_column_error(std::string_view cause) const {
        throw base::make_line_error(csv_.get_path(), header_line_,
                                    fmt::format("column {} {}", get_quoted_name(), cause));
    }
    [[noreturn]] void throw_timestamp_column_error() const {
        throw_column_error(
            fmt::format("is non-decreasing over {} rows, so it looks like timestamps; expected "
                        "frame durations in a column named frame_ms",
                        row_count_));
    }

    ColumnMatch match_;
    std::int64_t header_line_;
    ListColumns columns_;
    StreamBuilder& builder_;
    std::size_t row_count_ = 0;
    std::size_t increase_count_ = 0;
    std::size_t three_decimal_count_ = 0;
    bool has_decreased_ = false;
    double last_value_ = -1;
    double sum_ = 0;
};

}  // namespace

std::unique_ptr<RowReader> recognise_frame_list(CsvReader& csv, CaptureDraft& draft) {
    std::vector<ColumnMatch> matches;
    const RowUnits row_units = peek_row_units(csv);
    for (std::size_t column = 0; column < csv.get_column_names().size(); ++column) {
        if (const auto found =
                match_frame_time(column, csv.get_column_names()[column], row_units[column]))
            matches.push_back(*found);
    }
    if (matches.empty()) return nullptr;
    std::ranges::stable_sort(matches, {}, &ColumnMatch::ambiguity);
    if (!has_numbers_below(csv, matches.front()) ||
        std::ranges::any_of(csv.get_column_names(),
                            [](const auto& name) { return base::parse_number(name).has_value(); }))
        return nullptr;
    if (matches.size() > 1 && matches[0].ambiguity == matches[1].ambiguity) {
        csv.throw_error(
            fmt::format("either {} or {} could be the frame time; rename one of these columns",
                        base::quote_text(csv.get_column_names()[matches[0].column]),
                        base::quote_text(csv.get_column_names()[matches[1].column])));
    }
    return std::make_unique<FrameList>(csv, draft, matches.front());
}

}  // namespace capture
