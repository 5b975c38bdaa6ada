#include "base/files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "base/system.hpp"

namespace base {
namespace {

namespace fs = std::filesystem;

std::error_code get_last_error() { return {errno, std::generic_category()}; }

// Retries a system.hpp call while it fails with EAGAIN or EINTR, until `timeout` expires. `peer`
// names the pipe's other end in the error: "reader" or "writer".
template <typename Call>
auto retry_until_timeout(const fs::path& file, const TimeoutPolicy& timeout, std::string_view peer,
                         Call call) {
    using Clock = std::chrono::steady_clock;
    for (const auto start_time = Clock::now();;) {
        const auto result = call();
        if (result >= 0 || (errno != EAGAIN && errno != EINTR)) return result;
        const auto elapsed =
            std::chrono::floor<std::chrono::milliseconds>(Clock::now() - start_time);
        if (!timeout(elapsed))
            throw make_file_error(file,
                                  fmt::format("timed out after {} ms waiting for a {} on the pipe",
                                              elapsed.count(), peer));
    }
}

// Paths that do not exist yet are compared after resolving symlinks in their directories.
bool is_same_file(const fs::path& lhs, const fs::path& rhs) {
    std::error_code error;
    if (fs::exists(lhs, error) || fs::exists(rhs, error)) return is_same_existing_file(lhs, rhs);
    const auto resolve_path = [&](const fs::path& file) {
        return fs::weakly_canonical(fs::absolute(file, error), error);
    };
    return resolve_path(lhs) == resolve_path(rhs) && !error;
}

}  // namespace

InputError make_file_error(const fs::path& file, std::string_view message) {
    return InputError{fmt::format("{}: {}", sanitize_text(file.string()), message)};
}

InputError make_line_error(const fs::path& file, std::int64_t line, std::string_view message) {
    return InputError{fmt::format("{}:{}: {}", sanitize_text(file.string()), line, message)};
}

fs::path make_unique_path(std::string_view stem, std::string_view extension) {
    std::error_code ignored;
    for (int number = 1;; ++number) {
        fs::path name = fmt::format("{}-{}.{}", stem, number, extension);
        if (!fs::exists(name, ignored)) return name;
    }
}

void check_output_conflict(const fs::path& output, const std::vector<FileUse>& others) {
    for (const FileUse& other : others) {
        if (!is_same_file(output, other.file)) continue;
        throw make_file_error(
            output, fmt::format("this file is also {} ({}), and would be overwritten", other.role,
                                sanitize_text(other.file.string())));
    }
}

void validate_image_extension(const fs::path& file, std::string_view extension) {
    constexpr std::array image_extensions{".png", ".svg",  ".jpg",  ".jpeg", ".gif",
                                          ".bmp", ".webp", ".tif",  ".tiff", ".tga",
                                          ".ppm", ".avif", ".heic", ".pdf",  ".eps"};
    const std::string actual = file.extension().string();
    if (equals_ignore_case(actual, extension) ||
        std::ranges::none_of(image_extensions, [&](const char* candidate) {
            return equals_ignore_case(actual, candidate);
        }))
        return;
    throw make_file_error(file,
                          fmt::format("image extension is {}; expected {}", actual, extension));
}

InputFile::InputFile(const fs::path& file, std::uintmax_t max_bytes, TimeoutPolicy timeout)
    : path_{file}, timeout_{std::move(timeout)} {
    std::error_code ignored;
    if (file == "-") {
        descriptor_ = duplicate_standard_input();
    } else {
        if (fs::is_directory(file, ignored))
            throw make_file_error(file, "is a directory; expected a file");
        if (fs::is_regular_file(file, ignored)) size_bytes_ = fs::file_size(file, ignored);
        if (size_bytes_ > max_bytes)
            throw make_file_error(
                file, fmt::format("file size exceeds the limit of {} MiB", max_bytes >> 20));
        descriptor_ = open_file(file, Access::read);
    }
    if (descriptor_ < 0)
        throw make_file_error(file, "cannot read the file: " + get_last_error().message());
    // Without this mask, std::istream catches and discards exceptions from underflow().
    stream_.exceptions(std::ios::badbit);
}

InputFile::~InputFile() { close_file(descriptor_); }

std::size_t InputFile::read_bytes(std::span<char> bytes) {
    const auto count = retry_until_timeout(path_, timeout_, "writer",
                                           [&] { return read_some(descriptor_, bytes); });
    if (count < 0)
        throw make_file_error(path_, "cannot read the file: " + get_last_error().message());
    return count;
}

// Reads directly into `bytes`, bypassing buffer_, to avoid a second copy of a large log.
std::streamsize InputFile::xsgetn(char* bytes, std::streamsize count) {
    if (in_avail() > 0) return std::streambuf::xsgetn(bytes, count);
    std::span remaining{bytes, static_cast<std::size_t>(count)};
    for (std::size_t read_count = 1; read_count > 0 && !remaining.empty();
         remaining = remaining.subspan(read_count))
        read_count = read_bytes(remaining);
    return count - std::ssize(remaining);
}

InputFile::int_type InputFile::underflow() {
    const std::size_t count = read_bytes(buffer_);
    setg(buffer_.data(), buffer_.data(), buffer_.data() + count);
    return count > 0 ? traits_type::to_int_type(buffer_.front()) : traits_type::eof();
}

std::string read_file(const fs::path& file, std::uintmax_t max_bytes,
                      const TimeoutPolicy& timeout) {
    InputFile in{file, max_bytes, timeout};
    std::string bytes((in.get_size_bytes() > 0 ? in.get_size_bytes() : max_bytes) + 1, '\0');
    bytes.resize(in.get_stream().read(bytes.data(), std::ssize(bytes)).gcount());
    if (bytes.size() > max_bytes)
        throw make_file_error(
            file, fmt::format("file size exceeds the limit of {} MiB", max_bytes >> 20));
    return bytes;
}

OutputFile::OutputFile(const fs::path& destination, TimeoutPolicy timeout)
    : path_{destination},
      timeout_{std::move(timeout)},
      descriptor_{duplicate_standard_stream(destination)} {
    std::error_code ignored;
    const fs::file_status status = fs::status(destination, ignored);
    is_pipe_ = fs::is_fifo(status) || fs::is_socket(status);
    if (descriptor_ >= 0) return;
    if (!fs::exists(status) || fs::is_regular_file(status)) {
        open_temporary_file(status);
        return;
    }
    // Opening a directory fails. EAGAIN means a FIFO with no reader yet, which write() retries.
    descriptor_ = open_file(destination, Access::write);
    if (descriptor_ < 0 && errno != EAGAIN) throw_write_error(get_last_error());
}

void OutputFile::open_temporary_file(fs::file_status status) {
    std::error_code error;
    // Resolve symlinks and probe for write access: rename() would replace the link instead of its
    // target, and ignores a read-only destination.
    destination_ = fs::weakly_canonical(path_, error);
    if (error) throw_write_error(error);
    if (!path_.has_filename()) throw_write_error(std::make_error_code(std::errc::invalid_argument));
    destination_existed_ = fs::exists(status);
    if (destination_existed_) {
        const int probe = open_file(destination_, Access::write);
        if (probe < 0) throw_write_error(get_last_error());
        close_file(probe);
    }
    temporary_path_ = make_unique_path(destination_.string(), "part");
    descriptor_ = open_file(temporary_path_, Access::create);
    if (descriptor_ < 0) throw_write_error(get_last_error());
    if (destination_existed_) fs::permissions(temporary_path_, status.permissions(), error);
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) close_file(descriptor_);
    std::error_code ignored;
    if (!temporary_path_.empty()) fs::remove(temporary_path_, ignored);
}

