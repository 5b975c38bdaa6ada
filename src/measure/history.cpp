#include "measure/history.hpp"

namespace measure {
namespace {

using namespace std::chrono_literals;

constexpr Duration fine_bucket_width = 1ms;
constexpr Duration coarse_bucket_width = 16ms;
constexpr Duration max_fine_span = 8s;
constexpr Duration min_marker_spacing = 400ms;
constexpr Duration timeline_update_interval = 700ms;

void add_to_bucket(pacing::Ring<Sample>& ring, Duration bucket_width, const Sample& sample) {
    if (!ring.empty() && ring.back().time.time_since_epoch() / bucket_width ==
                             sample.time.time_since_epoch() / bucket_width) {
        ring.back().merge(sample);
    } else {
        ring.push(sample);
    }
}

}  // namespace

void History::add_display_sample(const FrameRecord& frame) noexcept {
    has_dropped_frame_ = has_dropped_frame_ || frame.is_dropped();
    if (!frame.display_time) return;
    const DisplaySample sample{*frame.display_time, to_plot_ms(frame.animation_error.value_or(0ns)),
                               frame.is_torn, std::exchange(has_dropped_frame_, false),
                               !std::exchange(has_discarded_frame_, false)};
    if (display_samples_.empty() ||
        sample.time - display_samples_.back().time >= fine_bucket_width / 2)
        display_samples_.push(sample);
}

void History::add_to_timeline(const FrameRecord& frame) noexcept {
    newest_frames_.push(frame);
    if (timeline_.size() < timeline_frame_count ||
        frame.swap_end_time - timeline_.back().swap_end_time >= timeline_update_interval)
        timeline_ = newest_frames_;
}

void History::clear() noexcept {
    for (auto* ring : {&fine_samples_, &coarse_samples_}) ring->clear();
    for (auto* ring : {&newest_frames_, &timeline_}) ring->clear();
    display_samples_.clear();
    markers_.clear();
    reset_drift();
}

void History::add(const FrameRecord& frame, std::optional<double> target_fps) noexcept {
    if (frame.validity == FrameValidity::discarded) {
        has_discarded_frame_ = true;
        return;
    }
    add_display_sample(frame);
    add_to_timeline(frame);
    Sample sample = make_sample(frame, target_fps);
    drift_ += frame.step - frame.get_swap_interval();
    sample.drift_ms = to_plot_ms(drift_);
    add_to_bucket(fine_samples_, fine_bucket_width, sample);
    add_to_bucket(coarse_samples_, coarse_bucket_width, sample);
}

void History::add_marker(Time time, const base::Text& label) noexcept {
    if (!markers_.empty() && time - markers_.back().time < min_marker_spacing) {
        markers_.back() = {time, label};
    } else {
        markers_.push({time, label});
    }
}

Time History::downsample(Time end, Duration span, std::span<Sample> columns) const noexcept {
    std::ranges::fill(columns, Sample{});
    // Columns are aligned to multiples of their width, so that the plot scrolls without aliasing.
    const Duration width = span / std::max<std::ptrdiff_t>(std::ssize(columns), 1);
    const Time start{(end.time_since_epoch() / width + 1 - std::ssize(columns)) * width};

    // A frozen graph can be panned to before the oldest fine sample.
    const bool has_fine_samples =
        fine_samples_.size() < sample_capacity || fine_samples_[0].time <= start;
    const pacing::Ring<Sample>& ring =
        span <= max_fine_span && has_fine_samples ? fine_samples_ : coarse_samples_;
    auto column = columns.begin();
    Time column_end = start + width;
    for (std::size_t index = ring.upper_bound(start - 1ns, &Sample::time); index < ring.size();
         ++index) {
        const Sample& sample = ring[index];
        for (; sample.time >= column_end && column != columns.end(); ++column) column_end += width;
        if (column == columns.end()) break;
        column->merge(sample);
    }
    return start;
}

}  // namespace measure
