// The supported log formats. Each has one file in this directory.
#pragma once

#include <memory>

#include "capture/csv.hpp"
#include "capture/row_policy.hpp"
#include "capture/stream_builder.hpp"

namespace capture {

// A log whose rows are being read.
struct CaptureDraft : LogSummary {
    std::vector<StreamBuilder> streams;
    RowDetail detail = RowDetail::statistics;
    bool default_to_merged = false;
};

// Parses the rows that follow a recognised header.
class RowReader {
public:
    RowReader(CsvReader& csv, CaptureDraft& draft) : csv_{csv}, draft_{draft} {}
    RowReader(const RowReader&) = delete;
    RowReader& operator=(const RowReader&) = delete;
    virtual ~RowReader() = default;

    // Throws RowError to leave the row out.
    virtual void read_row() = 0;
    // Consumes the current row if it is one of the format's own that follow the frames.
    virtual bool read_trailer() { return false; }
    // Whether a row may have more cells than the header.
    virtual bool allows_long_rows() const { return false; }
    // Called for a final line with no terminator. Returns whether its last cell is incomplete.
    virtual bool is_last_cell_truncated() {
        return csv_.get_cell(csv_.get_required_cell_count() - 1).empty();
    }
    virtual void finish() {}

protected:
    // For a format with a single stream.
    StreamBuilder& start_only_stream(const char* format, const StreamLayout& layout) {
        draft_.format = format;
        StreamBuilder& builder = draft_.streams.emplace_back(layout);
        builder.get_stream().name = "frames";
        return builder;
    }

    CsvReader& csv_;
    CaptureDraft& draft_;
};

// Each returns null unless the current line is a header of its format. PresentMon's recogniser also
// accepts OCAT and pacefire captures.
std::unique_ptr<RowReader> recognise_presentmon(CsvReader& csv, CaptureDraft& draft);
std::unique_ptr<RowReader> recognise_unreal(CsvReader& csv, CaptureDraft& draft);
std::unique_ptr<RowReader> recognise_mangohud(CsvReader& csv, CaptureDraft& draft);
std::unique_ptr<RowReader> recognise_fraps(CsvReader& csv, CaptureDraft& draft);
std::unique_ptr<RowReader> recognise_frame_list(CsvReader& csv, CaptureDraft& draft);

// Returns an error message if the current line identifies a format without frame times, or null.
const char* detect_unsupported_format(const CsvReader& csv);

void read_capframex(BufferedReader& reader, CaptureDraft& draft);

// Reads the pacefire-specific columns of the current row, which is the first of `stream`.
void read_pacefire_metadata(CsvReader& csv, Stream& stream);

// The columns that only a pacefire capture has for each frame.
class PacefireColumns {
public:
    explicit PacefireColumns(CsvReader& csv);

    // Adds the current row's CPU columns to `stream`, which already has its interval.
    CpuCells read_cpu_columns(CsvReader& csv, Stream& stream, RowDetail detail) const;
    std::optional<bool> read_variable_refresh(const CsvReader& csv, const Stream& stream) const;

private:
    // They are not valid if any is absent or out of range.
    CpuCells read_cpu_cells(CsvReader& csv, Stream& stream) const;

    std::array<Column, 8> duration_columns_;
    bool has_separate_cpu_time_;
    Column gpu_;
    Column until_gpu_end_;
    Column back_buffer_wait_;
    Column driver_cpu_;
    Column target_fps_;
    Column fps_setting_;
    Column input_lag_;
    Column missed_;
    Column variable_refresh_;
};

// A spreadsheet may rewrite 0 as 0.0 or FALSE. PresentMon's "Error" also means dropped.
inline bool is_flag_set(std::string_view flag) {
    if (flag.size() == 1) return flag.front() != '0';
    return flag.find_first_not_of("0.,") != std::string_view::npos &&
           !base::equals_ignore_case(flag, "false") && !base::equals_ignore_case(flag, "NA");
}

inline bool is_one_of(std::string_view cell, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words,
                               [&](auto word) { return base::equals_ignore_case(cell, word); });
}

// A column without a unit is accepted only if its mean is plausible in milliseconds alone.
constexpr bool is_plausible_ms(double mean) noexcept { return mean >= 0.5 && mean <= 1000; }
inline constexpr std::string_view unknown_unit_message =
    "has no unit, and its values do not look like milliseconds; name it frame_s for seconds, or "
    "frame_ms, frame_us or frame_ns";

}  // namespace capture
