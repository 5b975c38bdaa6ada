#pragma once

#include <utility>
#include <variant>

#include "lanes/window_group.hpp"
#include "lessons/blind_test.hpp"
#include "lessons/player.hpp"
#include "loop/comparison.hpp"
#include "session/session_context.hpp"
#include "tune/load_profile.hpp"

namespace session {

using pacing::Duration;
using pacing::Time;

struct SingleView {};
struct LanesView {};
using Activity =
    std::variant<SingleView, LanesView, loop::Comparison, lessons::Player, lessons::BlindTest>;

struct Playback {
    bool is_paused = false;
    bool is_frozen = false;
    bool is_slow_motion = false;

    bool operator==(const Playback&) const = default;
};

// The pacing of a lane, or of the single view if there are no lanes.
template <typename AnySettings>
auto& get_stream_pacing(AnySettings& settings, std::size_t stream_index) noexcept {
    return settings.lanes.empty() ? settings.pacing : settings.lanes[stream_index].pacing;
}

// One open activity, with its own settings, playback state and frame streams. Edits change only the
// requested state; apply_changes() makes the running state match it, between two frames.
class View {
public:
    View(Activity activity, const settings::Settings& settings, SessionContext& context);
    View(const View&) = delete;
    View& operator=(const View&) = delete;

    // Null if the activity has another type.
    template <typename Type>
    const Type* get_if() const noexcept {
        return std::get_if<Type>(&activity_);
    }
    template <typename Type>
    Type* get_if() noexcept {
        return std::get_if<Type>(&activity_);
    }
    // True for a blind test too.
    bool is_lesson_active() const noexcept {
        return get_if<lessons::Player>() != nullptr || get_if<lessons::BlindTest>() != nullptr;
    }
    bool hides_lanes() const noexcept;
    const lessons::Step* get_lesson_step() const noexcept;
    // Whether the lesson step hides these until its answer is revealed, or has no graph at all.
    bool is_graph_hidden() const noexcept {
        const lessons::Step* step = get_lesson_step();
        return step != nullptr && (!step->shows_graph || (step->hides_graph && is_question_open()));
    }
    bool is_code_hidden() const noexcept {
        return is_question_open() && get_lesson_step()->hides_code;
    }
    bool is_metric_hidden(measure::MetricId id) const noexcept {
        return is_question_open() && std::ranges::contains(get_lesson_step()->hidden_metrics, id);
    }
    // Whether the user has changed the step's pacing, so that its text may no longer be true.
    bool has_modified_settings() const noexcept;

    const settings::Settings& get_settings() const noexcept { return settings_; }
    const Playback& get_playback() const noexcept { return playback_; }
    // Whether the scenes are stopped, by a pause or by freezing a presentation.
    bool is_paused() const noexcept;
    // The lane that hotkeys edit.
    std::size_t get_selected_lane() const noexcept {
        return std::min(selected_lane_, settings_.lanes.size() - 1);
    }

    // The streams whose scenes are drawn: the lanes', or else the window's.
    std::span<const lanes::FrameStream> get_streams() const noexcept {
        return std::as_const(*group_).get_streams();
    }
    // One set for each of get_streams(), updated a few times a second.
    std::span<const measure::MetricSet> get_metrics() const noexcept {
        return std::span{metrics_}.first(get_streams().size());
    }
    const lanes::FrameStream& get_window_stream() const noexcept { return window_.get_stream(); }
    const measure::MetricSet& get_window_metrics() const noexcept { return window_metrics_; }
    // Of one of get_streams(), since its load last changed.
    const tune::RecentCosts& get_recent_costs(std::size_t index) const noexcept {
        return recent_costs_[index];
    }
    // The single view's LoadProfile::p99_work_time. Empty until its load has been measured.
    std::optional<Duration> get_p99_work_time() const noexcept { return p99_work_time_; }
    // Null in the single view.
    const lanes::LaneGroup* get_lanes() const noexcept { return lanes_ ? &*lanes_ : nullptr; }
    // The playback time of the newest input that a scanout can contain.
    Duration get_latest_input_time() const noexcept { return group_->get_latest_input_time(); }
    // Changes whenever the streams restart.
    int get_generation() const noexcept { return generation_; }

    void edit(const settings::Settings& settings);
    void set_playback(const Playback& playback) noexcept { playback_ = playback; }
    void select_lane(std::size_t index) noexcept { selected_lane_ = index; }
    void step_once() noexcept { playback_.is_paused = is_step_requested_ = true; }
    void request_hitch() noexcept { group_->request_hitch(); }
    void seek(std::size_t lane_index, Duration position) noexcept;
    // Stops the lanes' threads. The next apply_changes() restarts the streams.
    void stop() noexcept;

    // Reads load files in the background, and restarts the streams when one has been read. Returns
    // their warning, if any. Throws InputError for an unreadable one, after clearing it.
    std::string poll_load_files();
    // While `is_dragging`, lanes are not restarted. Throws InputError for an unreadable capture,
    // after removing that lane from the settings.
    void apply_changes(bool is_dragging);
    void run_frame(loop::Surface& surface);
    // Unfreezes and updates the metrics, for the exit summary.
    void finalize_metrics(loop::Surface& surface);

private:
    struct RunningState {
        settings::Settings settings;
        settings::SystemInfo system;
        bool is_paused = false;
    };

    bool is_question_open() const noexcept;
    settings::PacingSettings select_window_pacing() const noexcept;
    bool needs_restart() const noexcept;

    void start();
    void apply_settings();
    void update_lanes();
    void reset_window_metrics(const base::Text& reason);
    void start_segment();
    void set_frozen(bool is_frozen);
    void update_metrics() noexcept;
    void clear_recent_costs() noexcept;

    void record_frame(const measure::FrameRecord& frame, std::size_t stream_index) noexcept;

    SessionContext& context_;
    Activity activity_;
    const settings::Settings initial_settings_;
    settings::Settings settings_;
    Playback playback_;
    std::size_t selected_lane_ =
        settings::max_lane_count;  // The last, so that A stays the control.
    bool is_step_requested_ = false;

    std::optional<RunningState> running_;  // Empty while stopped.
    capture::CaptureCache captures_;
    // Each replaces a load file that cannot be read. In the order of for_each_load_file().
    std::array<settings::LoadFile, settings::max_lane_count + 1> previous_load_files_;
    lanes::WindowGroup window_;
    std::optional<lanes::LaneGroup> lanes_;
    lanes::StreamGroup* group_ = &window_;  // The lanes, if there are any.
    int generation_ = 0;

    // These three are indexed like get_streams().
    std::array<tune::RecentCosts, settings::max_lane_count> recent_costs_;
    std::array<std::shared_ptr<const capture::SegmentMetadata>, settings::max_lane_count> segments_;
    std::array<measure::MetricSet, settings::max_lane_count> metrics_;
    measure::MetricSet window_metrics_;
    std::optional<Duration> p99_work_time_;
    Time next_metrics_time_;
};

}  // namespace session
