#pragma once

#include <deque>
#include <random>

#include "session/commands.hpp"
#include "session/recommender.hpp"
#include "session/watched_file.hpp"

namespace session {

enum class Overlay : std::uint8_t { none, help, lessons, files, comparison };

struct Notification {
    base::LongText text;
    bool is_error = false;
    Time expiry_time;
};

// The whole lab except its window. It is a stack of views with the single view at the bottom. Only
// the top view runs or can be edited, so closing it restores the one below.
class Session {
public:
    Session(const settings::Settings& settings, const settings::SystemInfo& system,
            pacing::Clock& clock, lanes::LaneOptions lane_options = {});

    // Returns the command if the window must execute it. Throws InputError for a file that cannot
    // be read or written, and then changes nothing.
    std::optional<Command> execute_command(const Request& request);
    void edit(const settings::Settings& settings);
    void set_system_info(const settings::SystemInfo& system) noexcept { context_.system = system; }
    void show_notification(std::string_view text, bool is_error = false) noexcept;
    // Prevents the panel from overwriting a file that the program will write later.
    void reserve_file(const base::FileUse& use) { reserved_files_.push_back(use); }

    // Call after any of the above, before the next frame. While `is_dragging`, lanes are not
    // restarted. The lane of an unreadable capture is removed, an unreadable load file is cleared,
    // and the error message is returned.
    std::optional<std::string> apply_changes(bool is_dragging = false);
    void run_frame(loop::Surface& surface) { get_top_view().run_frame(surface); }
    // For a stall that the lab itself causes, which must not count as a slow frame.
    void discard_next_frame() noexcept { context_.frame_loop.discard_next_frame(); }
    // For a gap that is not a frame, such as while the window is minimised. Lanes restart after it.
    void suspend() noexcept;
    // Updates the metrics for the exit summary.
    void finalize_metrics(loop::Surface& surface) { get_top_view().finalize_metrics(surface); }
    // The recorder receives no more frames. Null if there is none.
    std::unique_ptr<capture::CaptureWriter> release_recorder() noexcept {
        return std::move(context_.recorder);
    }

    const View& get_view() const noexcept { return views_.back(); }
    const settings::Settings& get_settings() const noexcept { return get_view().get_settings(); }
    const settings::SystemInfo& get_system_info() const noexcept { return context_.system; }
    const loop::FrameLoop& get_frame_loop() const noexcept { return context_.frame_loop; }
    const capture::CaptureWriter* get_recorder() const noexcept { return context_.recorder.get(); }
    const std::optional<measure::Measurements>& get_pinned_run() const noexcept {
        return pinned_run_;
    }
    // The last comparison that ran to its end.
    const std::optional<loop::Comparison>& get_comparison() const noexcept { return comparison_; }
    // For the selected fault.
    const lessons::VoteCounts& get_votes() const noexcept {
        return votes_by_fault_[std::to_underlying(get_settings().fault)];
    }
    // In the lesson menu, whose last item is the blind test.
    std::size_t get_menu_index() const noexcept { return menu_index_; }
    // The lesson's font if it has one, and otherwise the setting.
    const std::string& get_font() const noexcept;
    Overlay get_overlay() const noexcept { return overlay_; }
    // Whether the file list is open to choose a load file.
    bool is_choosing_load_file() const noexcept {
        return overlay_ == Overlay::files && load_file_stream_index_.has_value();
    }
    // Whether a press of Recommend for that stream is waiting for its result.
    bool is_recommending(std::size_t stream_index) const noexcept {
        return recommender_ && recommender_->get_stream_index() == stream_index;
    }
    const Notification& get_notification() const noexcept { return notification_; }
    Time now() const noexcept { return context_.clock.now(); }

private:
    friend class CommandExecutor;
    friend class LessonController;

    View& get_top_view() noexcept { return views_.back(); }
    void open_view(Activity activity, const settings::Settings& settings);
    void close_view();
    void close_comparison();
    void close_lesson();
    void reset_views(const settings::Settings& settings);
    void toggle_overlay(Overlay overlay);
    void show_step(const lessons::Player& player);
    void reload_lesson(lessons::Player player);
    void update_lesson();
    void update_recommendation();
    void cancel_view_requests() noexcept;
    void check_output_conflict(const std::string& file) const;
    std::vector<base::FileUse> list_output_files() const;

    SessionContext context_;
    std::deque<View> views_;
    std::vector<settings::LaneSettings> closed_lanes_;  // Restored when lanes are next opened.
    std::optional<measure::Measurements> pinned_run_;
    std::optional<loop::Comparison> comparison_;
    std::optional<Recommender> recommender_;
    std::optional<std::size_t> load_file_stream_index_;
    std::vector<base::FileUse> reserved_files_;
    std::optional<WatchedFile> lesson_file_;
    std::array<lessons::VoteCounts, 4> votes_by_fault_;
    std::size_t menu_index_ = 0;
    Overlay overlay_ = Overlay::none;
    Notification notification_;
    std::mt19937 rng_;
    bool has_handled_input_ = false;  // Since the last apply_changes().
};

}  // namespace session
