#include "capture/capture_reader.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include "base/files.hpp"
#include "base/number.hpp"
#include "capture/formats/formats.hpp"
#include "capture/formats/list_columns.hpp"

namespace capture {
namespace {

constexpr int max_preamble_line_count = 200;
constexpr std::array separators{',', ';', '\t', '|'};
// In priority order: a later recogniser would also accept an earlier format's header.
constexpr std::array recognisers{recognise_presentmon, recognise_unreal, recognise_mangohud,
                                 recognise_fraps, recognise_frame_list};

struct Table {
    std::unique_ptr<RowReader> row_reader;
    char separator = ',';
};

// Returns the error for a line that resembles an unsupported header, or null. If no header is
// recognised, the first such error is reported.
const char* diagnose_header(const CsvReader& csv) {
    if (csv.find_column({"ProcessID"}))
        return "the header has no MsBetweenPresents, FrameTime, or CPUBusy and CPUWait column";
    if (csv.find_column({"fps"}))
        return "the header has an fps column but no frame times; expected one row per frame, with "
               "a frame_ms column";
    if (csv.get_cell_count() > 0 && base::parse_number(csv.get_cell(0)))
        return "numeric row without a header that has a known unit; expected a column named "
               "frame_ms, frame_us, frame_ns or frame_s";
    return nullptr;
}

// Skips any preamble, such as a title or MangoHud's system information.
Table find_header(CsvReader& csv, CaptureDraft& draft) {
    std::optional<base::InputError> diagnostic;
    while (csv.get_line_number() < max_preamble_line_count && csv.read_line()) {
        for (const char separator : separators) {
            // Skip absent separators, or "frame;ms" would match as a single-column header.
            if (separator != separators.back() && !csv.get_line().contains(separator)) continue;
            csv.split(separator);
            csv.set_header();
            if (const char* reason = detect_unsupported_format(csv))
                throw base::make_file_error(csv.get_path(), reason);
            for (const auto recognise : recognisers) {
                if (auto row_reader = recognise(csv, draft))
                    return {std::move(row_reader), separator};
            }
            if (const char* found = diagnose_header(csv); found != nullptr && !diagnostic)
                diagnostic = base::make_line_error(csv.get_path(), csv.get_line_number(), found);
        }
    }
    if (csv.get_line_number() == 0)
        throw base::make_file_error(csv.get_path(), "the file is empty");
    throw diagnostic.value_or(base::make_file_error(
        csv.get_path(),
        "not a UTF-8 CSV or JSON log from pacefire, PresentMon, OCAT, CapFrameX, "
        "Unreal, MangoHud or FRAPS, nor a list under a header such as frame_ms"));
}

bool is_summary_label(std::string_view cell) {
    if (cell.ends_with(':')) cell.remove_suffix(1);
    return is_one_of(cell, {"total", "totals", "grand total", "subtotal", "sum", "count", "average",
                            "avg", "mean", "median", "min", "minimum", "max", "maximum", "stdev"});
}

bool is_repeated_header(const CsvReader& csv) {
    const auto get_cell = [&](std::size_t column) { return csv.get_cell(column); };
    return std::ranges::equal(csv.get_column_names(),
                              std::views::iota(std::size_t{0}, csv.get_column_names().size()),
                              base::equals_ignore_case, {}, get_cell);
}

// Passes each row after the header to the format's reader, under the shared row policy.
class TableReader {
public:
    TableReader(BufferedReader& reader, CaptureDraft& draft)
        : csv_{reader}, draft_{draft}, policy_{reader.get_path(), "line", draft.skipped_rows} {}

    void read_rows() {
        if (is_units_row(csv_.peek_row(0))) read_nonempty_row();
        while (read_nonempty_row()) {
            if (table_.row_reader->read_trailer()) continue;
            // A short row is cut off only if it is the last.
            if (const auto line_number = std::exchange(draft_.truncated_line_number, {}))
                policy_.skip_row(*line_number,
                                 RowError{fmt::format("row has fewer than the {} required cells",
                                                      csv_.get_required_cell_count())});
            try {
                read_row();
            } catch (const RowError& error) {
                if (!is_repeated_header(csv_)) policy_.skip_row(csv_.get_line_number(), error);
            }
        }
        policy_.finish();
        table_.row_reader->finish();
    }

private:
    bool read_nonempty_row() {
        while (csv_.read_line()) {
            if (is_blank_row(csv_.get_line())) continue;
            csv_.split(table_.separator);
            return true;
        }
        return false;
    }

