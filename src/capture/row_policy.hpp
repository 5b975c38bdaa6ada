// The policy for rows that cannot be read, which every format shares.
#pragma once

#include <filesystem>
#include <stdexcept>

#include "capture/log.hpp"

namespace capture {

// Thrown for a row that is left out. It never leaves the reader.
struct RowError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A row that is well formed but is not a frame, such as a totals row. It cannot reject the log.
struct NonFrameRow : RowError {
    using RowError::RowError;
};

// Leaves out and reports a few invalid rows, and rejects a log that has many.
class RowPolicy {
public:
    // `position_name` is what positions count, such as "line".
    RowPolicy(std::filesystem::path file, const char* position_name, SkippedRows& skipped)
        : file_{std::move(file)}, position_name_{position_name}, skipped_{skipped} {}

    void accept_row() noexcept { ++valid_count_; }
    // Throws InputError once it is clear that the log is mostly invalid.
    void skip_row(std::int64_t position, const RowError& error);
    // Throws InputError if too many rows were invalid.
    void finish() const;

private:
    std::filesystem::path file_;
    std::string_view position_name_;
    SkippedRows& skipped_;
    std::int64_t valid_count_ = 0;
    std::int64_t invalid_count_ = 0;
    std::int64_t first_invalid_position_ = 0;
    std::string first_invalid_cause_;
};

}  // namespace capture
