// A log whose frame costs are played as a loop's load.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "pacing/clock.hpp"

namespace settings {

// What one frame costs, without any waiting. The GPU's time follows the CPU's.
struct FrameCost {
    pacing::Duration cpu_time{};
    pacing::Duration gpu_time{};

    bool operator==(const FrameCost&) const = default;
};

struct LoadProfile {
    std::vector<FrameCost> frames;  // Not empty.
    FrameCost mean;
    pacing::Duration p99_work_time{};  // Of the sum of a frame's CPU and GPU time.
    std::string warning;               // Sentences on how the log was read, or empty.
};

// Copying does not allocate, because a steady frame copies its settings.
class LoadFile {
public:
    LoadFile() = default;
    // An empty `path` is no file. `stream` counts from 1, and 0 selects the log's default.
    explicit LoadFile(std::string path, int stream = 0);

    bool empty() const noexcept { return names_ == nullptr; }
    std::string_view get_path() const noexcept { return empty() ? "" : names_->path.c_str(); }
    // The path's last component, without control characters.
    std::string_view get_name() const noexcept { return empty() ? "" : names_->name.c_str(); }
    int get_stream() const noexcept { return stream_; }

    // Null until the file has been read.
    const std::shared_ptr<const LoadProfile>& get_profile() const noexcept { return profile_; }
    void set_profile(std::shared_ptr<const LoadProfile> profile) noexcept {
        profile_ = std::move(profile);
    }
    bool is_unread() const noexcept { return !empty() && profile_ == nullptr; }

    // The profile is not compared.
    bool operator==(const LoadFile& other) const noexcept {
        return get_path() == other.get_path() && stream_ == other.stream_;
    }

private:
    struct Names {
        std::string path;
        std::string name;
    };

    std::shared_ptr<const Names> names_;
    std::shared_ptr<const LoadProfile> profile_;
    int stream_ = 0;
};

}  // namespace settings
