#include "loop/logged_load.hpp"

namespace loop {
namespace {

// Time constants in frames. The excess is shown as text, which must be steady enough to read.
constexpr int own_time_frame_count = 8;
constexpr int excess_frame_count = 64;

// Until there are `frame_count` samples, it is their plain mean.
void update_average(Duration& average, Duration sample, std::int64_t sample_count,
                    std::int64_t frame_count) noexcept {
    average += (std::max(sample, Duration{}) - average) / std::min(sample_count, frame_count);
}

}  // namespace

void LoggedLoad::restart(std::shared_ptr<const settings::LoadProfile> profile) noexcept {
    if (profile != profile_) *this = {};
    profile_ = std::move(profile);
    next_index_ = 0;
}

void LoggedLoad::begin_frame(std::uint64_t frame_id, settings::FrameCost simulated) noexcept {
    const settings::FrameCost& logged = profile_->frames[next_index_];
    if (++next_index_ == profile_->frames.size()) next_index_ = 0;
    frame_id_ = frame_id;
    frames_[frame_id % frames_.size()] = {
        frame_id,
        {logged.cpu_time + simulated.cpu_time, logged.gpu_time + simulated.gpu_time},
        std::max(logged.gpu_time - own_gpu_time_, Duration{}) + simulated.gpu_time};
}

// Leaves time for a draw that is slower than the average. The rest of the load follows the draw.
Duration LoggedLoad::get_cpu_time_before_draw() const noexcept {
    return get_cpu_time_before_submit() - own_draw_time_ * 3 / 2;
}

Duration LoggedLoad::get_cpu_time_before_submit() const noexcept {
    return get_current_frame().total.cpu_time - own_submit_time_;
}

void LoggedLoad::record_cpu_times(Duration draw_time, Duration submit_time,
                                  Duration cpu_time) noexcept {
    ++cpu_sample_count_;
    update_average(own_draw_time_, draw_time, cpu_sample_count_, own_time_frame_count);
    update_average(own_submit_time_, submit_time, cpu_sample_count_, own_time_frame_count);
    update_average(excess_.cpu_time, cpu_time - get_current_frame().total.cpu_time,
                   cpu_sample_count_, excess_frame_count);
}

void LoggedLoad::record_gpu_time(std::uint64_t frame_id, Duration gpu_time) noexcept {
    const Frame& frame = frames_[frame_id % frames_.size()];
    if (frame.id != frame_id) return;
    ++gpu_sample_count_;
    update_average(own_gpu_time_, gpu_time - frame.gpu_load, gpu_sample_count_,
                   own_time_frame_count);
    update_average(excess_.gpu_time, gpu_time - frame.total.gpu_time, gpu_sample_count_,
                   excess_frame_count);
}

}  // namespace loop
