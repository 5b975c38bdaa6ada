#include "lanes/frame_stream.hpp"

namespace lanes {

void FrameStream::reset_metrics(std::optional<Time> start_time, const base::Text& title,
                                std::optional<double> target_fps) noexcept {
    measurements_.reset(title, target_fps, display_.get_effective_model());
    display_.invalidate_pending();
    segment_start_time_ = start_time;
    drawn_frame_count_.reset();
}

int FrameStream::read_frames(measure::FrameSource& source, Time time, int max_count) noexcept {
    is_replay_ = source.is_replay();
    for (int count = 0; count < max_count; ++count) {
        std::optional<measure::FrameRecord> frame = source.read_frame(time);
        if (!frame) return count;
        if (!is_replay_ && frame->is_valid() && frame->previous_swap_end_time < segment_start_time_)
            frame->validity = measure::FrameValidity::transitional;
        display_.submit(*frame);
        complete_frames(frame->swap_end_time);
    }
    return max_count;
}

void FrameStream::complete_frames(Time time) noexcept {
    while (const auto frame = display_.pop_completed(time)) {
        if (scene_epoch_) scene_->get_log().add(*frame, *scene_epoch_);
        measurements_.plot(*frame);
        if (is_replay_) continue;
        measurements_.statistics.add(*frame);
        if (on_frame_) on_frame_(*frame);
    }
}

void FrameStream::set_frozen(bool is_frozen) {
    if (is_frozen != snapshot_.has_value())
        snapshot_ = is_frozen ? std::optional{measurements_} : std::nullopt;
}

measure::MetricSet FrameStream::compute_metrics(const settings::Settings& settings,
                                                const settings::SystemInfo& system) const noexcept {
    measure::MetricInputs inputs = get_visible_measurements().get_metric_inputs(settings, system);
    // The newest drawn frame is not counted until its display time has passed.
    if (drawn_frame_count_)
        inputs.drawn_frame_count =
            std::min(*drawn_frame_count_, inputs.statistics.get_frame_count());
    if (scene_ && settings.lane_view == settings::LaneView::race)
        inputs.race_s = scene_->get_log().get_newest().race.get_result_s();
    if (scene_ && settings.lane_view == settings::LaneView::wall)
        inputs.wall_pass_count = scene_->get_log().get_newest().wall.get_pass_count();
    return measure::MetricSet{inputs};
}

std::optional<measure::Bottleneck> FrameStream::get_bottleneck(double monitor_hz) const noexcept {
    const auto& rates = measurements_.meter.get_rates();
    if (!rates) return {};
    const measure::DisplayModel& model = display_.get_model();
    const bool is_simulated = model.has_back_pressure();
    return measure::find_bottleneck(
        *rates, is_simulated ? measure::VsyncState::simulated : display_.get_vsync_state(),
        is_simulated ? model.refresh_hz : monitor_hz, measurements_.statistics.get_target_fps());
}

}  // namespace lanes