    // A label such as "max" on consecutive rows is the game's own, as for a quality setting.
    void check_for_summary_row() {
        const std::string_view label = csv_.get_cell(0);
        if (!is_summary_label(label) || label == repeated_label_) return;
        if (const auto next_row = csv_.peek_row(0); next_row.empty() || next_row.front() != label)
            throw NonFrameRow{fmt::format("a totals row, labelled {}", base::quote_text(label))};
        repeated_label_ = label;
    }

    void read_row() {
        check_for_summary_row();
        RowReader& row_reader = *table_.row_reader;
        if (csv_.get_cell_count() < csv_.get_required_cell_count() ||
            (!csv_.is_line_terminated() &&
             (csv_.get_cell_count() < min_cell_count_ || row_reader.is_last_cell_truncated()))) {
            draft_.truncated_line_number = csv_.get_line_number();
            return;
        }
        if (!csv_.is_empty_from(csv_.get_column_names().size()) && !row_reader.allows_long_rows())
            throw RowError{fmt::format("row has {} cells, but the header has {}",
                                       csv_.get_cell_count(), csv_.get_column_names().size())};
        min_cell_count_ = std::min(min_cell_count_, csv_.get_cell_count());
        row_reader.read_row();
        policy_.accept_row();
    }

    CsvReader csv_;
    CaptureDraft& draft_;
    RowPolicy policy_;
    Table table_ = find_header(csv_, draft_);
    // OCAT's rows after the first are shorter than its header.
    std::size_t min_cell_count_ = csv_.get_column_names().size();
    std::string repeated_label_;
};

// Sorts by descending frame count, then appends the merged streams, so that they do not change the
// other streams' indices.
void sort_and_merge_streams(std::vector<Stream>& streams) {
    std::vector order{std::from_range, std::views::iota(std::size_t{0}, streams.size())};
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t index) { return streams[index].frame_count; });
    std::vector<std::size_t> sorted_index(streams.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank) sorted_index[order[rank]] = rank;

    std::map<std::string, Stream> merged_streams;
    for (std::size_t index = 0; index < streams.size(); ++index) {
        const Stream& part = streams[index];
        if (part.merged_stream_name.empty()) continue;
        Stream& merged = merged_streams[part.merged_stream_name];
        if (merged.part_indices.empty())
            static_cast<StreamSummary&>(merged) = {
                part.merged_stream_name, 0, part.target_fps, false, part.lane, part.start_s};
        if (merged.target_fps != part.target_fps) merged.target_fps.reset();
        merged.frame_count += part.frame_count;
        merged.part_indices.push_back(sorted_index[index]);
    }

    std::vector<Stream> ordered;
    ordered.reserve(streams.size() + merged_streams.size());
    for (const std::size_t index : order) ordered.push_back(std::move(streams[index]));
    for (auto& [name, merged] : merged_streams) {
        if (merged.part_indices.size() > 1) ordered.push_back(std::move(merged));
    }
    streams = std::move(ordered);
}

Capture read_log(BufferedReader reader, RowDetail detail) {
    CaptureDraft draft{.detail = detail};
    if (base::trim_whitespace(reader.get_unread()).starts_with('{')) {
        read_capframex(reader, draft);
    } else {
        TableReader{reader, draft}.read_rows();
    }
    Capture capture{{draft}, {}, draft.default_to_merged};
    double total_ms = 0;
    for (StreamBuilder& builder : draft.streams) {
        total_ms += builder.get_total_ms();
        if (total_ms > max_duration_ms)
            throw base::make_file_error(reader.get_path(),
                                        "total duration exceeds the limit of 1 year");
        capture.streams.push_back(builder.finish(capture.samples));
    }
    std::erase_if(capture.streams, [](const Stream& stream) {
        return std::ranges::all_of(stream.intervals,
                                   [](Duration interval) { return interval.count() == 0; });
    });
    if (capture.streams.empty())
        throw base::make_file_error(reader.get_path(), "no frames after the header");
    sort_and_merge_streams(capture.streams);
    return capture;
}

}  // namespace

Capture read_capture(std::istream& in, const std::filesystem::path& name, RowDetail detail) {
    return read_log({*in.rdbuf(), name, 0, {}}, detail);
}

Capture read_capture(const std::filesystem::path& file, const std::stop_token& stop,
                     const ProgressCallback& progress, RowDetail detail) {
    base::InputFile in{file, max_capture_bytes, [&](auto) { return !stop.stop_requested(); }};
    const auto on_block = [&](std::uintmax_t bytes, std::uintmax_t size) {
        if (stop.stop_requested()) throw base::make_file_error(file, "loading was cancelled");
        if (progress) progress(bytes, size);
    };
    return read_log({*in.get_stream().rdbuf(), file, in.get_size_bytes(), on_block}, detail);
}

}  // namespace capture
