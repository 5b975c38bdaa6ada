// Executes commands on the session.
#include <cmath>
#include <utility>

#include "session/lesson_controller.hpp"
#include "settings/descriptions.hpp"
#include "settings/display_presets.hpp"
#include "settings/lane_spec.hpp"
#include "settings/preset.hpp"
#include "settings/setting_text.hpp"

namespace session {
namespace {

using lessons::BlindTest;
using settings::PacingSettings;
using settings::Settings;

// The arrow keys step through these.
constexpr std::array target_presets{1.0,  5.0,  15.0,  24.0,  30.0,  50.0,  59.94,
                                    60.0, 90.0, 120.0, 144.0, 240.0, 500.0, 1000.0};

void step_target(PacingSettings& pacing, int direction, double monitor_hz) {
    const double fps = pacing.resolve_target_fps(monitor_hz);
    const auto above = std::ranges::upper_bound(target_presets, fps);
    const auto not_below = std::ranges::lower_bound(target_presets, fps);
    if (direction > 0 && above != target_presets.end()) pacing.target = {*above};
    if (direction < 0 && not_below != target_presets.begin()) pacing.target = {*(not_below - 1)};
}

void nudge_target(PacingSettings& pacing, int direction, double monitor_hz) {
    const settings::SettingDescriptor& setting = settings::get_setting(settings::SettingId::fps);
    // Rounded, so that 59.94 and 1 make 60.94.
    pacing.target = {
        std::clamp(std::round((pacing.resolve_target_fps(monitor_hz) + direction) * 1000) / 1000,
                   setting.min_value, setting.max_value)};
}

// A sweep to half of the target covers every beat frequency against the refresh rate.
void toggle_sweep(settings::PacingSettings& pacing, double monitor_hz) {
    pacing.sweep_fps =
        pacing.sweep_fps >= 1 ? 0 : std::ceil(pacing.resolve_target_fps(monitor_hz) / 2);
}

void cycle_display_preset(settings::ModelSettings& model, double monitor_hz) {
    const std::size_t next =
        (settings::get_display_preset_index(model) + 1) % settings::display_presets.size();
    model = settings::display_presets[next].apply_to(model, monitor_hz);
}

// Both lanes have even frame times, but the second's rate does not divide the refresh rate.
std::vector<settings::LaneSettings> make_default_lanes(const PacingSettings& pacing,
                                                       double monitor_hz) {
    const settings::ModelSettings& model = pacing.model;
    const double uneven_fps = std::max(std::round(model.get_refresh_hz(monitor_hz) * 5 / 6), 1.0);
    return {{{.target = {.refresh_divisor = 1}, .model = model, .load_file = pacing.load_file}},
            {{.target = {uneven_fps},
              .limiter = pacing::Mode::delay,
              .model = model,
              .load_file = pacing.load_file}}};
}

}  // namespace

class CommandExecutor {
public:
    explicit CommandExecutor(Session& session) : session_{session} {}

    std::optional<Command> execute_command(const Request& request);

private:
    View& get_view() { return session_.get_top_view(); }
    const Settings& get_settings() const { return session_.get_settings(); }
    double get_monitor_hz() const { return session_.get_system_info().get_refresh_hz(); }

    template <typename Change>
    void edit(Change change) {
        Settings edited = get_settings();
        change(edited);
        session_.edit(edited);
    }

    // Edits the pacing of the selected lane, or of the single view.
    template <typename Change>
    void edit_pacing(Change change) {
        if (get_view().get_if<BlindTest>() != nullptr) return;
        if (get_settings().lanes.empty()) {
            edit([&](Settings& edited) { change(edited.pacing); });
            if (!get_settings().panel)
                session_.show_notification(settings::describe_pacing(get_settings().pacing));
            return;
        }
        const std::size_t lane_index = get_view().get_selected_lane();
        const char letter = settings::get_lane_letter(lane_index);
        if (get_settings().lanes[lane_index].is_capture())
            return session_.show_notification(base::Text{
                "Lane {} replays a capture. Click another lane's title to choose it.", letter});
        edit([&](Settings& edited) { change(edited.lanes[lane_index].pacing); });
    }

