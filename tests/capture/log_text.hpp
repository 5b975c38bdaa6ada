// Builds and reads logs in memory.
#pragma once

#include <sstream>

#include "capture/loaded_capture.hpp"
#include "support/temp_directory.hpp"

namespace support {

inline capture::Capture parse_log(const std::string& text) {
    std::istringstream in{text};
    return capture::read_capture(in, "log.csv");
}

inline capture::LoadedCapture load_log(const std::string& text,
                                       const capture::LoadOptions& options = {}) {
    return capture::load_capture(parse_log(text), "log.csv", options);
}

inline testing::AssertionResult rejects_text(const std::string& text,
                                             std::initializer_list<std::string_view> parts) {
    return throws_input_error([&] { parse_log(text); }, parts);
}

// `format_row` takes a row's number, from 1, and returns its line. An empty line is omitted.
inline std::string make_log(std::string_view header, int row_count, const auto& format_row) {
    std::string text = fmt::format("{}\n", header);
    for (int number = 1; number <= row_count; ++number) {
        if (const std::string row = format_row(number); !row.empty()) text += row + "\n";
    }
    return text;
}

// A CapFrameX capture with one run, whose arrays are the columns of `csv`.
inline std::string to_capframex(std::string_view csv) {
    std::vector<std::string> arrays;
    for (std::string_view header = base::pop_token(csv, '\n'); !header.empty();)
        arrays.push_back(fmt::format("\"{}\": [", base::pop_token(header, ',')));
    while (!csv.empty()) {
        std::string_view row = base::pop_token(csv, '\n');
        for (std::string& array : arrays)
            array.append(base::pop_token(row, ',')).append(csv.empty() ? "]" : ",");
    }
    std::string json;
    for (const std::string& array : arrays) json += (json.empty() ? "" : ",") + array;
    return R"({"Runs": [{"CaptureData": {)" + json + "}}]}";
}

inline std::string join_defects(const capture::LoadedCapture& log) {
    std::string text;
    for (const std::string& sentence : log.describe_defects()) text += sentence + "\n";
    return text;
}

}  // namespace support
