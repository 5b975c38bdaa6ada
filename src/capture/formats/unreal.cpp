// The CSV profile of Unreal Engine. It adds columns as it runs, so rows outgrow the first header,
// and it ends with the complete header and a row of metadata.
#include <array>

#include "capture/formats/formats.hpp"

namespace capture {
namespace {

// The threads run in parallel, so the slowest is the CPU cost. The GPU's column is last.
constexpr std::array<std::string_view, 4> unreal_cost_names{"GameThreadTime", "RenderThreadTime",
                                                            "RHIThreadTime", "GPUTime"};

class Unreal final : public RowReader {
public:
    Unreal(CsvReader& csv, CaptureDraft& draft) : RowReader{csv, draft} {
        std::ranges::transform(unreal_cost_names, cost_columns_.begin(),
                               [&](std::string_view name) { return csv.find_column({name}); });
    }

    void read_row() override {
        builder_.add_frame(csv_.parse_non_negative(frame_time_), DisplayCells::unknown);
        builder_.get_stream().cost_cells.emplace_back();
        for (std::size_t index = 0; index < cost_columns_.size(); ++index)
            merge_cost(added_cells_.size(), index, csv_.parse_or_nan(cost_columns_[index]));
        const bool has_both_stages = cost_columns_.front() && cost_columns_.back();
        std::vector<float>& added = added_cells_.emplace_back();
        for (std::size_t column = header_size_; !has_both_stages && column < csv_.get_cell_count();
             ++column)
            added.push_back(
                static_cast<float>(std::min(csv_.parse_or_nan(column), max_duration_ms)));
    }

    bool read_trailer() override {
        const bool is_header = equals_column_name(csv_.get_cell(frame_time_), "FrameTime");
        const bool follows_header = std::exchange(is_after_header_, is_header);
        // The metadata row has pairs of a bracketed key and its value.
        if (!is_header) return follows_header && csv_.get_line().contains('[');
        for (std::size_t column = header_size_; column < csv_.get_cell_count(); ++column) {
            for (std::size_t index = 0; index < cost_columns_.size(); ++index) {
                if (!cost_columns_[index] &&
                    equals_column_name(csv_.get_cell(column), unreal_cost_names[index]))
                    read_added_column(column, index);
            }
        }
        return true;
    }

    bool allows_long_rows() const override { return true; }

private:
    void merge_cost(std::size_t row, std::size_t index, double ms) {
        Stream& stream = builder_.get_stream();
        CostCells& cells = stream.cost_cells[row];
        float& cost_ms = index + 1 == cost_columns_.size() ? cells.gpu_ms : cells.cpu_ms;
        cost_ms = std::fmax(cost_ms, static_cast<float>(stream.validate_cell(ms, 0)));
    }

    void read_added_column(std::size_t column, std::size_t index) {
        cost_columns_[index] = column;
        for (std::size_t row = 0; row < added_cells_.size(); ++row) {
            if (column - header_size_ < added_cells_[row].size())
                merge_cost(row, index, added_cells_[row][column - header_size_]);
        }
    }

    StreamBuilder& builder_ = start_only_stream("Unreal", {});
    const std::size_t frame_time_ = csv_.require_column({"FrameTime"}).value_or(0);
    const std::size_t header_size_ = csv_.get_column_names().size();
    std::array<Column, unreal_cost_names.size()> cost_columns_;
    // For each frame, the cells beyond the first header, if a cost may be among them.
    std::deque<std::vector<float>> added_cells_;
    bool is_after_header_ = false;
};

}  // namespace

std::unique_ptr<RowReader> recognise_unreal(CsvReader& csv, CaptureDraft& draft) {
    // A game's own list may have a column named "events", in any unit.
    const bool recognised =
        csv.find_column({"FrameTime"}) && (csv.find_column({"GameThreadTime"}) ||
                                           std::ranges::contains(csv.get_column_names(), "EVENTS"));
    return recognised ? std::make_unique<Unreal>(csv, draft) : nullptr;
}

}  // namespace capture