    void cycle_setting(const settings::SettingDescriptor& setting) {
        if (setting.is_lane_key()) {
            return edit_pacing([&](PacingSettings& pacing) {
                Settings edited{pacing};
                settings::cycle_value(setting, edited);
                pacing = edited.pacing;
            });
        }
        edit([&](Settings& edited) {
            settings::cycle_value(setting, edited);
            if (edited.vsync == settings::Vsync::adaptive &&
                !session_.get_system_info().has_adaptive_vsync)
                edited.vsync = settings::Vsync::off;
            // Presenter mode already draws the dark theme in high contrast.
            if (edited.window.presenter && get_settings().window.theme == settings::Theme::dark &&
                edited.window.theme == settings::Theme::contrast_dark)
                settings::cycle_value(setting, edited);
        });
        // A new round keeps the vote and the faulty lane from carrying over to another fault.
        if (setting.group == settings::Group::blind_test &&
            get_view().get_if<BlindTest>() != nullptr)
            return lesson_controller_.start_blind_round();
        if (!get_settings().panel)
            session_.show_notification(base::Text{
                "{}: {}", setting.label, settings::format_value(setting, get_settings()).view()});
    }

    void resize_text(double increment) {
        edit([&](Settings& edited) {
            settings::adjust_value(settings::SettingId::text_scale, edited,
                                   [=](double scale) { return scale + increment; });
        });
    }

    // A disturbance would be attributed to the limiter of the current trial.
    bool reject_while_comparing() {
        const bool is_comparing = get_view().get_if<loop::Comparison>() != nullptr;
        if (is_comparing)
            session_.show_notification("Not while limiters are being compared. Esc stops that.");
        return is_comparing;
    }

    void toggle_playback(bool Playback::* flag) {
        if (reject_while_comparing()) return;
        Playback playback = get_view().get_playback();
        playback.*flag = !(playback.*flag);
        get_view().set_playback(playback);
    }

    void toggle_slow_motion() {
        if (get_view().get_lanes() == nullptr || !get_view().get_lanes()->is_playing())
            return session_.show_notification("Slow motion replays lanes: press L to open a pair.");
        get_view().set_playback({.is_slow_motion = !get_view().get_playback().is_slow_motion});
    }

    void request_hitch() {
        if (get_view().get_lanes() != nullptr &&
            get_view().get_lanes()->get_phase() != lanes::LaneGroup::Phase::live)
            return session_.show_notification("A replay cannot hitch: use a lane's Hitch every.");
        if (!reject_while_comparing()) get_view().request_hitch();
    }

    void toggle_pin() {
        if (session_.pinned_run_) return session_.pinned_run_.reset();
        const measure::Measurements& run =
            get_view().get_streams().front().get_visible_measurements();
        if (run.statistics.get_frame_count() > 0) session_.pinned_run_ = run;
    }

    void toggle_comparison() {
        if (!get_settings().lanes.empty())
            return session_.show_notification(
                "Close the lanes first: the comparison needs the window to itself.");
        const bool was_open = get_view().get_if<loop::Comparison>() != nullptr ||
                              session_.overlay_ == Overlay::comparison;
        session_.toggle_overlay(Overlay::none);
        if (was_open) return;
        settings::PacingSettings pacing = get_settings().pacing;
        // Every limiter must have the same target.
        if (pacing.target.is_automatic)
            pacing.target = {session_.get_frame_loop().get_current_target_fps()};
        session_.open_view(
            loop::Comparison{loop::Comparison::make_baseline_settings(pacing), get_monitor_hz(),
                             get_settings().particles.seed, loop::Comparison::default_duration},
            get_settings());
    }

    void open_lanes(std::vector<settings::LaneSettings> lanes) {
        Settings opened = get_settings();
        opened.lanes = std::move(lanes);
        if (opened.vsync == settings::Vsync::off) opened.vsync = settings::default_lane_vsync;
        session_.open_view(LanesView{}, opened);
    }

    void toggle_lanes() {
        session_.close_comparison();
        if (get_view().get_if<LanesView>() != nullptr) {
            session_.closed_lanes_ = get_settings().lanes;
            std::erase_if(session_.closed_lanes_, [](const settings::LaneSettings& lane) {
                return lane.is_capture() && !capture::is_rereadable(lane.capture);
            });
        }
        if (get_view().get_if<SingleView>() == nullptr) return session_.close_view();
        open_lanes(session_.closed_lanes_.empty()
                       ? make_default_lanes(get_settings().pacing, get_monitor_hz())
                       : session_.closed_lanes_);
    }

