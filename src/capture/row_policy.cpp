#include "capture/row_policy.hpp"

#include "base/files.hpp"
#include "base/text.hpp"

namespace capture {
namespace {

constexpr std::size_t max_example_count = 3;
// A log may have this many invalid rows, or this percentage, but always fewer than its valid rows.
constexpr std::int64_t tolerated_invalid_count = 3;
constexpr std::int64_t tolerated_invalid_percent = 10;
constexpr std::int64_t early_rejection_invalid_count = 10'000;

}  // namespace

void RowPolicy::skip_row(std::int64_t position, const RowError& error) {
    ++skipped_.count;
    if (skipped_.examples.size() < max_example_count)
        skipped_.examples.push_back(
            fmt::format("{} {}: {}", position_name_, position, error.what()));
    if (dynamic_cast<const NonFrameRow*>(&error) != nullptr) return;
    if (invalid_count_++ == 0) {
        first_invalid_position_ = position;
        first_invalid_cause_ = error.what();
    }
    if (invalid_count_ >= early_rejection_invalid_count && invalid_count_ > valid_count_) finish();
}

void RowPolicy::finish() const {
    const std::int64_t row_count = valid_count_ + invalid_count_;
    const std::int64_t max_invalid_count =
        std::max(tolerated_invalid_count, row_count * tolerated_invalid_percent / 100);
    if (invalid_count_ == 0 ||
        (invalid_count_ <= max_invalid_count && invalid_count_ < valid_count_))
        return;
    const std::string message = fmt::format(
        "{} ({} of {} rows read {} invalid, which is too many to leave out)", first_invalid_cause_,
        invalid_count_, row_count, invalid_count_ == 1 ? "is" : "are");
    if (position_name_ == "line")
        throw base::make_line_error(file_, first_invalid_position_, message);
    throw base::make_file_error(
        file_, fmt::format("{} {}: {}", position_name_, first_invalid_position_, message));
}

}  // namespace capture
