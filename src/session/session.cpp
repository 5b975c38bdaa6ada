#include "session/session.hpp"

#include <ranges>

#include "settings/descriptions.hpp"
#include "settings/lane_spec.hpp"

namespace session {

using namespace std::chrono_literals;
using settings::Settings;

Session::Session(const Settings& settings, const settings::SystemInfo& system, pacing::Clock& clock,
                 lanes::LaneOptions lane_options)
    : context_{clock, system, std::move(lane_options)},
      rng_{static_cast<std::uint32_t>(clock.now().time_since_epoch().count())} {
    reset_views(settings);
}

void Session::reset_views(const Settings& settings) {
    Settings without_lanes = settings;
    without_lanes.lanes.clear();
    cancel_view_requests();
    views_.clear();
    closed_lanes_.clear();
    views_.emplace_back(SingleView{}, without_lanes, context_);
    if (!settings.lanes.empty()) open_view(LanesView{}, settings);
}

void Session::open_view(Activity activity, const Settings& settings) {
    cancel_view_requests();
    get_top_view().stop();
    views_.emplace_back(std::move(activity), settings, context_);
}

// The window settings carry over to the view below.
void Session::close_view() {
    const settings::WindowSettings window = get_settings().window;
    cancel_view_requests();
    views_.pop_back();
    Settings restored = get_settings();
    if (window.presenter != restored.window.presenter) restored.panel = !window.presenter;
    restored.window = window;
    get_top_view().edit(restored);
}

// These refer to a stream of the top view.
void Session::cancel_view_requests() noexcept {
    recommender_.reset();
    load_file_stream_index_.reset();
}

void Session::close_comparison() {
    if (get_view().get_if<loop::Comparison>() != nullptr) close_view();
}

void Session::close_lesson() {
    close_comparison();
    if (get_view().is_lesson_active()) close_view();
}

void Session::toggle_overlay(Overlay overlay) {
    close_comparison();
    load_file_stream_index_.reset();
    overlay_ = overlay_ == overlay ? Overlay::none : overlay;
}

void Session::show_step(const lessons::Player& player) {
    close_lesson();
    open_view(player, player.make_settings(get_settings().window));
}

void Session::reload_lesson(lessons::Player player) try {
    has_handled_input_ = true;
    player.lesson = lessons::load_lesson(lesson_file_->get_path());
    player.step_index = std::min(player.step_index, player.lesson->steps.size());
    player.simulates_vsync = false;
    show_step(player);
    show_notification("Reloaded the lesson.");
} catch (const base::InputError& error) {
    show_notification(error.what(), true);
}

// Reloads an edited lesson file, and simulates vsync if a step needs it and the driver lacks it.
void Session::update_lesson() {
    const auto* player = get_view().get_if<lessons::Player>();
    if (player == nullptr) return;
    if (player->built_in_index) lesson_file_.reset();
    if (lesson_file_ && lesson_file_->poll_for_change(now())) return reload_lesson(*player);

    const lessons::Step* step = player->get_step();
    const lanes::FrameStream& window = get_view().get_window_stream();
    if (step == nullptr || !step->needs_vsync || player->simulates_vsync ||
        get_view().has_modified_settings() || !window.get_measurements().meter.is_current())
        return;
    const measure::VsyncState state = window.get_display().get_vsync_state();
    if (state == measure::VsyncState::unknown ? window.get_display().is_vsync_expected()
                                              : state != measure::VsyncState::inactive)
        return;
    lessons::Player simulated = *player;
    simulated.simulates_vsync = true;
    show_step(simulated);
}

void Session::update_recommendation() {
    if (!recommender_) return;
    if (recommender_->is_outdated(get_view())) {
        recommender_.reset();
        return show_notification("Recommend stopped, because a setting changed.");
    }
    const auto result = recommender_->poll_result(
        get_view(), now(), context_.frame_loop.get_logged_load().get_excess());
    // Its thread takes a core from the renderer.
    if (result || recommender_->is_running()) discard_next_frame();
    if (!result) return;
    recommender_.reset();
    edit(result->settings);
    // Live lanes had to share the cores too, so they restart even if no setting changed.
    if (get_view().get_lanes() != nullptr) get_top_view().stop();
    show_notification(result->message);
}

const std::string& Session::get_font() const noexcept {
    const auto* player = get_view().get_if<lessons::Player>();
    return player != nullptr && !player->lesson->font.empty() ? player->lesson->font
                                                              : get_settings().window.font;
}

void Session::edit(const Settings& settings) {
    has_handled_input_ = true;
    if (get_view().get_if<loop::Comparison>() != nullptr &&
        !settings::describe_timing_change(get_settings(), settings).empty()) {
        close_view();
        show_notification("The comparison stopped, because a setting changed.");
    }
    // Clear LaneSettings::name when that lane's pacing changes, because the name may describe the
    // old values. Lesson lanes keep their names.
    Settings edited = settings;
    if (edited.lanes.size() == get_settings().lanes.size() && !get_view().is_lesson_active()) {
        for (auto [lane, before] : std::views::zip(edited.lanes, get_settings().lanes)) {
            if (lane.name == before.name && !before.is_capture() && lane != before)
                lane.name.clear();
        }
    }
    if (edited.lanes.size() != get_settings().lanes.size()) load_file_stream_index_.reset();
    get_top_view().edit(edited);
    if (get_view().get_if<LanesView>() != nullptr && edited.lanes.empty()) close_view();
}

std::optional<std::string> Session::apply_changes(bool is_dragging) {
    if (auto* comparison = get_top_view().get_if<loop::Comparison>();
        comparison != nullptr && comparison->is_done()) {
        comparison_ = std::move(*comparison);
        overlay_ = Overlay::comparison;
        close_view();
    }
    update_lesson();
    update_recommendation();
    if (get_settings().vsync == settings::Vsync::adaptive &&
        !get_system_info().has_adaptive_vsync) {
        Settings supported = get_settings();
        supported.vsync = settings::Vsync::on;
        edit(supported);
        show_notification("This driver has no adaptive vsync, so vsync is set to on.", true);
    }
    try {
        if (const std::string warning = get_top_view().poll_load_files(); !warning.empty())
            show_notification(warning, true);
        get_top_view().apply_changes(is_dragging);
    } catch (const base::InputError& error) {
        edit(Settings{get_settings()});
        show_notification(error.what(), true);
        apply_changes();
        return error.what();
    }
    if (std::exchange(has_handled_input_, false)) context_.frame_loop.discard_frame_if_stalled();
    return {};
}

void Session::suspend() noexcept {
    context_.frame_loop.restart();
    if (get_view().get_lanes() != nullptr) get_top_view().stop();
}

std::vector<base::FileUse> Session::list_output_files() const {
    std::vector<base::FileUse> files = reserved_files_;
    if (get_recorder() != nullptr)
        files.push_back({get_recorder()->get_path(), "being recorded to"});
    return files;
}

void Session::check_output_conflict(const std::string& file) const {
    base::check_output_conflict(file, list_output_files());
    base::check_output_conflict(file, settings::list_input_files({.lanes = closed_lanes_}));
    if (lesson_file_)
        base::check_output_conflict(file, {{lesson_file_->get_path(), "read as a lesson"}});
    if (!get_font().empty()) base::check_output_conflict(file, {{get_font(), "read as a font"}});
    for (const View& view : views_)
        base::check_output_conflict(file, settings::list_input_files(view.get_settings()));
}

void Session::show_notification(std::string_view text, bool is_error) noexcept {
    constexpr Duration reading_time_per_byte = 60ms;
    const base::LongText shown{"{}", text};
    notification_ = {shown, is_error,
                     now() + std::max<Duration>(is_error ? 12s : 4s,
                                                reading_time_per_byte * std::ssize(shown.view()))};
}

}  // namespace session
