#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>

#include "base/system.hpp"

namespace base {
namespace {

using Status = struct stat;

constexpr int poll_timeout_ms = 20;

bool poll_until_ready(int descriptor, short event) noexcept {
    pollfd request{descriptor, event, 0};
    const bool ready = poll(&request, 1, poll_timeout_ms) > 0;
    if (!ready) errno = EAGAIN;
    return ready;
}

bool is_same_inode(const Status& lhs, const Status& rhs) noexcept {
    return lhs.st_dev == rhs.st_dev && lhs.st_ino == rhs.st_ino;
}

}  // namespace

#ifdef __linux__
int get_usable_core_count() noexcept {
    cpu_set_t allowed{};
    sched_getaffinity(0, sizeof allowed, &allowed);
    return std::max(CPU_COUNT(&allowed), 1);
}
#else
int get_usable_core_count() noexcept {
    return std::max(static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)), 1);
}
#endif

int get_process_id() noexcept { return getpid(); }
bool is_terminal(std::FILE* file) noexcept { return isatty(fileno(file)) != 0; }

void disable_timer_throttling() noexcept {}

std::vector<std::filesystem::path> list_drives() { return {}; }

bool is_same_existing_file(const std::filesystem::path& lhs,
                           const std::filesystem::path& rhs) noexcept {
    Status first{};
    Status second{};
    return stat(lhs.c_str(), &first) == 0 && stat(rhs.c_str(), &second) == 0 &&
           is_same_inode(first, second) && !S_ISCHR(first.st_mode);
}

int duplicate_standard_stream(const std::filesystem::path& file) noexcept {
    Status named{};
    if (stat(file.c_str(), &named) != 0) return -1;
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        if (Status open{}; fstat(stream, &open) == 0 && is_same_inode(named, open))
            return dup(stream);
    }
    return -1;
}

int duplicate_standard_input() noexcept { return dup(STDIN_FILENO); }

int open_file(const std::filesystem::path& file, Access access) noexcept {
    const int flags = access == Access::read    ? O_RDONLY
                      : access == Access::write ? O_WRONLY
                                                : O_WRONLY | O_CREAT | O_EXCL;
    const int opened = open(file.c_str(), flags | O_NONBLOCK | O_CLOEXEC, 0666);
    // A non-blocking open for writing fails with ENXIO while a FIFO has no reader.
    if (opened >= 0 || errno != ENXIO) return opened;
    Status status{};
    const bool is_fifo = stat(file.c_str(), &status) == 0 && S_ISFIFO(status.st_mode);
    if (is_fifo) poll(nullptr, 0, poll_timeout_ms);
    errno = is_fifo ? EAGAIN : ENXIO;
    return opened;
}

std::ptrdiff_t read_some(int descriptor, std::span<char> bytes) noexcept {
    return poll_until_ready(descriptor, POLLIN) ? read(descriptor, bytes.data(), bytes.size()) : -1;
}

// Standard output is shared with other processes, so it cannot be made non-blocking. A write of at
// most PIPE_BUF bytes to a ready pipe does not block.
std::ptrdiff_t write_some(int descriptor, std::string_view bytes, bool is_pipe) noexcept {
    if (is_pipe) bytes = bytes.substr(0, PIPE_BUF);
    return poll_until_ready(descriptor, POLLOUT) ? write(descriptor, bytes.data(), bytes.size())
                                                 : -1;
}

int sync_to_disk(int descriptor) noexcept { return fsync(descriptor); }
int close_file(int descriptor) noexcept { return close(descriptor); }

}  // namespace base
