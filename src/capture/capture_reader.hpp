// Reads a log in any format in formats/, which is detected from its contents.
#pragma once

#include <filesystem>
#include <istream>
#include <stop_token>

#include "capture/buffered_reader.hpp"
#include "capture/log.hpp"

namespace capture {

// Both throw InputError, naming the file, the cause and where possible the line.
Capture read_capture(std::istream& in, const std::filesystem::path& name,
                     RowDetail detail = RowDetail::statistics);
// The file "-" is standard input.
Capture read_capture(const std::filesystem::path& file, const std::stop_token& stop = {},
                     const ProgressCallback& progress = {},
                     RowDetail detail = RowDetail::statistics);

}  // namespace capture