void OutputFile::throw_write_error(std::error_code reason) const {
    throw make_file_error(path_, "cannot write the file: " + reason.message());
}

void OutputFile::write(std::string_view bytes) {
    if (descriptor_ < 0)
        descriptor_ = retry_until_timeout(path_, timeout_, "reader",
                                          [&] { return open_file(path_, Access::write); });
    if (descriptor_ < 0) throw_write_error(get_last_error());
    while (!bytes.empty()) {
        const auto count = retry_until_timeout(
            path_, timeout_, "reader", [&] { return write_some(descriptor_, bytes, is_pipe_); });
        if (count < 0) throw_write_error(get_last_error());
        bytes.remove_prefix(count);
        written_bytes_ += count;
    }
}

void OutputFile::commit() {
    if (!temporary_path_.empty() && sync_to_disk(descriptor_) != 0)
        throw_write_error(get_last_error());
    if (close_file(std::exchange(descriptor_, -1)) != 0) throw_write_error(get_last_error());
    if (temporary_path_.empty()) return;
    std::error_code error;
    // Do not overwrite a file that was created after this one was opened.
    if (!destination_existed_ && fs::exists(destination_, error))
        throw_write_error(std::make_error_code(std::errc::file_exists));
    fs::rename(temporary_path_, destination_, error);
    if (error) throw_write_error(error);
    temporary_path_.clear();
}

fs::path OutputFile::keep_partial_file(std::size_t min_bytes) noexcept {
    return written_bytes_ < min_bytes ? fs::path{} : std::exchange(temporary_path_, {});
}

}  // namespace base
