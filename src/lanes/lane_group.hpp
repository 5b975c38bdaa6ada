#pragma once

#include "capture/capture_cache.hpp"
#include "capture/log_source.hpp"
#include "lanes/playback_clock.hpp"
#include "lanes/recording.hpp"
#include "lanes/stream_group.hpp"
#include "lanes/thread_source.hpp"

namespace lanes {

// Whether live lanes would compete for cores with each other or with the window.
bool is_cpu_oversubscribed(const settings::Settings& settings,
                           const settings::SystemInfo& system) noexcept;

// A lane's stream, with its display and a copy of `simulation`, which is faster than a new one.
FrameStream make_lane_stream(const settings::LaneSettings& lane, const settings::Settings& settings,
                             double monitor_hz, const Simulation& simulation,
                             FrameStream::FrameCallback on_frame = {});
// For a new source, whose first frame is due at `start_time`.
void restart_lane_display(FrameStream& stream, Time start_time) noexcept;

struct LaneOptions {
    ClockFactory make_clock = pacing::make_system_clock;
    Duration recording_duration = default_recording_duration;
};

// Frame streams on one timeline, fed by threads, by recordings of threads, or by captures.
class LaneGroup final : public StreamGroup {
public:
    enum class Phase : std::uint8_t { loading, recording, live, replaying };
    using FrameCallback = std::function<void(const measure::FrameRecord&, std::size_t lane_index)>;

    // `on_frame` receives every frame that a thread produces and a lane keeps. `recordings` may
    // be null.
    LaneGroup(const settings::Settings& settings, const settings::SystemInfo& system,
              capture::CaptureCache& captures, LaneOptions options, FrameCallback on_frame,
              RecordingCache* recordings = nullptr);
    ~LaneGroup() override { request_stop(); }

    // Call between frames. Throws InputError if the capture of find_loading_lane() is unreadable.
    void update_phase(Time now);
    Duration advance(Time now, Duration delta, bool is_paused) noexcept override;
    void configure(const settings::Settings& settings) override;
    // Affects only live lanes.
    void reset_metrics(Time now) noexcept;
    void set_slow_motion(std::optional<double> divisor) noexcept;
    // Stopping every thread before joining any lets their last sleeps overlap.
    void request_stop() noexcept;
    void request_hitch() noexcept override;
    // `position` is from the start of the lane's capture.
    void seek(std::size_t index, Duration position) noexcept;

    std::size_t size() const noexcept { return lanes_.size(); }
    std::span<FrameStream> get_streams() noexcept override { return streams_; }
    std::span<const FrameStream> get_streams() const noexcept override { return streams_; }
    const settings::LaneSettings& get_settings(std::size_t index) const noexcept {
        return lanes_[index].settings;
    }
    const settings::PacingSettings& get_pacing(std::size_t index) const noexcept override {
        return lanes_[index].settings.pacing;
    }
    int get_lane_number(std::size_t index) const noexcept override {
        return static_cast<int>(index) + 1;
    }
    // The lane's name, or else a description of its settings.
    std::string_view get_title(std::size_t index) const noexcept;
    // Null unless the lane replays a capture that has loaded.
    const capture::LoadedCapture* get_capture(std::size_t index) const noexcept {
        return lanes_[index].capture;
    }
    Duration get_capture_position(std::size_t index) const noexcept;
    // False while the lane waits to be recorded.
    bool has_source(std::size_t index) const noexcept {
        return lanes_[index].thread || lanes_[index].replay;
    }

    Phase get_phase() const noexcept { return phase_; }
    bool is_playing() const noexcept { return phase_ >= Phase::live; }
    bool is_slow_motion() const noexcept { return clock_.is_slow_motion(); }
    bool has_live_lane() const noexcept;
    // size() if there is none.
    std::size_t find_loading_lane() const noexcept;
    std::size_t get_recording_index() const noexcept { return recording_index_; }
    double get_recording_progress() const noexcept;
    std::int64_t get_lost_frame_count() const noexcept;

    Duration get_playback_time() const noexcept { return clock_.get_playback_time(); }
    Duration get_latest_input_time() const noexcept override {
        return get_playback_time() + lookahead_;
    }
    // The playback time on a lane's graph. A live lane's graph continues during a pause.
    Time get_playhead(std::size_t index) const noexcept {
        return get_lane_epoch(index) + get_playback_time();
    }

private:
    struct Lane {
        settings::LaneSettings settings;
        capture::CaptureCache::LoadFuture load_future;
        const capture::LoadedCapture* capture = nullptr;
        std::shared_ptr<const Recording> recording;
        std::unique_ptr<ThreadSource> thread;
        std::unique_ptr<measure::FrameSource> replay;
        capture::LogSource* log_source = nullptr;  // `replay`, if that reads a capture.
    };

    bool poll_captures();
    void start_lanes(Time epoch);
    void start_thread(std::size_t index, Time earliest_time);
    void start_replays();
    void record_next_lane(Time start_time);
    void set_recording(std::size_t index, std::shared_ptr<const Recording> recording) noexcept;
    void on_thread_frame(const measure::FrameRecord& frame, std::size_t index) noexcept;
    void read_thread(std::size_t index) noexcept;
    void read_replay(std::size_t index) noexcept;

    Time get_lane_epoch(std::size_t index) const noexcept;
    Time get_replay_end_time() const noexcept;
    RecordingCache::Key make_recording_key(std::size_t index) const noexcept;
    Duration get_recording_duration(std::size_t index) const noexcept;

    double monitor_hz_;
    std::uint32_t seed_;
    LaneOptions options_;
    bool is_sequential_;
    FrameCallback on_frame_;
    RecordingCache* recordings_;
    std::vector<FrameStream> streams_;
    std::vector<Lane> lanes_;
    Duration lookahead_{};  // A torn scanout needs the frames of its whole duration.
    PlaybackClock clock_{{}, monitor_hz_, {}};
    Phase phase_ = Phase::loading;

    std::size_t recording_index_ = 0;
    std::vector<measure::FrameRecord> recorded_frames_;
    Time thread_start_time_;
};

}  // namespace lanes
