#pragma once

#include <gtest/gtest.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "base/input_error.hpp"

namespace support {

// A temporary directory, removed on destruction.
class TempDirectory {
public:
    TempDirectory() { std::filesystem::create_directories(directory_); }
    TempDirectory(const TempDirectory&) = delete;
    TempDirectory& operator=(const TempDirectory&) = delete;
    ~TempDirectory() {
        std::error_code ignored;
        std::filesystem::remove_all(directory_, ignored);
    }

    std::string get_path(const std::string& name) const { return (directory_ / name).string(); }
    std::string write(const std::string& name, std::string_view text) const {
        std::ofstream{get_path(name), std::ios::binary} << text;
        return get_path(name);
    }
    std::string make_pipe(const std::string& name) const {
        EXPECT_EQ(mkfifo(get_path(name).c_str(), 0600), 0);
        return get_path(name);
    }
    std::string read(const std::string& name) const {
        std::ostringstream text;
        text << std::ifstream{get_path(name), std::ios::binary}.rdbuf();
        return text.str();
    }
    std::ptrdiff_t get_file_count() const {
        return std::distance(std::filesystem::directory_iterator{directory_}, {});
    }

private:
    std::filesystem::path directory_ = std::filesystem::temp_directory_path() /
                                       ("pacefire-test-" + std::to_string(std::random_device{}()));
};

// Passes if `action` throws a one-line InputError that contains all of `expected_parts`.
template <typename Action>
testing::AssertionResult throws_input_error(
    Action action, std::initializer_list<std::string_view> expected_parts) {
    try {
        action();
    } catch (const base::InputError& error) {
        const std::string_view message = error.what();
        const auto contains_part = [&](std::string_view part) { return message.contains(part); };
        if (std::ranges::all_of(expected_parts, contains_part) && !contains_part("\n"))
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << "the message was: " << message;
    }
    return testing::AssertionFailure() << "no InputError was thrown";
}

}  // namespace support
