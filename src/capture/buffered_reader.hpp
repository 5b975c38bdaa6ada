#pragma once

#include <filesystem>
#include <functional>
#include <streambuf>
#include <string_view>
#include <vector>

namespace capture {

// Called with the bytes read so far and the file size, or 0 if unknown. It may throw to cancel.
using ProgressCallback = std::function<void(std::uintmax_t read, std::uintmax_t size)>;

// Reads a log in blocks, skipping a UTF-8 byte-order mark.
class BufferedReader {
public:
    // This many bytes after the unread ones may be read, but their values are unspecified.
    static constexpr std::size_t padding_bytes = 64;

    BufferedReader(std::streambuf& in, std::filesystem::path name, std::uintmax_t size_bytes,
                   ProgressCallback progress);

    std::string_view get_unread() const noexcept { return unread_; }
    void consume(std::size_t bytes) noexcept { unread_.remove_prefix(bytes); }
    // Appends the next block to the unread bytes. Returns false at end of file.
    bool read_more();

    const std::filesystem::path& get_path() const noexcept { return path_; }
    // 0 if the size is unknown.
    double get_consumed_fraction() const noexcept;

private:
    std::streambuf& in_;
    std::filesystem::path path_;
    std::uintmax_t size_bytes_;
    ProgressCallback progress_;
    std::uintmax_t bytes_read_ = 0;
    std::vector<char> buffer_ = std::vector<char>((1 << 18) + padding_bytes);
    std::string_view unread_;
    bool is_at_end_ = false;
};

}  // namespace capture
