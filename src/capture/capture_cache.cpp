#include "capture/capture_cache.hpp"

#include "base/files.hpp"
#include "capture/capture_reader.hpp"

namespace capture {
namespace {

LoadOptions make_load_options(const settings::LaneSettings& lane, double monitor_hz) {
    return {lane.stream, measure::make_display_model(lane, monitor_hz),
            lane.pacing.model.is_enabled()};
}

const Capture& wait_for_contents(const std::shared_future<Capture>& contents,
                                 const std::string& file, const std::stop_token& stop) {
    while (contents.wait_for(std::chrono::milliseconds{10}) != std::future_status::ready) {
        if (stop.stop_requested()) throw base::make_file_error(file, "loading was cancelled");
    }
    return contents.get();
}

}  // namespace

bool is_rereadable(const std::string& file) {
    std::error_code ignored;
    return file != "-" && std::filesystem::is_regular_file(file, ignored);
}

CaptureCache::FileIdentity CaptureCache::get_file_identity(const std::string& file) {
    if (!is_rereadable(file)) return {file, {}, 0};
    std::error_code ignored;
    return {file, std::filesystem::last_write_time(file, ignored),
            std::filesystem::file_size(file, ignored)};
}

bool CaptureCache::Entry::matches_key(const settings::LaneSettings& lane, double monitor_hz) const {
    return get_file_identity(lane.capture) == identity &&
           make_load_options(lane, monitor_hz) == options;
}

bool CaptureCache::CostsEntry::matches_key(const CostsKey& other) const {
    return key == other && get_file_identity(other.file) == identity;
}

CaptureCache::CaptureReader CaptureCache::make_reader(const std::string& file,
                                                      bool Pipe::* use_flag) {
    const bool is_pipe = !is_rereadable(file);
    const RowDetail detail = is_pipe || use_flag == &Pipe::is_used_for_replay
                                 ? RowDetail::replay
                                 : RowDetail::statistics;
    auto read_file = [=](const std::stop_token& stop) {
        return read_capture(file, stop, {}, detail);
    };
    if (!is_pipe) return read_file;
    auto pipe = std::ranges::find(pipes_, file, &Pipe::file);
    if (pipe == pipes_.end()) {
        std::packaged_task<Capture(const std::stop_token&)> task{read_file};
        const std::shared_future contents = task.get_future().share();
        pipe = pipes_.insert(pipe, {file, contents, std::jthread{std::move(task)}});
    }
    (*pipe).*use_flag = true;
    return [file, contents = pipe->contents](const std::stop_token& stop) {
        return wait_for_contents(contents, file, stop);
    };
}

CaptureCache::LoadFuture CaptureCache::request(const settings::LaneSettings& lane,
                                               double monitor_hz) {
    for (const Entry& entry : entries_) {
        if (entry.matches_key(lane, monitor_hz)) return entry.future;
    }
    const LoadOptions options = make_load_options(lane, monitor_hz);
    std::packaged_task<LoadedCapture(const std::stop_token&)> task{
        [file = lane.capture, options,
         read = make_reader(lane.capture, &Pipe::is_used_for_replay)](const std::stop_token& stop) {
            LoadedCapture loaded = load_capture(read(stop), file, options, stop);
            loaded.require_frames(file, "replay");
            return loaded;
        }};
    LoadFuture future = task.get_future();
    entries_.push_back(
        {get_file_identity(lane.capture), options, future, std::jthread{std::move(task)}});
    return future;
}

CaptureCache::CostsFuture CaptureCache::request_costs(const CostsKey& key) {
    for (const CostsEntry& entry : costs_entries_) {
        if (entry.matches_key(key)) return entry.future;
    }
    std::packaged_task<std::shared_ptr<const FrameCosts>(const std::stop_token&)> task{
        [key, read = make_reader(key.file, &Pipe::is_used_for_costs)](const std::stop_token& stop) {
            return std::make_shared<const FrameCosts>(
                load_frame_costs(read(stop), key.file, key.stream));
        }};
    CostsFuture future = task.get_future();
    costs_entries_.push_back(
        {get_file_identity(key.file), key, future, std::jthread{std::move(task)}});
    return future;
}

void CaptureCache::evict_unused(const std::vector<settings::LaneSettings>& lanes,
                                double monitor_hz) {
    entries_.remove_if([&](const Entry& entry) {
        return std::ranges::none_of(
            lanes, [&](const auto& lane) { return entry.matches_key(lane, monitor_hz); });
    });
    for (Pipe& pipe : pipes_)
        pipe.is_used_for_replay =
            std::ranges::contains(lanes, pipe.file, &settings::LaneSettings::capture);
    evict_unused_pipes();
}

void CaptureCache::evict_unused_costs(std::span<const CostsKey> used_keys) {
    costs_entries_.remove_if([&](const CostsEntry& entry) {
        return std::ranges::none_of(used_keys,
                                    [&](const CostsKey& key) { return entry.matches_key(key); });
    });
    for (Pipe& pipe : pipes_)
        pipe.is_used_for_costs = std::ranges::contains(used_keys, pipe.file, &CostsKey::file);
    evict_unused_pipes();
}

void CaptureCache::evict_unused_pipes() {
    pipes_.remove_if(
        [](const Pipe& pipe) { return !pipe.is_used_for_replay && !pipe.is_used_for_costs; });
}

}  // namespace capture
