// Column names in a list that a game wrote itself, such as frame_ms, "GPU time (us)" or elapsed.
#pragma once

#include <span>

#include "capture/csv.hpp"
#include "capture/stream_builder.hpp"

namespace capture {

// A column name, split into what it measures and its unit.
struct ColumnName {
    std::string quantity;  // Lower case, without delimiters. Empty for a bare unit.
    std::optional<double> unit_ms;
};

// Returns nullopt unless `name` is one of the space-separated `quantities`, with or without a time
// unit. "*" among them stands for a bare unit.
std::optional<ColumnName> match_column_name(std::string_view name, std::string_view quantities);

// The length in ms of the unit that is all of `text`, such as "ms" or "[s]".
std::optional<double> parse_time_unit(std::string_view text);
// Whether `cells` has a time unit and no digit, as a row of units under a header has.
bool is_units_row(std::span<const std::string_view> cells);
// Each column's unit in ms from the row under the header. All are empty unless it is a units row.
using RowUnits = std::vector<std::optional<double>>;
RowUnits peek_row_units(const CsvReader& csv);

// The timestamp, CPU and GPU columns that may accompany a list's frame times.
class ListColumns {
public:
    // `csv` must be at the header.
    ListColumns(const CsvReader& csv, std::size_t frame_time_column);

    StreamLayout get_layout() const;
    // Adds the current row. A cost column without a unit has the frame time's, `frame_unit_ms`.
    void add_row(CsvReader& csv, StreamBuilder& builder, double interval_ms,
                 double frame_unit_ms) const;

private:
    struct TimeColumn {
        Column column;
        std::optional<double> unit_ms;
    };

    TimeColumn timestamp_;
    TimeColumn cpu_;
    TimeColumn gpu_;
};

}  // namespace capture
