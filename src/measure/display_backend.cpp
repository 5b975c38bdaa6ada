#include "measure/display_backend.hpp"

namespace measure {

const char* format_vsync_state(settings::Vsync requested, VsyncState state) noexcept {
    if (state == VsyncState::unknown) return "cannot tell at this rate";
    if (state == VsyncState::simulated) return "cannot tell behind a simulated queue";
    const bool is_active = state == VsyncState::active;
    if (requested == settings::Vsync::off)
        return is_active ? "forced on: off requested, not in effect" : "off, as requested";
    return is_active ? "in effect" : "requested, not in effect";
}

DisplaySource DisplayBackend::select_source() const noexcept {
    if (is_model_forced_ || !has_platform_feedback()) return DisplaySource::modelled;
    return platform_.source == pacing::Source::measured ? DisplaySource::measured
                                                        : DisplaySource::estimated;
}

void DisplayBackend::configure(const DisplayModel& model, bool is_model_forced) noexcept {
    is_model_forced_ = is_model_forced;
    const DisplaySource source = select_source();
    if (source != source_ || (source == DisplaySource::modelled && model != model_)) clear();
    invalidate_pending();
    source_ = source;
    model_ = model;
    is_platform_variable_ = platform_.timing.variable_refresh;
    has_phase_ = false;
}

DisplayModel DisplayBackend::get_effective_model() const noexcept {
    if (source_ == DisplaySource::modelled || !is_platform_variable_) return model_;
    return {.refresh_hz = model_.refresh_hz,
            .min_refresh_hz = std::min<double>(assumed_min_refresh_hz, model_.refresh_hz),
            .is_min_rate_assumed = true};
}

base::Text DisplayBackend::describe_platform_change() const noexcept {
    if (select_source() != source_)
        return base::Text{"display {}", get_source_name(select_source())};
    if (source_ == DisplaySource::modelled ||
        platform_.timing.variable_refresh == is_platform_variable_)
        return {};
    return base::Text{"{} refresh", is_platform_variable_ ? "fixed" : "variable"};
}

void DisplayBackend::set_refresh_time(Time refresh_time) noexcept {
    simulated_display_.emplace(model_, refresh_time);
    has_phase_ = true;
}

void DisplayBackend::invalidate_pending() noexcept {
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        FrameValidity& validity = entries_[index].frame.validity;
        validity = std::max(validity, FrameValidity::transitional);
    }
}

void DisplayBackend::clear() noexcept {
    entries_.clear();
    gpu_pending_count_ = 0;
    simulated_display_.reset();
    last_display_time_.reset();
}

VsyncState DisplayBackend::get_vsync_state() const noexcept {
    if (platform_.vsync_state == pacing::VsyncState::inactive) return VsyncState::inactive;
    if (model_.has_back_pressure()) return VsyncState::simulated;
    return platform_.vsync_state == pacing::VsyncState::active ? VsyncState::active
                                                               : VsyncState::unknown;
}

// The first valid frame sets the phase, so that a run's metrics depend only on its own frames.
void DisplayBackend::simulate_present(std::size_t index) noexcept {
    Entry& entry = entries_[index];
    FrameRecord& frame = entry.frame;
    if (!simulated_display_ || (frame.is_valid() && !has_phase_)) {
        simulated_display_.emplace(model_, get_first_refresh_time(model_, frame.get_ready_time()));
        has_phase_ = frame.is_valid();
        entry.resets_interval = true;
    }
    const SimulatedDisplay::Decision decision = simulated_display_->present(frame.get_ready_time());
    if (decision.replaces_previous && index > 0) {
        entries_[index - 1].frame.mark_dropped(source_);
        entries_[index - 1].completion_time = frame.swap_end_time;
    }
    decision.write_to(frame);
}

// A simulated display takes a frame when the GPU has finished it, so it must wait for that report.
void DisplayBackend::simulate_ready_frames() noexcept {
    constexpr std::size_t max_gpu_pending_count = 16;
    for (; gpu_pending_count_ > 0; --gpu_pending_count_) {
        const std::size_t index = entries_.size() - gpu_pending_count_;
        Entry& entry = entries_[index];
        if (entry.frame.is_gpu_pending && gpu_pending_count_ <= max_gpu_pending_count) return;
        entry.frame.is_gpu_pending = false;
        if (entry.frame.is_pending() && source_ == DisplaySource::modelled) simulate_present(index);
        if (!entry.completion_time && !entry.frame.is_pending())
            entry.completion_time = entry.frame.get_end_time();
    }
}

void DisplayBackend::submit(const FrameRecord& frame) noexcept {
    entries_.push({frame});
    ++gpu_pending_count_;
    simulate_ready_frames();
}

void DisplayBackend::report_gpu(const GpuReport& report) noexcept {
    for (std::size_t index = entries_.size() - gpu_pending_count_; index < entries_.size();
         ++index) {
        FrameRecord& frame = entries_[index].frame;
        if (frame.id > report.frame_id) break;
        if (!std::exchange(frame.is_gpu_pending, false) || frame.id < report.frame_id) continue;
        frame.gpu_start_time = report.start_time;
        frame.gpu_end_time = report.end_time;
    }
    simulate_ready_frames();
}

void DisplayBackend::report(const pacing::Outcome& outcome) noexcept {
    if (source_ == DisplaySource::modelled) return;
    // Reports arrive in order, so an earlier frame without one will never get one.
    while (!entries_.empty() && entries_[0].frame.id < outcome.frame &&
           !entries_[0].completion_time) {
        entries_.pop_oldest();
        gpu_pending_count_ = std::min(gpu_pending_count_, entries_.size());
        last_display_time_.reset();
    }
    for (std::size_t index = 0;
         index < entries_.size() && entries_[index].frame.id <= outcome.frame; ++index) {
        Entry& entry = entries_[index];
        if (entry.frame.id != outcome.frame) continue;
        entry.frame.display_source = source_;
        entry.frame.display_time = outcome.shown;
        entry.frame.is_torn = outcome.torn;
        entry.completion_time = Time{};
    }
}

std::optional<FrameRecord> DisplayBackend::pop_completed(Time now) noexcept {
    if (entries_.size() == gpu_pending_count_ || !entries_[0].completion_time ||
        *entries_[0].completion_time > now)
        return {};
    // The next frame may yet replace this one, if the GPU finished it before this one's refresh.
    if (gpu_pending_count_ > 0 && entries_.size() == gpu_pending_count_ + 1 &&
        source_ == DisplaySource::modelled &&
        entries_[1].frame.swap_end_time < *entries_[0].completion_time && now != Time::max())
        return {};
    if (entries_[0].resets_interval) last_display_time_.reset();
    FrameRecord frame = entries_.pop_oldest().frame;
    if (frame.is_display_logged) return frame;

    frame.is_variable_refresh = get_effective_model().is_variable();
    frame.previous_display_time.reset();
    if (frame.display_time) {
        if (last_display_time_ < frame.display_time)
            frame.previous_display_time = last_display_time_;
        last_display_time_ = frame.display_time;
    } else if (!frame.is_valid()) {
        // Otherwise the next displayed frame's interval would include this frame's stall.
        last_display_time_.reset();
    }
    frame.animation_error = animation_error_.add(frame);
    return frame;
}

}  // namespace measure
