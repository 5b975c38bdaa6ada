#pragma once

#include <filesystem>
#include <utility>

#include "pacing/clock.hpp"

namespace session {

// Polls a file's modification time and size.
class WatchedFile {
public:
    explicit WatchedFile(std::filesystem::path path)
        : path_{std::move(path)}, last_stamp_{read_stamp()} {}

    const std::filesystem::path& get_path() const noexcept { return path_; }

    // Debounced, because an editor saves in several steps: a change is reported once the file has
    // been unchanged for one poll interval.
    bool poll_for_change(pacing::Time now) noexcept {
        if (now < next_poll_time_) return false;
        next_poll_time_ = now + std::chrono::milliseconds{200};
        const Stamp stamp = read_stamp();
        const bool has_changed = std::exchange(last_stamp_, stamp) != stamp;
        return std::exchange(is_change_pending_, has_changed) && !has_changed;
    }

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    Stamp read_stamp() const noexcept {
        std::error_code ignored;
        return {std::filesystem::last_write_time(path_, ignored),
                std::filesystem::file_size(path_, ignored)};
    }

    std::filesystem::path path_;
    Stamp last_stamp_;
    pacing::Time next_poll_time_;
    bool is_change_pending_ = false;
};

}  // namespace session
