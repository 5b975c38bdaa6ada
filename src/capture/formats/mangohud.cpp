// MangoHud's log, and any list with fps and frametime columns. The header has no unit for
// frametime, so it follows from their product.
#include "capture/formats/formats.hpp"
#include "capture/formats/list_columns.hpp"

namespace capture {
namespace {

// The first row's frametime can be the machine's uptime, which no timestamp step contradicts.
constexpr double max_first_frame_ms = 10'000;

class MangoHud final : public RowReader {
public:
    using RowReader::RowReader;

    void read_row() override {
        if (csv_.is_missing(frametime_)) return;
        const double frametime = csv_.parse_non_negative(frametime_);
        const bool is_first_row = !std::exchange(has_seen_row_, true);
        // Up to version 0.6.8 frametime is in µs, and after it in ms. Other programs use seconds.
        double unit_ms = unit_ms_;
        if (unit_ms == 0 && frametime > 0) {
            const double units_per_second = frametime * csv_.parse_non_negative(fps_);
            if (units_per_second == 0) throw RowError{"fps is 0, but frametime is not"};
            unit_ms = units_per_second > 30'000               ? 1e-3
                      : units_per_second < 3 && frametime < 1 ? 1e3
                                                              : 1;
        }
        if (is_first_row && frametime * unit_ms > max_first_frame_ms)
            throw NonFrameRow{fmt::format("the first frametime is {:.0f} s, which predates the log",
                                          frametime * unit_ms / 1000)};
        columns_.add_row(csv_, builder_, frametime * unit_ms, unit_ms);
        unit_ms_ = unit_ms;
        if (is_elapsed_last_) last_elapsed_ = csv_.parse_or_nan(elapsed_);
    }

    bool is_last_cell_truncated() override {
        if (!is_elapsed_last_) return RowReader::is_last_cell_truncated();
        return !(NumberParser{}.read(csv_.get_cell(elapsed_.value_or(0))) >= last_elapsed_);
    }

private:
    StreamBuilder& start_stream() {
        StreamLayout layout = columns_.get_layout();
        const bool has_load = csv_.find_column({"cpu_load"}).has_value();
        // MangoHud's `elapsed` is in ns. Another program's unit is inferred from the values.
        if (elapsed_ && has_load) layout.timestamps = {1e-6, true};
        return start_only_stream(elapsed_ || has_load ? "MangoHud" : "list", layout);
    }

    const std::size_t fps_ = csv_.require_column({"fps"}).value_or(0);
    const std::size_t frametime_ = csv_.require_column({"frametime"}).value_or(0);
    const Column elapsed_ = csv_.require_column({"elapsed"});
    const bool is_elapsed_last_ = elapsed_ == csv_.get_column_names().size() - 1;
    const ListColumns columns_{csv_, frametime_};
    StreamBuilder& builder_ = start_stream();

    double unit_ms_ = 0;
    double last_elapsed_ = 0;
    bool has_seen_row_ = false;
};

}  // namespace

std::unique_ptr<RowReader> recognise_mangohud(CsvReader& csv, CaptureDraft& draft) {
    return csv.find_column({"fps"}) && csv.find_column({"frametime"})
               ? std::make_unique<MangoHud>(csv, draft)
               : nullptr;
}

}  // namespace capture