    void handle_vertical_arrow(int direction) {
        if (lesson_controller_.handle_vertical_arrow(direction)) return;
        edit_pacing(
            [&](PacingSettings& pacing) { step_target(pacing, direction, get_monitor_hz()); });
    }

    void handle_horizontal_arrow(bool is_right) {
        const std::size_t count = get_settings().lanes.size();
        if (!lesson_controller_.handle_horizontal_arrow(is_right) && count > 0)
            get_view().select_lane((get_view().get_selected_lane() + (is_right ? 1 : count - 1)) %
                                   count);
    }

    void toggle_presenter() {
        session_.close_comparison();
        edit([&](Settings& edited) {
            edited.window.presenter = !edited.window.presenter;
            edited.panel = !edited.window.presenter && !get_view().is_lesson_active();
        });
    }

    // Closes an overlay, a lesson or presenter mode. Returns false if none is open.
    bool close_topmost() {
        if (session_.overlay_ != Overlay::none ||
            get_view().get_if<loop::Comparison>() != nullptr) {
            session_.toggle_overlay(Overlay::none);
        } else if (get_view().is_lesson_active()) {
            session_.close_view();
        } else if (get_settings().window.presenter) {
            toggle_presenter();
        } else {
            return false;
        }
        return true;
    }

    void reset_settings() {
        session_.close_comparison();
        session_.context_.lesson_recordings.clear();
        if (lesson_controller_.reset_step()) return;
        Settings defaults;
        defaults.window = get_settings().window;
        defaults.panel = get_settings().panel;
        session_.reset_views(defaults);
    }

    void open_preset(const std::string& file) {
        session_.reset_views(settings::load_preset(file));
        session_.show_notification(base::LongText{"Loaded {}", base::sanitize_text(file)});
    }

    // Whether `index` is the single view's stream, or a lane that runs a limiter.
    bool is_paced_stream(std::size_t index) const {
        const auto& lanes = get_settings().lanes;
        return lanes.empty() ? index == 0 : index < lanes.size() && !lanes[index].is_capture();
    }

    void start_recommendation(std::size_t stream_index) {
        if (reject_while_comparing() || !is_paced_stream(stream_index)) return;
        if (get_view().is_lesson_active())
            return session_.show_notification("Not during a lesson. Esc leaves it.");
        session_.recommender_.emplace(get_view(), stream_index, session_.now());
    }

    void choose_load_file(std::size_t stream_index) {
        if (reject_while_comparing() || !is_paced_stream(stream_index)) return;
        session_.overlay_ = Overlay::files;
        session_.load_file_stream_index_ = stream_index;
    }

    void check_log_is_readable(const std::string& file) {
        base::check_output_conflict(file, session_.list_output_files());
        // Opening and closing a pipe to check it would terminate the program that writes to it.
        if (std::error_code ignored; !std::filesystem::is_fifo(file, ignored))
            const base::InputFile readable{file, capture::max_capture_bytes, base::short_timeout};
    }

    void open_load_file(const std::string& file, std::size_t stream_index) {
        check_log_is_readable(file);
        edit([&](Settings& edited) {
            get_stream_pacing(edited, stream_index).load_file = settings::LoadFile{file};
        });
    }

    void open_file(const std::string& file) {
        if (const auto index = session_.load_file_stream_index_;
            index && session_.is_choosing_load_file())
            return open_load_file(file, *index);
        if (base::equals_ignore_case(std::filesystem::path{file}.extension().string(), ".toml"))
            return lessons::is_lesson_file(file) ? lesson_controller_.open_lesson(file)
                                                 : open_preset(file);
        check_log_is_readable(file);
        session_.close_lesson();
        const settings::LaneSettings lane{{.model = get_settings().pacing.model}, file};
        if (get_view().get_if<SingleView>() != nullptr) return open_lanes({lane});
        edit([&](Settings& edited) { settings::add_lane(lane, edited); });
    }

    void save_preset(const std::string& file) {
        session_.check_output_conflict(file);
        settings::save_preset(file, get_settings());
        session_.show_notification(base::LongText{"Saved {}", base::sanitize_text(file)});
    }

