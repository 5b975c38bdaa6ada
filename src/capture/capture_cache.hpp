#pragma once

#include <future>
#include <list>
#include <span>
#include <thread>

#include "capture/loaded_capture.hpp"
#include "settings/settings.hpp"

namespace capture {

// Whether `file` is a regular file. A pipe or standard input can be read only once.
bool is_rereadable(const std::string& file);

// Loads lanes' captures on background threads, and caches each while a lane refers to it, so that
// editing one lane does not reload another's file.
class CaptureCache {
public:
    using LoadFuture = std::shared_future<LoadedCapture>;

    LoadFuture request(const settings::LaneSettings& lane, double monitor_hz);
    void evict_unused(const std::vector<settings::LaneSettings>& lanes, double monitor_hz);

    // A log whose frame costs are a load.
    struct CostsKey {
        std::string file;
        int stream = 0;  // As LoadOptions::stream.

        bool operator==(const CostsKey&) const = default;
    };
    using CostsFuture = std::shared_future<std::shared_ptr<const FrameCosts>>;

    // The future throws InputError if the log is invalid or sampled.
    CostsFuture request_costs(const CostsKey& key);
    // Costs that a caller has already taken from a future stay valid.
    void evict_unused_costs(std::span<const CostsKey> used_keys);

private:
    // Path, modification time and size, so that an overwritten file is reloaded.
    using FileIdentity = std::tuple<std::string, std::filesystem::file_time_type, std::uintmax_t>;

    struct Entry {
        FileIdentity identity;
        LoadOptions options;
        LoadFuture future;
        std::jthread thread;

        bool matches_key(const settings::LaneSettings& lane, double monitor_hz) const;
    };

    struct CostsEntry {
        FileIdentity identity;
        CostsKey key;
        CostsFuture future;
        std::jthread thread;

        bool matches_key(const CostsKey& other) const;
    };

    // A pipe can be read only once, so its full contents are cached for other LoadOptions.
    struct Pipe {
        std::string file;
        std::shared_future<Capture> contents;
        std::jthread thread;
        bool is_used_for_replay = false;
        bool is_used_for_costs = false;
    };
    using CaptureReader = std::function<Capture(const std::stop_token&)>;

    static FileIdentity get_file_identity(const std::string& file);
    // `use_flag` is set if `file` is a pipe.
    CaptureReader make_reader(const std::string& file, bool Pipe::* use_flag);
    void evict_unused_pipes();

    std::list<Pipe> pipes_;
    std::list<Entry> entries_;
    std::list<CostsEntry> costs_entries_;
};

}  // namespace capture
