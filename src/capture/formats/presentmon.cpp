// PresentMon 1 and 2, and the formats with the same columns: OCAT, FrameView and pacefire.
#include <algorithm>
#include <array>
#include <list>
#include <span>
#include <unordered_map>

#include "base/files.hpp"
#include "base/text.hpp"
#include "capture/formats/formats.hpp"

namespace capture {
namespace {

struct TimestampName {
    std::string_view name;
    double unit_ms;
};

// In order of preference. The QPC columns count ticks, usually at 10 MHz.
constexpr auto present_time_names = std::to_array<TimestampName>(
    {{"TimeInSeconds", 1e3}, {"TimeInMs", 1}, {"TimeInQPC", 1e-4}, {"QPCTime", 1e-4}});
constexpr auto start_time_names = std::to_array<TimestampName>({{"CPUStartTime", 1},
                                                                {"CPUStartTimeInMs", 1},
                                                                {"CPUStartTimeInSeconds", 1e3},
                                                                {"CPUStartQPC", 1e-4},
                                                                {"CPUStartQPCTime", 1},
                                                                {"CPUStartQPCTimeInMs", 1}});

class PresentMon final : public RowReader {
public:
    PresentMon(CsvReader& csv, CaptureDraft& draft) : RowReader{csv, draft} {
        draft.format = is_pacefire_                       ? "pacefire"
                       : csv.find_column({"Motherboard"}) ? "OCAT"
                                                          : "PresentMon";
        const bool is_from_starts = !csv.find_column({"MsBetweenPresents"});
        if (is_from_starts) draft.interval_type = settings::IntervalType::starts;
        if (is_from_starts) select_timestamps(start_time_names);
        select_timestamps(present_time_names);
        select_timestamps(start_time_names);
    }

    void read_row() override {
        bool is_generated = has_generated_type();
        const bool has_interval =
            !csv_.is_missing(interval_) && !(added_interval_ && csv_.is_missing(*added_interval_));
        if (!has_interval && !is_generated) return;
        const double interval_ms =
            !has_interval ? 0
                          : csv_.parse_non_negative(interval_) +
                                (added_interval_ ? csv_.parse_non_negative(*added_interval_) : 0);
        StreamBuilder& builder = get_row_stream();
        Stream& stream = builder.get_stream();
        const DisplayRow display = layout_.has_display ? read_display_row() : DisplayRow{};
        // Without FrameType, a generated frame is one that is displayed without a present.
        is_generated = is_generated || (interval_ms == 0 && display.interval_ms > 0 &&
                                        !is_pacefire_ && !stream.intervals.empty());
        builder.add_frame(interval_ms, csv_.parse_or_nan(timestamp_), is_generated);
        if (csv_.parse_or_nan(sync_interval_) > 0) ++stream.vsync_row_count;

        float swap_ms = 0;
        if (pacefire_columns_) {
            swap_ms = pacefire_columns_->read_cpu_columns(csv_, stream, draft_.detail).swap_ms;
        } else if (cpu_busy_ || (gpu_busy_ && !in_present_)) {
            builder.add_costs(csv_.parse_or_nan(cpu_busy_), csv_.parse_or_nan(gpu_busy_));
        } else if (in_present_) {
            builder.add_costs_from_present(csv_.parse_or_nan(in_present_),
                                           csv_.parse_or_nan(gpu_busy_));
        }
        if (!layout_.has_display) return;
        DisplayCells& cells = builder.add_display(display, is_pacefire_ ? -max_interval_ms : 0);
        if (!pacefire_columns_) return;
        // A pacefire interval ends when the swap returns, but MsUntilDisplayed is from its start.
        cells.present_delay_ms -= swap_ms;
        cells.is_variable_refresh = pacefire_columns_->read_variable_refresh(csv_, stream);
    }

    void finish() override {
        if (csv_.find_column({"FrameTime"}) != interval_ || swap_chain_ || layout_.has_display)
            return;
        // It is a game's own log, which may have another unit.
        double row_count = 0;
        double total_ms = 0;
        for (StreamBuilder& builder : draft_.streams) {
            row_count += static_cast<double>(builder.get_stream().intervals.size());
            total_ms += builder.get_total_ms();
        }
        if (row_count > 0 && !is_plausible_ms(total_ms / row_count))
            throw base::make_file_error(csv_.get_path(),
                                        fmt::format("FrameTime {}", unknown_unit_message));
    }

private:
    using Key = std::array<std::string_view, 4>;
    struct CacheEntry {
        std::array<std::string, 4> cells;
        std::size_t index = 0;
    };
    static constexpr std::size_t lru_capacity = 8;

    void select_timestamps(std::span<const TimestampName> names) {
        for (const auto& [name, unit_ms] : names) {
            if (timestamp_) return;
            timestamp_ = csv_.find_column({name});
            if (timestamp_) layout_.timestamps = TimestampColumn{unit_ms};
        }
    }

    bool has_generated_type() const {
        return frame_type_ &&
               !is_one_of(csv_.get_cell(*frame_type_),
                          {"Application", "NotSet", "Unspecified", "Unknown", "NA", ""});
    }

    DisplayRow read_display_row() {
        if (dropped_ && is_flag_set(csv_.get_cell(*dropped_))) return {.is_dropped = true};
        DisplayRow row{csv_.parse_or_nan(display_change_ ? display_change_ : displayed_time_),
                       csv_.parse_or_nan(until_displayed_), csv_.parse_or_nan(latency_),
                       csv_.parse_or_nan(animation_error_)};
        if (dropped_) return row;
        // From version 2, NA is the only indication of a dropped frame. Early releases wrote 0.
        const double displayed_ms =
            displayed_time_ ? csv_.parse_or_nan(displayed_time_) : row.interval_ms;
        const bool is_dropped =
            until_displayed_ ? std::isnan(row.present_delay_ms)
                             : std::isnan(displayed_ms) || (displayed_time_ && displayed_ms == 0);
        return is_dropped ? DisplayRow{.is_dropped = true} : row;
    }