    void start_recording(const std::string& file) {
        if (session_.get_recorder() != nullptr) return;
        const auto& lanes = get_settings().lanes;
        if (!lanes.empty() && std::ranges::all_of(lanes, &settings::LaneSettings::is_capture))
            throw base::InputError{"there is nothing to record: every lane is a capture already"};
        session_.check_output_conflict(file);
        session_.context_.recorder = std::make_unique<capture::CaptureWriter>(file, session_.now());
        // A replay produces no new frames, so its lanes are restarted.
        if (get_view().get_lanes() != nullptr &&
            get_view().get_lanes()->get_phase() != lanes::LaneGroup::Phase::live)
            get_view().stop();
    }

    Session& session_;
    LessonController lesson_controller_{session_};
};

std::optional<Command> CommandExecutor::execute_command(const Request& request) {
    switch (request.command) {
        case Command::quit:
        case Command::screenshot:
        case Command::chart:
        case Command::copy_command_line:
        case Command::copy_cpp: return request.command;
        case Command::back:
            if (!close_topmost()) return Command::quit;
            break;
        case Command::help: session_.toggle_overlay(Overlay::help); break;
        case Command::reset: reset_settings(); break;
        case Command::cycle_setting: cycle_setting(settings::get_setting(request.setting)); break;
        case Command::raise_target: handle_vertical_arrow(1); break;
        case Command::lower_target: handle_vertical_arrow(-1); break;
        case Command::nudge_target:
            edit_pacing([&](PacingSettings& pacing) {
                nudge_target(pacing, 2 * request.number - 1, get_monitor_hz());
            });
            break;
        case Command::sweep:
            edit_pacing([&](PacingSettings& pacing) { toggle_sweep(pacing, get_monitor_hz()); });
            break;
        case Command::next_display:
            edit_pacing([&](PacingSettings& pacing) {
                cycle_display_preset(pacing.model, get_monitor_hz());
            });
            break;
        case Command::larger_text: resize_text(0.1); break;
        case Command::smaller_text: resize_text(-0.1); break;
        case Command::presenter: toggle_presenter(); break;
        case Command::pause: toggle_playback(&Playback::is_paused); break;
        case Command::single_step:
            if (!reject_while_comparing()) get_view().step_once();
            break;
        case Command::hitch: request_hitch(); break;
        case Command::freeze: toggle_playback(&Playback::is_frozen); break;
        case Command::pin: toggle_pin(); break;
        case Command::reset_metrics:
            session_.context_.lesson_recordings.clear();
            get_view().stop();
            break;
        case Command::compare: toggle_comparison(); break;
        case Command::lanes: toggle_lanes(); break;
        case Command::select_lane: get_view().select_lane(request.number); break;
        case Command::slow_motion: toggle_slow_motion(); break;
        case Command::seek:
            get_view().seek(request.number, pacing::from_seconds(request.seconds));
            break;
        case Command::recommend: start_recommendation(request.number); break;
        case Command::choose_load_file: choose_load_file(request.number); break;
        case Command::file_list: session_.toggle_overlay(Overlay::files); break;
        case Command::lesson_menu: session_.toggle_overlay(Overlay::lessons); break;
        case Command::lesson:
            request.text.empty() ? lesson_controller_.start_menu_item(request.number)
                                 : lesson_controller_.open_lesson(request.text);
            break;
        case Command::next: lesson_controller_.advance_step(); break;
        case Command::previous: lesson_controller_.rewind_step(); break;
        case Command::left: handle_horizontal_arrow(false); break;
        case Command::right: handle_horizontal_arrow(true); break;
        case Command::blind_test: lesson_controller_.start_blind_round(); break;
        case Command::open_file:
            open_file(request.text);
            session_.overlay_ = Overlay::none;
            break;

        case Command::save_preset: save_preset(request.text); break;
        case Command::start_recording: start_recording(request.text); break;
        case Command::stop_recording:
            if (const auto& recorder = session_.context_.recorder) recorder->request_stop();
            break;
    }
    return {};
}

std::optional<Command> Session::execute_command(const Request& request) {
    has_handled_input_ = true;
    return CommandExecutor{*this}.execute_command(request);
}

}  // namespace session
