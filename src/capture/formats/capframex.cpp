// CapFrameX JSON: one array per column, under Runs[].CaptureData. It is parsed with SAX, because
// unused sensor data can be most of the file.
#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/number.hpp"
#include "capture/formats/formats.hpp"

namespace capture {
namespace {

using Json = nlohmann::json;

// Adapts BufferedReader to the parser's input iterator. A null reader is the end sentinel.
struct ByteIterator {
    // NOLINTBEGIN(readability-identifier-naming): the standard's names.
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;
    // NOLINTEND(readability-identifier-naming)

    char operator*() const { return reader->get_unread().front(); }
    ByteIterator& operator++() {
        reader->consume(1);
        return *this;
    }
    bool operator==(const ByteIterator&) const {
        return reader->get_unread().empty() && !reader->read_more();
    }

    BufferedReader* reader = nullptr;
};

class SaxHandler final : public nlohmann::json_sax<Json> {
public:
    SaxHandler(BufferedReader& reader, CaptureDraft& draft)
        : reader_{reader}, draft_{draft}, policy_{reader.get_path(), "value", draft.skipped_rows} {}

    bool null() override { return add_value(std::nan("")); }
    bool boolean(bool flag) override { return add_value(flag ? 1 : 0); }
    bool number_integer(number_integer_t number) override {
        return add_value(static_cast<double>(number));
    }
    bool number_unsigned(number_unsigned_t number) override {
        return add_value(static_cast<double>(number));
    }
    bool number_float(number_float_t number, const string_t&) override { return add_value(number); }
    bool binary(binary_t&) override { return true; }
    bool string(string_t& text) override {
        if (path_.size() == 2 && is_key(0, "Info") && is_key(1, "ProcessName"))
            process_ = base::sanitize_text(text.substr(0, 100));
        if (column_ == nullptr) return true;
        return add_value(base::parse_number(text).value_or(std::nan("")));
    }
    bool key(string_t& name) override {
        path_.back() = name;
        return true;
    }
    bool start_object(std::size_t) override { return push_level(); }
    bool end_object() override {
        path_.pop_back();
        if (path_.size() == 3 && is_in_capture_data()) finish_run();
        return true;
    }
    bool start_array(std::size_t) override {
        for (std::size_t index = 0; index < names.size(); ++index) {
            if (path_.size() == 4 && is_in_capture_data() && is_key(3, names[index]))
                column_ = &columns_[index];
        }
        return push_level();
    }
    bool end_array() override {
        path_.pop_back();
        column_ = nullptr;
        return true;
    }
    bool parse_error(std::size_t position, const std::string&, const Json::exception&) override {
        throw_error(fmt::format("invalid or truncated JSON at byte {}", position));
    }

    void finish() {
        if (draft_.streams.empty())
            throw_error(
                "JSON is not a CapFrameX capture: missing "
                "Runs[].CaptureData.MsBetweenPresents");
        policy_.finish();
        for (std::size_t run = 0; run < draft_.streams.size(); ++run) {
            Stream& stream = draft_.streams[run].get_stream();
            stream.name = draft_.streams.size() == 1 ? process_
                                                     : fmt::format("{}, run {}", process_, run + 1);
            stream.merged_stream_name = process_ + ", every run";
        }
    }

private:
    static constexpr auto names = std::to_array<std::string_view>(
        {"MsBetweenPresents", "MsBetweenDisplayChange", "MsUntilDisplayed", "Dropped",
         "TimeInSeconds", "AnimationError", "MsInPresentAPI", "CpuActive", "GpuActive",
         "SyncInterval"});
    // An array after these is ignored if its length differs from the first one's.
    static constexpr std::size_t strict_array_count = 4;

    [[noreturn]] void throw_error(std::string_view message) const {
        throw base::make_file_error(reader_.get_path(), message);
    }
    bool is_key(std::size_t depth, std::string_view name) const {
        return base::equals_ignore_case(path_[depth], name);
    }
    bool is_in_capture_data() const { return is_key(0, "Runs") && is_key(2, "CaptureData"); }

    bool push_level() {
        constexpr std::size_t max_depth = 64;
        if (path_.size() == max_depth)
            throw_error(fmt::format("JSON nesting depth exceeds the limit of {}", max_depth));
        path_.emplace_back();
        return true;
    }

