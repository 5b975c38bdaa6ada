#include "capture/formats/list_columns.hpp"

#include <algorithm>
#include <array>

namespace capture {
namespace {

struct Unit {
    std::string_view names;
    double ms;
};

constexpr std::array units{
    Unit{"ms msec millis milliseconds", 1}, Unit{"us µs μs usec micros microseconds", 1e-3},
    Unit{"ns nsec nanos nanoseconds", 1e-6}, Unit{"s sec secs seconds", 1e3}};
constexpr std::string_view name_delimiters = " -.()[]/#\r\n";
constexpr std::size_t max_name_length = 40;

bool contains_word(std::string_view word, std::string_view words) {
    while (!words.empty()) {
        if (base::pop_token(words, ' ') == word) return true;
    }
    return false;
}

std::optional<double> find_unit(std::string_view name) {
    const auto unit = std::ranges::find_if(
        units, [&](const Unit& candidate) { return contains_word(name, candidate.names); });
    return unit != units.end() ? std::optional{unit->ms} : std::nullopt;
}

// Returns the seconds since midnight in a cell with hh:mm:ss, the number in "12 s", or NaN.
double parse_timestamp_text(std::string_view cell) {
    if (const std::size_t colon = cell.find(':'); colon != std::string_view::npos)
        cell.remove_prefix(cell.find_last_not_of("0123456789", colon - 1) + 1);
    cell = cell.substr(0, cell.find_first_not_of("0123456789:.,"));
    if (cell.empty()) return DisplayCells::unknown;
    double seconds = 0;
    while (!cell.empty())
        seconds = 60 * seconds +
                  NumberParser{}.read(base::pop_token(cell, ':')).value_or(DisplayCells::unknown);
    return seconds;
}

}  // namespace

std::optional<ColumnName> match_column_name(std::string_view name, std::string_view quantities) {
    if (name.size() > max_name_length) return {};
    std::string text{name};
    std::ranges::transform(text, text.begin(), base::normalize_char);
    // "frames" is a plural, where "frame_s" has a unit.
    const std::size_t last = text.find_last_not_of(name_delimiters);
    const bool is_joined =
        last > 0 && last < text.size() && !name_delimiters.contains(text[last - 1]);
    std::erase_if(text, [&](char c) { return name_delimiters.contains(c); });
    const bool is_plural =
        is_joined && contains_word(text,
                                   "frames times frametimes deltas intervals durations totals "
                                   "timestamps cpus gpus ts");
    for (std::size_t size = 0; size < text.size() && !is_plural; ++size) {
        const std::string quantity = text.substr(0, size);
        const auto unit_ms = find_unit(std::string_view{text}.substr(size));
        if (unit_ms && contains_word(quantity.empty() ? "*" : quantity, quantities))
            return ColumnName{quantity, unit_ms};
    }
    if (text == "*" || !contains_word(text, quantities)) return {};
    return ColumnName{text, {}};
}

std::optional<double> parse_time_unit(std::string_view text) {
    return match_column_name(text, "*").and_then([](const auto& name) { return name.unit_ms; });
}

bool is_units_row(std::span<const std::string_view> cells) {
    const auto has_digit = [](std::string_view cell) {
        return cell.find_first_of("0123456789") != std::string_view::npos;
    };
    return std::ranges::none_of(cells, has_digit) &&
           std::ranges::any_of(cells, [](auto cell) { return parse_time_unit(cell).has_value(); });
}

RowUnits peek_row_units(const CsvReader& csv) {
    const std::vector<std::string_view> cells = csv.peek_row(0);
    RowUnits row_units(std::max(cells.size(), csv.get_column_names().size()));
    if (is_units_row(cells)) std::ranges::transform(cells, row_units.begin(), parse_time_unit);
    return row_units;
}

ListColumns::ListColumns(const CsvReader& csv, std::size_t frame_time_column) {
    const RowUnits row_units = peek_row_units(csv);
    const auto find_column = [&](std::string_view quantities) -> TimeColumn {
        for (std::size_t column = 0; column < csv.get_column_names().size(); ++column) {
            const auto name = match_column_name(csv.get_column_names()[column], quantities);
            if (name && column != frame_time_column)
                return {column, name->unit_ms ? name->unit_ms : row_units[column]};
        }
        return {};
    };
    timestamp_ =
        find_column("* t ts time timein timestamp timestamps elapsed elapsedtime datetime");
    // A bare "cpu" is often a percentage, so it needs a unit.
    const auto find_cost_column = [&](std::string_view stage) {
        const TimeColumn named =
            find_column(fmt::format("{0}time {0}frametime {0}busy {0}work", stage));
        const TimeColumn bare = find_column(stage);
        return bare.unit_ms ? bare : named;
    };
    cpu_ = find_cost_column("cpu");
    gpu_ = find_cost_column("gpu");
}

StreamLayout ListColumns::get_layout() const {
    if (!timestamp_.column) return {};
    return {.timestamps = TimestampColumn{timestamp_.unit_ms, true}};
}

void ListColumns::add_row(CsvReader& csv, StreamBuilder& builder, double interval_ms,
                          double frame_unit_ms) const {
    double timestamp = csv.parse_or_nan(timestamp_.column);
    if (std::isinf(timestamp))
        timestamp = parse_timestamp_text(csv.get_cell(timestamp_.column.value_or(0)));
    builder.add_frame(interval_ms, timestamp);
    if (!cpu_.column && !gpu_.column) return;
    builder.add_costs(csv.parse_or_nan(cpu_.column) * cpu_.unit_ms.value_or(frame_unit_ms),
                      csv.parse_or_nan(gpu_.column) * gpu_.unit_ms.value_or(frame_unit_ms));
}

}  // namespace capture
