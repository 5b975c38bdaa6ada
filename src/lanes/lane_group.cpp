#include "lanes/lane_group.hpp"

#include "settings/descriptions.hpp"

namespace lanes {
namespace {

using namespace std::chrono_literals;

// One core for the window, and a part of another for the display server.
constexpr double reserved_core_count = 1.25;
// Time for the threads to start, so that all lanes begin together.
constexpr Duration start_delay = 30ms;
// Lanes with the same target would otherwise all wake in the same microsecond.
constexpr Duration get_start_offset(std::size_t lane_index) {
    return 400us * static_cast<int>(lane_index);
}
// A frame that waits for its refresh is sent just after it.
constexpr Duration delivery_latency = 2ms + get_start_offset(settings::max_lane_count);
constexpr Duration slow_motion_span = 2s;
constexpr int max_replayed_frames_per_image = 8192;
constexpr std::size_t scene_log_capacity = 1 << 15;

}  // namespace

bool is_cpu_oversubscribed(const settings::Settings& settings,
                           const settings::SystemInfo& system) noexcept {
    double core_usage = 0;
    for (const settings::LaneSettings& lane : settings.lanes) {
        if (!lane.is_capture())
            core_usage += estimate_core_usage(lane.pacing, system.get_refresh_hz());
    }
    return core_usage > 0 && core_usage > system.core_count - reserved_core_count;
}

FrameStream make_lane_stream(const settings::LaneSettings& lane, const settings::Settings& settings,
                             double monitor_hz, const Simulation& simulation,
                             FrameStream::FrameCallback on_frame) {
    FrameStream stream{std::move(on_frame)};
    stream.set_scene(Scene{simulation, scene_log_capacity});
    stream.get_scene().get_simulation().configure(settings, lane.pacing, monitor_hz);
    stream.get_scene().get_log().configure(lane.pacing, monitor_hz);
    stream.get_display().configure(measure::make_display_model(lane, monitor_hz), true);
    if (lane.is_capture()) {
        stream.reset_metrics(
            {},
            base::Text{
                "{}", base::sanitize_text(std::filesystem::path{lane.capture}.filename().string())},
            {});
    } else {
        stream.reset_metrics({}, settings::describe_pacing(lane.pacing),
                             lane.pacing.get_nominal_target_fps(monitor_hz));
    }
    return stream;
}

void restart_lane_display(FrameStream& stream, Time start_time) noexcept {
    measure::DisplayBackend& display = stream.get_display();
    display.clear();
    display.set_refresh_time(measure::get_first_refresh_time(display.get_model(), start_time));
}

LaneGroup::LaneGroup(const settings::Settings& settings, const settings::SystemInfo& system,
                     capture::CaptureCache& captures, LaneOptions options, FrameCallback on_frame,
                     RecordingCache* recordings)
    : monitor_hz_{system.get_refresh_hz()},
      seed_{settings.particles.seed},
      options_{std::move(options)},
      is_sequential_{settings.lane_execution == settings::LaneExecution::automatic
                         ? is_cpu_oversubscribed(settings, system)
                         : settings.lane_execution == settings::LaneExecution::sequential},
      on_frame_{std::move(on_frame)},
      recordings_{recordings} {
    streams_.reserve(settings.lanes.size());
    const Simulation simulation{settings.particles};
    for (const settings::LaneSettings& lane : settings.lanes) {
        const auto on_lane_frame = [this, index = size()](const measure::FrameRecord& frame) {
            on_thread_frame(frame, index);
        };
        streams_.push_back(
            make_lane_stream(lane, settings, monitor_hz_, simulation, on_lane_frame));
        lanes_.push_back({lane});
        if (lane.is_capture()) lanes_.back().load_future = captures.request(lane, monitor_hz_);
        if (const measure::DisplayModel& model = streams_.back().get_display().get_model();
            model.tearing)
            lookahead_ = std::max(lookahead_, model.get_scanout_duration());
    }
}

std::size_t LaneGroup::find_loading_lane() const noexcept {
    const auto is_loading = [](const Lane& lane) {
        return lane.settings.is_capture() && lane.capture == nullptr;
    };
    return std::ranges::find_if(lanes_, is_loading) - lanes_.begin();
}

// Returns true once every capture has loaded.
bool LaneGroup::poll_captures() {
    for (std::size_t index = find_loading_lane(); index < size(); index = find_loading_lane()) {
        Lane& lane = lanes_[index];
        if (lane.load_future.wait_for(0s) != std::future_status::ready) return false;
        lane.capture = &lane.load_future.get();
        streams_[index].get_measurements().statistics = lane.capture->statistics;
    }
    return true;
}

void LaneGroup::update_phase(Time now) {
    if (phase_ == Phase::loading && poll_captures()) start_lanes(now + start_delay);
    if (phase_ == Phase::recording) record_next_lane(now + start_delay);
}

void LaneGroup::start_lanes(Time epoch) {
    phase_ = is_sequential_ ? Phase::recording : Phase::live;
    clock_ = {epoch, monitor_hz_, lookahead_ + delivery_latency};
    for (std::size_t index = 0; index < size(); ++index) {
        if (lanes_[index].capture != nullptr) continue;
        if (!is_sequential_) {
            start_thread(index, epoch);
        } else if (auto recording = recordings_ != nullptr
                                        ? recordings_->find(make_recording_key(index))
                                        : nullptr) {
            set_recording(index, std::move(recording));
        }
    }
    start_replays();
}

// Every lane starts on a refresh of its display, counted from the epoch, so all have one phase.
void LaneGroup::start_thread(std::size_t index, Time earliest_time) {
    FrameStream& stream = streams_[index];
    const pacing::Grid refreshes{clock_.get_epoch() + get_start_offset(index),
                                 1 / stream.get_display().get_model().refresh_hz};
    thread_start_time_ = earliest_time <= clock_.get_epoch() ? refreshes.origin
                                                             : refreshes.first_after(earliest_time);
    restart_lane_display(stream, thread_start_time_);
    stream.get_scene().get_log().restart(thread_start_time_ - refreshes.origin -
                                         clock_.get_skipped_time());
    lanes_[index].thread =
        std::make_unique<ThreadSource>(options_.make_clock(), lanes_[index].settings.pacing,
                                       monitor_hz_, seed_, thread_start_time_);
}

// All replays restart together, so that their hitches and races stay aligned.
void LaneGroup::start_replays() {
    const Time epoch = clock_.get_epoch();
    for (std::size_t index = 0; index < size(); ++index) {
        Lane& lane = lanes_[index];
        if (lane.capture == nullptr && !lane.recording) continue;
        FrameStream& stream = streams_[index];
        SceneLog& log = stream.get_scene().get_log();
        const Duration refresh_period = stream.get_display().get_model().get_scanout_duration();
        const Time start_time =
            epoch + (get_replay_end_time() - epoch) / refresh_period * refresh_period;
        restart_lane_display(stream, start_time);
        stream.get_measurements().history.clear();
        if (lane.capture != nullptr) {
            auto source = std::make_unique<capture::LogSource>(lane.capture->frames, start_time);
            lane.log_source = source.get();
            lane.replay = std::move(source);
        } else {
            // One earlier loop fills the graph, and gives a cached recording its scores.
            const Time earlier_time = start_time - lane.recording->get_loop_duration();
            lane.replay = std::make_unique<RecordingSource>(
                lane.recording, earlier_time + lane.recording->phase_offset);
            const bool needs_scores = log.get_total_count() == 0;
            log.restart(earlier_time - epoch);
            for (std::size_t count = 0; count < lane.recording->looped_frame_count; ++count) {
                const measure::FrameRecord frame = *lane.replay->read_frame(Time::max());
                stream.get_measurements().plot(frame);
                if (needs_scores) log.add(frame, epoch);
            }
        }
        log.restart(start_time - epoch);
    }
}

RecordingCache::Key LaneGroup::make_recording_key(std::size_t index) const noexcept {
    return {lanes_[index].settings.pacing, monitor_hz_, seed_};
}

Duration LaneGroup::get_recording_duration(std::size_t index) const noexcept {
    const bool needs_whole_sweep = lanes_[index].settings.pacing.is_sweeping() &&
                                   options_.recording_duration >= default_recording_duration;
    return needs_whole_sweep ? settings::sweep_period : options_.recording_duration;
}

double LaneGroup::get_recording_progress() const noexcept {
    if (recorded_frames_.empty()) return 0;
    const Duration duration =
        recorded_frames_.back().swap_end_time - recorded_frames_.front().previous_swap_end_time;
    return std::min(
        pacing::to_seconds(duration) / pacing::to_seconds(get_recording_duration(recording_index_)),
        1.0);
}

void LaneGroup::on_thread_frame(const measure::FrameRecord& frame, std::size_t index) noexcept {
    if (is_sequential_) {
        if (!frame.is_valid() || get_recording_progress() >= 1) return;
        recorded_frames_.push_back(frame);
    }
    on_frame_(frame, index);
}

// The statistics then cover exactly the recording's frames.
void LaneGroup::set_recording(std::size_t index,
                              std::shared_ptr<const Recording> recording) noexcept {
    measure::Statistics& statistics = streams_[index].get_measurements().statistics;
    statistics.reset(statistics.get_target_fps(), streams_[index].get_display().get_model());
    for (const measure::FrameRecord& frame : recording->frames) statistics.add(frame);
    lanes_[index].recording = std::move(recording);
}

void LaneGroup::record_next_lane(Time start_time) {
    for (; recording_index_ < size(); ++recording_index_) {
        const std::size_t index = recording_index_;
        Lane& lane = lanes_[index];
        if (lane.capture != nullptr || lane.recording) continue;
        if (!lane.thread) {
            // Enough for an uncapped lane, so that collecting frames does not allocate.
            recorded_frames_.reserve(get_recording_duration(index) / min_lane_cpu_time + 2);
            start_thread(index, start_time);
        }
        if (get_recording_progress() < 1) return;
        lane.thread.reset();
        const Duration refresh_period =
            streams_[index].get_display().get_model().get_scanout_duration();
        set_recording(index, std::make_shared<Recording>(trim_for_looping(
                                 recorded_frames_, thread_start_time_, refresh_period)));
        recorded_frames_.clear();
        if (recordings_ != nullptr) recordings_->insert(make_recording_key(index), lane.recording);
        start_replays();
    }
    recorded_frames_.shrink_to_fit();
    phase_ = Phase::replaying;
}

// Playback time 0 on the clock of the lane's frames. A replay stops in a pause; a thread does not.
Time LaneGroup::get_lane_epoch(std::size_t index) const noexcept {
    return clock_.get_epoch() +
           (lanes_[index].thread ? get_start_offset(index) + clock_.get_skipped_time() : 0ns);
}

Time LaneGroup::get_replay_end_time() const noexcept {
    return clock_.get_epoch() + clock_.get_played_time() + lookahead_ + delivery_latency;
}

void LaneGroup::read_thread(std::size_t index) noexcept {
    FrameStream& stream = streams_[index];
    const Time scanout_end_time = clock_.get_sample_time() + lookahead_;
    stream.read_frames(*lanes_[index].thread, scanout_end_time + delivery_latency);
    // No further than necessary, because a frame that has not yet arrived may replace a later one.
    stream.complete_frames(scanout_end_time + get_start_offset(index));
    stream.get_measurements().graph_end_time = scanout_end_time + delivery_latency;
}

void LaneGroup::read_replay(std::size_t index) noexcept {
    FrameStream& stream = streams_[index];
    const Time end_time = get_replay_end_time();
    if (stream.read_frames(*lanes_[index].replay, end_time, max_replayed_frames_per_image) ==
        max_replayed_frames_per_image)
        lanes_[index].replay->skip_to(end_time);
    stream.complete_frames(end_time);
    stream.get_measurements().graph_end_time = end_time;
}

Duration LaneGroup::advance(Time now, Duration /*delta*/, bool is_paused) noexcept {
    if (phase_ == Phase::loading) return {};
    const bool was_playing = clock_.is_playing();
    const bool has_wrapped = clock_.advance(now, is_paused);
    for (std::size_t index = 0; index < size(); ++index) {
        FrameStream& stream = streams_[index];
        Scene& scene = stream.get_scene();
        if (clock_.is_playing() && !was_playing) scene.get_log().resynchronise();
        stream.set_scene_epoch(clock_.is_playing() ? std::optional{get_lane_epoch(index)}
                                                   : std::nullopt);
        if (lanes_[index].thread) read_thread(index);
        if (lanes_[index].replay && clock_.is_playing()) read_replay(index);

        if (has_wrapped) scene.rewind_to(get_playback_time());
        const std::int64_t new_frame_count =
            is_paused || has_wrapped ? 0 : scene.advance_to(get_playback_time());
        if (lanes_[index].thread && !is_sequential_) stream.add_drawn_frames(new_frame_count);
        scene.get_simulation().move_particles();
    }
    return {};
}

void LaneGroup::configure(const settings::Settings& settings) {
    // The lanes' fires are at about the same time, so one new particle system serves them all.
    const Simulation& first = streams_.front().get_scene().get_simulation();
    const bool needs_new_particles = !first.get_particles().is_compatible_with(settings.particles);
    for (std::size_t index = 0; index < size(); ++index) {
        Simulation& simulation = streams_[index].get_scene().get_simulation();
        if (needs_new_particles && index > 0) simulation.set_particles(first.get_particles());
        simulation.configure(settings, lanes_[index].settings.pacing, monitor_hz_);
    }
}

void LaneGroup::reset_metrics(Time now) noexcept {
    for (std::size_t index = 0; index < size(); ++index) {
        const measure::Measurements& measurements = streams_[index].get_measurements();
        if (lanes_[index].thread)
            streams_[index].reset_metrics(now, measurements.title,
                                          measurements.statistics.get_target_fps());
    }
}

void LaneGroup::set_slow_motion(std::optional<double> divisor) noexcept {
    if (!divisor || !is_playing()) return clock_.stop_slow_motion();
    if (is_slow_motion()) return clock_.set_slow_motion_divisor(*divisor);
    Duration start_time =
        std::max(clock_.get_played_time() - slow_motion_span, clock_.get_resume_time());
    for (const FrameStream& stream : streams_) {
        if (const auto& entries = stream.get_scene().get_log().get_entries(); !entries.empty())
            start_time = std::max(start_time, entries[0].sort_time);
    }
    for (FrameStream& stream : streams_) stream.get_scene().rewind_to(start_time);
    clock_.start_slow_motion(*divisor, start_time);
}

void LaneGroup::request_stop() noexcept {
    for (Lane& lane : lanes_) {
        if (lane.thread) lane.thread->request_stop();
    }
}

void LaneGroup::request_hitch() noexcept {
    for (Lane& lane : lanes_) {
        if (lane.thread) lane.thread->request_hitch();
    }
}

void LaneGroup::seek(std::size_t index, Duration position) noexcept {
    if (index >= size() || lanes_[index].log_source == nullptr) return;
    capture::LogSource& source = *lanes_[index].log_source;
    lanes_[index].capture->seek(source, position);
    source.skip_to(get_replay_end_time());
    restart_lane_display(streams_[index], clock_.get_epoch());
    streams_[index].get_scene().get_log().resynchronise();
}

Duration LaneGroup::get_capture_position(std::size_t index) const noexcept {
    const capture::LogSource* source = lanes_[index].log_source;
    return source != nullptr ? source->get_position() : 0ns;
}

std::string_view LaneGroup::get_title(std::size_t index) const noexcept {
    const std::string& name = lanes_[index].settings.name;
    return name.empty() ? streams_[index].get_measurements().title.view() : name;
}

bool LaneGroup::has_live_lane() const noexcept {
    return std::ranges::any_of(lanes_, [](const Lane& lane) { return lane.thread != nullptr; });
}

std::int64_t LaneGroup::get_lost_frame_count() const noexcept {
    std::int64_t count = 0;
    for (const Lane& lane : lanes_) count += lane.thread ? lane.thread->get_lost_frame_count() : 0;
    return count;
}

}  // namespace lanes