    StreamBuilder& get_row_stream() {
        Key key;
        std::ranges::transform(key_columns_, key.begin(),
                               [&](Column column) { return column ? csv_.get_cell(*column) : ""; });
        // Few processes present concurrently, so a small LRU cache avoids most hash lookups.
        for (auto entry = lru_cache_.begin(); entry != lru_cache_.end(); ++entry) {
            if (!std::ranges::equal(entry->cells, key)) continue;
            lru_cache_.splice(lru_cache_.begin(), lru_cache_, entry);
            return draft_.streams[entry->index];
        }
        std::string normalized_key;
        for (const std::string_view cell : key) normalized_key.append(cell).push_back('\n');
        std::ranges::transform(normalized_key, normalized_key.begin(), base::normalize_char);
        auto existing = indices_.find(normalized_key);
        if (existing == indices_.end()) {
            draft_.streams.push_back(make_stream());
            existing = indices_.emplace(normalized_key, draft_.streams.size() - 1).first;
        }

        if (lru_cache_.size() == lru_capacity) lru_cache_.pop_back();
        CacheEntry& newest = *lru_cache_.insert(lru_cache_.begin(), {.index = existing->second});
        std::ranges::copy(key, newest.cells.begin());
        return draft_.streams[existing->second];
    }

    StreamBuilder make_stream() {
        if (draft_.streams.size() == settings::max_stream_count)
            csv_.throw_error(
                fmt::format("stream count exceeds the limit of {}", settings::max_stream_count));
        const auto get_text = [&](std::size_t column) {
            return base::sanitize_text(csv_.get_cell(column).substr(0, 100));
        };
        StreamBuilder builder{layout_};
        Stream& stream = builder.get_stream();
        stream.name = application_ ? get_text(*application_) : "frames";
        stream.is_compositor = base::equals_ignore_case(stream.name, "dwm.exe");
        stream.logs_animation_error = animation_error_.has_value();
        stream.cpu_may_include_waits = !is_pacefire_;
        if (is_pacefire_) {
            read_pacefire_metadata(csv_, stream);
        } else if (process_ && swap_chain_) {
            stream.name += fmt::format(" (process {}, swap chain {})", get_text(*process_),
                                       get_text(*swap_chain_));
        }
        return builder;
    }

    Column require_pacefire_column(std::string_view name) {
        return is_pacefire_ ? csv_.require_column({name}) : std::nullopt;
    }

    const bool is_pacefire_ = csv_.require_column({"PacefireVersion"}).has_value();
    const Column total_interval_ = csv_.require_column({"MsBetweenPresents", "FrameTime"});
    const Column added_interval_ =
        total_interval_ ? std::nullopt : csv_.require_column({"CPUWait", "MsCPUWait"});
    const std::size_t interval_ = total_interval_
                                      ? *total_interval_
                                      : csv_.require_column({"CPUBusy", "MsCPUBusy"}).value_or(0);
    const Column application_ = csv_.require_column({"Application"});
    const Column process_ = csv_.require_column({"ProcessID"});
    const Column swap_chain_ = csv_.require_column({"SwapChainAddress"});
    const Column segment_ = require_pacefire_column("Segment");
    const std::optional<PacefireColumns> pacefire_columns_ =
        is_pacefire_ ? std::optional{PacefireColumns{csv_}} : std::nullopt;
    const Column latency_ = require_pacefire_column("MsLatency");
    const Column dropped_ = csv_.require_column({"Dropped"});
    const Column until_displayed_ = csv_.require_column({"MsUntilDisplayed"});
    const Column display_change_ = csv_.require_column({"MsBetweenDisplayChange"});
    const Column displayed_time_ = csv_.require_column({"DisplayedTime"});
    const Column animation_error_ = csv_.require_column({"MsAnimationError", "AnimationError"});
    const Column frame_type_ = csv_.require_column({"FrameType"});
    const Column cpu_busy_ = csv_.find_column({"MsCPUBusy", "CPUBusy"});
    const Column gpu_busy_ = csv_.find_column({"MsGPUBusy", "GPUBusy", "MsGPUActive"});
    const Column in_present_ = csv_.find_column({"MsInPresentAPI"});
    const Column sync_interval_ = is_pacefire_ ? std::nullopt : csv_.find_column({"SyncInterval"});
    Column timestamp_;
    StreamLayout layout_{
        .has_display = dropped_ || until_displayed_ || display_change_ || displayed_time_,
        .is_display_interval_own = displayed_time_ && !display_change_};

    const std::array<Column, 4> key_columns_{swap_chain_, segment_, process_, application_};
    std::list<CacheEntry> lru_cache_;
    std::unordered_map<std::string, std::size_t> indices_;
};

}  // namespace

std::unique_ptr<RowReader> recognise_presentmon(CsvReader& csv, CaptureDraft& draft) {
    // Other tools have a FrameTime too, in other units.
    const bool recognised =
        csv.find_column({"MsBetweenPresents"}) ||
        (csv.find_column({"FrameTime"}) &&
         csv.find_column({"Application", "ProcessID", "CPUBusy"})) ||
        (csv.find_column({"CPUBusy", "MsCPUBusy"}) && csv.find_column({"CPUWait", "MsCPUWait"}));
    return recognised ? std::make_unique<PresentMon>(csv, draft) : nullptr;
}

}  // namespace capture
