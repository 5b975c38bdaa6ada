#include "capture/buffered_reader.hpp"

#include <cstring>

#include "base/files.hpp"
#include "capture/log.hpp"

namespace capture {

BufferedReader::BufferedReader(std::streambuf& in, std::filesystem::path name,
                               std::uintmax_t size_bytes, ProgressCallback progress)
    : in_{in}, path_{std::move(name)}, size_bytes_{size_bytes}, progress_{std::move(progress)} {
    read_more();
    if (unread_.starts_with("\xEF\xBB\xBF")) consume(3);
}

bool BufferedReader::read_more() {
    if (is_at_end_) return false;
    const std::size_t unread_count = unread_.size();
    if (unread_count > 0) std::memmove(buffer_.data(), unread_.data(), unread_count);
    const std::streamsize read_count =
        in_.sgetn(buffer_.data() + unread_count,
                  static_cast<std::streamsize>(buffer_.size() - padding_bytes - unread_count));
    unread_ = {buffer_.data(), unread_count + read_count};
    bytes_read_ += read_count;
    if (bytes_read_ > max_capture_bytes)
        throw base::make_file_error(
            path_, fmt::format("file size exceeds the limit of {} MiB", max_capture_bytes >> 20));
    if (progress_) progress_(bytes_read_, size_bytes_);
    is_at_end_ = read_count == 0;
    return !is_at_end_;
}

double BufferedReader::get_consumed_fraction() const noexcept {
    return size_bytes_ == 0 ? 0
                            : static_cast<double>(bytes_read_ - unread_.size()) /
                                  static_cast<double>(size_bytes_);
}

}  // namespace capture
