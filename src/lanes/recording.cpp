#include "lanes/recording.hpp"

namespace lanes {
namespace {

using namespace std::chrono_literals;

// More than the built-in lessons use. An uncapped recording takes 14 MB, and most under 100 kB.
constexpr std::size_t max_cached_recording_count = 64;
constexpr Duration max_trimmed_duration = 250ms;

}  // namespace

Recording trim_for_looping(std::vector<measure::FrameRecord> frames, Time start_time,
                           Duration refresh_period) {
    const Time first_time = frames.front().previous_swap_end_time;
    const Time last_time = frames.back().swap_end_time;
    // The gap that rounds the loop to a whole number of refreshes, if it ends with this frame.
    const auto get_gap = [&](std::size_t index) {
        const Duration remainder = (frames[index].swap_end_time - first_time) % refresh_period;
        return remainder > refresh_period / 2 ? refresh_period - remainder : -remainder;
    };
    std::size_t last_index = frames.size() - 1;
    const Duration trim_limit = std::min(max_trimmed_duration, (last_time - first_time) / 4);
    for (std::size_t index = last_index;
         index-- > 0 && last_time - frames[index].swap_end_time < trim_limit;) {
        if (std::chrono::abs(get_gap(index)) < std::chrono::abs(get_gap(last_index)))
            last_index = index;
    }
    const Duration loop_gap =
        std::max(get_gap(last_index), -frames.front().get_swap_interval() / 2);

    // A delta can describe the previous frame, so the deltas need not sum to the loop's duration.
    // The first frame takes the difference, or the scene would drift on every loop.
    Duration difference = loop_gap;
    for (std::size_t index = 0; index <= last_index; ++index)
        difference += frames[index].get_swap_interval() - frames[index].delta;
    frames.front().delta = std::max(frames.front().delta + difference, 0ns);
    return {std::move(frames), last_index + 1, (first_time - start_time) % refresh_period,
            loop_gap};
}

std::optional<measure::FrameRecord> RecordingSource::read_frame(Time time) noexcept {
    measure::FrameRecord frame = recording_->frames[next_index_];
    frame.shift_by(time_ - frame.previous_swap_end_time);
    if (frame.swap_end_time > time) return {};
    next_index_ = (next_index_ + 1) % recording_->looped_frame_count;
    time_ = frame.swap_end_time + (next_index_ == 0 ? recording_->loop_gap : 0ns);
    return frame;
}

std::shared_ptr<const Recording> RecordingCache::find(const Key& key) const {
    const auto found = std::ranges::find(entries_, key, &Entry::first);
    return found != entries_.end() ? found->second : nullptr;
}

void RecordingCache::insert(const Key& key, std::shared_ptr<const Recording> recording) {
    entries_.emplace_front(key, std::move(recording));
    if (entries_.size() > max_cached_recording_count) entries_.pop_back();
}

}  // namespace lanes
