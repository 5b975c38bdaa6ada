// File I/O. Every operation throws InputError with the path and the system's error message.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <istream>
#include <span>
#include <vector>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace base {

// The message is formatted as "FILE: message" or "FILE:LINE: message".
InputError make_file_error(const std::filesystem::path& file, std::string_view message);
InputError make_line_error(const std::filesystem::path& file, std::int64_t line,
                           std::string_view message);

// Returns "STEM-N.EXT" with the lowest N >= 1 for which no file exists.
std::filesystem::path make_unique_path(std::string_view stem, std::string_view extension);

// A file that a run reads or writes, and its role for error messages, such as "read by --config".
struct FileUse {
    std::filesystem::path file;
    std::string role;
};

// Throws if `output` is the same file as one of `others`, including through links.
void check_output_conflict(const std::filesystem::path& output, const std::vector<FileUse>& others);

// Throws if `file` has the extension of an image format other than `extension`, such as ".png".
void validate_image_extension(const std::filesystem::path& file, std::string_view extension);

// Called while a pipe is not ready. Returns true to continue waiting.
using TimeoutPolicy = std::function<bool(std::chrono::milliseconds elapsed)>;
// For interactive operations, which must not block the window.
inline bool short_timeout(std::chrono::milliseconds elapsed) { return elapsed.count() < 400; }
inline bool no_timeout(std::chrono::milliseconds) { return true; }

class InputFile : private std::streambuf {
public:
    // Rejects a directory, and a file larger than `max_bytes`. The path "-" is standard input.
    InputFile(const std::filesystem::path& file, std::uintmax_t max_bytes, TimeoutPolicy timeout);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile() override;

    std::istream& get_stream() noexcept { return stream_; }
    // 0 if unknown, as for a pipe.
    std::uintmax_t get_size_bytes() const noexcept { return size_bytes_; }

private:
    int_type underflow() override;
    std::streamsize xsgetn(char* bytes, std::streamsize count) override;
    std::size_t read_bytes(std::span<char> bytes);

    std::filesystem::path path_;
    TimeoutPolicy timeout_;
    std::uintmax_t size_bytes_ = 0;
    int descriptor_ = -1;
    std::vector<char> buffer_ = std::vector<char>(1 << 16);
    std::istream stream_{this};
};

std::string read_file(const std::filesystem::path& file, std::uintmax_t max_bytes,
                      const TimeoutPolicy& timeout);

// Writes to a temporary file and renames it on commit(), so a failed write leaves an existing file
// intact. Standard output, devices and pipes are written directly.
class OutputFile {
public:
    explicit OutputFile(const std::filesystem::path& destination,
                        TimeoutPolicy timeout = short_timeout);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    void commit();
    // Keeps the temporary file and returns its path if at least `min_bytes` were written. Otherwise
    // returns an empty path.
    std::filesystem::path keep_partial_file(std::size_t min_bytes) noexcept;

    const std::filesystem::path& get_path() const noexcept { return path_; }
    bool is_pipe() const noexcept { return is_pipe_; }

private:
    [[noreturn]] void throw_write_error(std::error_code reason) const;
    void open_temporary_file(std::filesystem::file_status status);

    std::filesystem::path path_;
    TimeoutPolicy timeout_;
    std::filesystem::path destination_;
    std::filesystem::path temporary_path_;
    std::size_t written_bytes_ = 0;
    int descriptor_ = -1;
    bool is_pipe_ = false;
    bool destination_existed_ = false;
};

}  // namespace base
