// FRAPS's frametimes file, which has each frame's number and start timestamp.
#include "capture/formats/formats.hpp"

namespace capture {
namespace {

// Only a longer step is compared with the next row, since looking ahead is slow.
constexpr double min_suspect_step_ms = 100;

class Fraps final : public RowReader {
public:
    using RowReader::RowReader;

    void read_row() override {
        const double time_ms = csv_.parse_non_negative(time_);
        if (time_ms < last_ms_ ||
            (time_ms == last_ms_ && builder_.get_total_ms() == 0 && time_ms > 0))
            throw_order_error(last_ms_.value_or(0), time_ms);
        if (last_ms_ && time_ms - *last_ms_ > min_suspect_step_ms) {
            const std::vector<std::string_view> next_row = csv_.peek_row(0);
            const double next_ms =
                time_ < next_row.size() ? NumberParser{}.read(next_row[time_]).value_or(0) : 0;
            if (next_ms < time_ms && next_ms > *last_ms_) throw_order_error(time_ms, next_ms);
        }
        // A step over missing rows is shared equally among the frames that it spans.
        const double frame_number = csv_.parse_or_nan(frame_);
        const double frame_step = frame_number - std::exchange(last_frame_number_, frame_number);
        if (const auto previous_ms = std::exchange(last_ms_, time_ms)) {
            const double spanned_count = std::isfinite(frame_step) ? std::max(frame_step, 1.0) : 1;
            builder_.add_frame((time_ms - *previous_ms) / spanned_count, time_ms);
        }
    }

    bool is_last_cell_truncated() override {
        const auto time_ms = NumberParser{}.read(csv_.get_cell(time_));
        return !time_ms || time_ms < last_ms_;
    }

private:
    [[noreturn]] static void throw_order_error(double from_ms, double to_ms) {
        throw RowError{
            fmt::format("Time (ms) goes from {} to {}; expected increasing FRAPS timestamps. For "
                        "frame durations, name the column frame_ms",
                        from_ms, to_ms)};
    }

    StreamBuilder& builder_ = start_only_stream("FRAPS", {.timestamps = TimestampColumn{1}});
    const Column frame_ = csv_.find_column({"Frame"});
    const std::size_t time_ = csv_.require_column({"Time (ms)"}).value_or(0);
    std::optional<double> last_ms_;
    double last_frame_number_ = DisplayCells::unknown;
};

}  // namespace

std::unique_ptr<RowReader> recognise_fraps(CsvReader& csv, CaptureDraft& draft) {
    // A game's own "Time(ms)", without the space, may hold durations.
    const Column time = csv.find_column({"Time (ms)"});
    const bool recognised =
        csv.find_column({"Frame"}) && time && csv.get_column_names()[*time].contains(' ');
    return recognised ? std::make_unique<Fraps>(csv, draft) : nullptr;
}

}  // namespace capture
