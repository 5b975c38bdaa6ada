// Operating system services that the standard library lacks.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace base {

// The number of cores in the process's affinity mask, which may be less than the machine's count.
int get_usable_core_count() noexcept;
int get_process_id() noexcept;
bool is_terminal(std::FILE* file) noexcept;

// Windows 11 may reduce the timer resolution of an occluded process, which distorts measurements.
void disable_timer_throttling() noexcept;

// Returns the drive roots on Windows, and an empty list elsewhere.
std::vector<std::filesystem::path> list_drives();

// Whether two existing paths refer to the same file. Always false for character devices.
bool is_same_existing_file(const std::filesystem::path& lhs,
                           const std::filesystem::path& rhs) noexcept;
// Returns a duplicate of standard output or error if `file` refers to it, and otherwise -1.
int duplicate_standard_stream(const std::filesystem::path& file) noexcept;

// Returns a duplicate of standard input, in binary mode.
int duplicate_standard_input() noexcept;

enum class Access : std::uint8_t { read, write, create };

// These return -1 and set errno on failure. On POSIX, if a pipe is not ready, they fail with EAGAIN
// after a short poll instead of blocking indefinitely.
int open_file(const std::filesystem::path& file, Access access) noexcept;
std::ptrdiff_t read_some(int descriptor, std::span<char> bytes) noexcept;
std::ptrdiff_t write_some(int descriptor, std::string_view bytes, bool is_pipe) noexcept;
// Blocks until the file's data is written to storage.
int sync_to_disk(int descriptor) noexcept;
int close_file(int descriptor) noexcept;

}  // namespace base