    bool add_value(double number) {
        if (column_ == nullptr) return true;
        if (frame_count_ + std::ssize(*column_) >= max_capture_row_count)
            throw_error(fmt::format("frame count exceeds the limit of {}", max_capture_row_count));
        column_->push_back(number);
        return true;
    }

    // Empties each array that was not captured, which CapFrameX saves as zeros.
    void clear_absent_columns() {
        for (std::size_t index = 1; index < names.size(); ++index) {
            std::vector<double>& column = columns_[index];
            const bool has_other_size = !column.empty() && column.size() != columns_[0].size();
            if (has_other_size && index < strict_array_count)
                throw_error(fmt::format("{} has {} values, but {} has {}", names[index],
                                        column.size(), names[0], columns_[0].size()));
            if (has_other_size ||
                std::ranges::none_of(column, [](double value) { return std::abs(value) > 0; }))
                column.clear();
        }
    }

    void add_row(StreamBuilder& builder, std::size_t row) const {
        std::array<double, names.size()> values{};
        std::ranges::transform(columns_, values.begin(), [&](const std::vector<double>& column) {
            return column.empty() ? std::nan("") : column[row];
        });
        const auto [interval_ms, display_ms, delay_ms, dropped, time_s, error_ms, in_present_ms,
                    cpu_ms, gpu_ms, sync_interval] = values;
        const auto& [intervals, display_intervals, delays, dropped_flags, times, errors,
                     in_present_times, cpu_times, gpu_times, sync_intervals] = columns_;
        // Current versions leave Dropped false. A 0 marks a generated frame in MsBetweenPresents,
        // and a dropped one in MsBetweenDisplayChange.
        builder.add_frame(interval_ms, time_s, interval_ms == 0 && row > 0);
        if (sync_interval > 0) ++builder.get_stream().vsync_row_count;
        if (!cpu_times.empty() || (!gpu_times.empty() && in_present_times.empty())) {
            builder.add_costs(cpu_ms, gpu_ms);
        } else if (!in_present_times.empty()) {
            builder.add_costs_from_present(in_present_ms, gpu_ms);
        }
        if (display_intervals.empty()) return;
        builder.add_display({.interval_ms = display_ms,
                             .present_delay_ms = delay_ms,
                             .animation_error_ms = error_ms,
                             .is_dropped = dropped_flags.empty()
                                               ? display_ms == 0 || std::isnan(display_ms)
                                               : dropped > 0});
    }

    void finish_run() {
        const auto& [intervals, display_intervals, delays, dropped_flags, times, errors,
                     in_present_times, cpu_times, gpu_times, sync_intervals] = columns_;
        if (!intervals.empty()) {
            if (draft_.streams.size() == settings::max_stream_count)
                throw_error(
                    fmt::format("run count exceeds the limit of {}", settings::max_stream_count));
            clear_absent_columns();
            StreamLayout layout{.has_display = !display_intervals.empty()};
            if (!times.empty()) layout.timestamps = TimestampColumn{1e3};
            StreamBuilder& builder = draft_.streams.emplace_back(layout);
            builder.get_stream().logs_animation_error = !errors.empty();
            builder.get_stream().cpu_may_include_waits = true;
            add_rows(builder);
        }
        columns_ = {};
    }

    void add_rows(StreamBuilder& builder) {
        for (std::size_t row = 0; row < columns_[0].size(); ++row) {
            ++frame_count_;
            try {
                add_row(builder, row);
                policy_.accept_row();
            } catch (const RowError& error) {
                policy_.skip_row(frame_count_, error);
            }
        }
    }

    BufferedReader& reader_;
    CaptureDraft& draft_;
    RowPolicy policy_;
    std::vector<std::string> path_;  // The current key at each depth. Empty for an array.
    std::array<std::vector<double>, names.size()> columns_;
    std::vector<double>* column_ = nullptr;
    std::string process_ = "frames";
    std::int64_t frame_count_ = 0;
};

}  // namespace

void read_capframex(BufferedReader& reader, CaptureDraft& draft) {
    draft.format = "CapFrameX";
    draft.default_to_merged = true;
    SaxHandler handler{reader, draft};
    Json::sax_parse(ByteIterator{&reader}, ByteIterator{}, &handler);
    handler.finish();
}

}  // namespace capture
