#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <algorithm>
#include <bit>

#include "base/system.hpp"

namespace base {

int get_usable_core_count() noexcept {
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return std::max<int>(std::popcount(allowed), 1);
}

int get_process_id() noexcept { return static_cast<int>(GetCurrentProcessId()); }
bool is_terminal(std::FILE* file) noexcept { return _isatty(_fileno(file)) != 0; }

// Older SDKs lack these constants. Older systems reject the call, which is harmless.
void disable_timer_throttling() noexcept {
    constexpr auto power_throttling = static_cast<PROCESS_INFORMATION_CLASS>(4);
    constexpr ULONG ignore_timer_resolution = 0x4;
    struct {
        ULONG version = 1;
        ULONG control_mask = ignore_timer_resolution;
        ULONG enabled_mask = 0;
    } state;
    SetProcessInformation(GetCurrentProcess(), power_throttling, &state, sizeof state);
}

std::vector<std::filesystem::path> list_drives() {
    std::vector<std::filesystem::path> roots;
    for (DWORD drive_mask = GetLogicalDrives(); drive_mask != 0; drive_mask &= drive_mask - 1)
        roots.emplace_back(
            std::string{static_cast<char>('A' + std::countr_zero(drive_mask)), ':', '\\'});
    return roots;
}

bool is_same_existing_file(const std::filesystem::path& lhs,
                           const std::filesystem::path& rhs) noexcept {
    std::error_code ignored;
    return std::filesystem::equivalent(lhs, rhs, ignored);
}

// Standard output has no path on Windows.
int duplicate_standard_stream(const std::filesystem::path&) noexcept { return -1; }

int duplicate_standard_input() noexcept {
    const int input = _dup(_fileno(stdin));
    return input >= 0 && _setmode(input, _O_BINARY) >= 0 ? input : -1;
}

// A Windows named pipe exists only while its server does, so opening never blocks.
int open_file(const std::filesystem::path& file, Access access) noexcept {
    const int flags = access == Access::read    ? _O_RDONLY
                      : access == Access::write ? _O_WRONLY
                                                : _O_WRONLY | _O_CREAT | _O_EXCL;
    return _wopen(file.c_str(), flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}

std::ptrdiff_t read_some(int descriptor, std::span<char> bytes) noexcept {
    return _read(descriptor, bytes.data(), static_cast<unsigned>(bytes.size()));
}

std::ptrdiff_t write_some(int descriptor, std::string_view bytes, bool) noexcept {
    return _write(descriptor, bytes.data(), static_cast<unsigned>(bytes.size()));
}

int sync_to_disk(int descriptor) noexcept { return _commit(descriptor); }
int close_file(int descriptor) noexcept { return _close(descriptor); }

}  // namespace base
