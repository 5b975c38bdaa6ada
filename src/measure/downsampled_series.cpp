#include "measure/downsampled_series.hpp"

namespace measure {

void TopFrames::add(Duration end_offset, Duration interval) noexcept {
    if (interval <= frames_.back().interval) return;
    frames_.back() = {std::max(end_offset - interval, {}), interval};
    for (std::size_t rank = frames_.size() - 1; rank > 0 && interval > frames_[rank - 1].interval;
         --rank)
        std::swap(frames_[rank], frames_[rank - 1]);
    count_ = std::min(count_ + 1, frames_.size());
}

void DownsampledSeries::double_bucket_width() noexcept {
    for (std::size_t index = 1; index <= last_index_; ++index) {
        const Sample bucket = std::exchange(buckets_[index], {});
        if (bucket.frame_count > 0) buckets_[index / 2].merge(bucket);
    }
    last_index_ /= 2;
    bucket_width_ *= 2;
}

void DownsampledSeries::add(const FrameRecord& frame) noexcept {
    duration_ += frame.get_swap_interval();
    longest_presented_.add(duration_, frame.get_swap_interval());
    if (const auto interval = frame.get_interval(IntervalType::displayed))
        longest_displayed_.add(duration_ + (frame.get_end_time() - frame.swap_end_time), *interval);
    while (duration_ > bucket_width_ * static_cast<int>(max_bucket_count)) double_bucket_width();
    while (duration_ > bucket_width_ * static_cast<int>(last_index_ + 1)) ++last_index_;
    Sample sample = make_sample(frame, {});
    sample.time = Time{duration_};
    buckets_[last_index_].merge(sample);
}

void DownsampledSeries::add_final_display_interval(Duration start_offset,
                                                   Duration interval) noexcept {
    longest_displayed_.add(start_offset + interval, interval);
    buckets_[last_index_].intervals[std::to_underlying(IntervalType::displayed)].include(
        {to_plot_ms(interval), to_plot_ms(interval)});
}

void DownsampledSeries::clear() noexcept {
    std::fill_n(buckets_.begin(), last_index_ + 1, Sample{});
    last_index_ = 0;
    bucket_width_ = initial_bucket_width;
    duration_ = {};
    longest_presented_ = longest_displayed_ = {};
}

}  // namespace measure
