#include "session/lesson_controller.hpp"

#include <utility>

#include "settings/setting_text.hpp"

namespace session {

using lessons::BlindTest;
using lessons::Player;
using settings::Settings;

void LessonController::show_step(const Player& player) {
    session_.toggle_overlay(Overlay::none);
    session_.show_step(player);
}

void LessonController::open_lesson(const std::string& file) {
    WatchedFile watched{file};
    base::check_output_conflict(file, session_.list_output_files());
    show_step({lessons::load_lesson(file)});
    session_.lesson_file_ = std::move(watched);
}

void LessonController::start_menu_item(std::size_t index) {
    index < lessons::get_built_in_lessons().size() ? show_step(Player::make_built_in(index))
                                                   : start_blind_round();
}

void LessonController::reveal_answer(BlindTest& round) {
    round.is_revealed = true;
    if (std::exchange(round.is_counted, true) || !round.voted_index) return;
    session_.votes_by_fault_[std::to_underlying(get_settings().fault)].add(
        get_settings().fault_percent, round.voted_index == round.faulty_index);
}

// Every round is a new view. Otherwise, whether the lanes restart would reveal the faulty one.
void LessonController::start_blind_round() {
    Settings round_settings = lessons::make_step_settings({}, get_settings().window);
    round_settings.vsync = settings::default_lane_vsync;
    round_settings.fault = get_settings().fault;
    round_settings.fault_percent = get_settings().fault_percent;
    session_.toggle_overlay(Overlay::none);
    session_.close_lesson();
    session_.open_view(BlindTest{session_.rng_() % 2}, round_settings);
}

void LessonController::advance_step() {
    if (session_.overlay_ == Overlay::lessons) return start_menu_item(session_.menu_index_);
    session_.toggle_overlay(Overlay::none);
    if (auto* round = get_view().get_if<BlindTest>()) {
        round->is_revealed ? start_blind_round() : reveal_answer(*round);
    } else if (auto* player = get_view().get_if<Player>()) {
        if (!std::exchange(player->is_revealed, true) && player->get_step() != nullptr) return;
        const auto next = player->get_next();
        next ? show_step(*next) : session_.close_view();
    } else {
        start_menu_item(0);
    }
}

void LessonController::rewind_step() {
    session_.toggle_overlay(Overlay::none);
    if (auto* test = get_view().get_if<BlindTest>()) test->is_revealed = false;
    auto* player = get_view().get_if<Player>();
    if (player == nullptr || std::exchange(player->is_revealed, false)) return;
    if (const auto previous = player->get_previous()) show_step(*previous);
}

bool LessonController::handle_vertical_arrow(int direction) {
    if (session_.overlay_ == Overlay::lessons) {
        const std::size_t item_count = lessons::get_built_in_lessons().size() + 1;
        session_.menu_index_ =
            (session_.menu_index_ + (direction > 0 ? item_count - 1 : 1)) % item_count;
    } else if (get_view().get_if<Player>() != nullptr) {
        direction > 0 ? rewind_step() : advance_step();
    } else if (get_view().get_if<BlindTest>() != nullptr) {
        Settings edited = get_settings();
        settings::adjust_value(settings::SettingId::fault_percent, edited,
                               [=](double percent) { return percent + 10 * direction; });
        session_.edit(edited);
        start_blind_round();
    } else {
        return false;
    }
    return true;
}

bool LessonController::handle_horizontal_arrow(bool is_right) {
    if (session_.overlay_ == Overlay::lessons) {
        if (is_right) advance_step();
    } else if (get_view().hides_lanes()) {
        get_view().get_if<BlindTest>()->voted_index = is_right ? 1 : 0;
    } else if (get_view().is_lesson_active()) {
        is_right ? advance_step() : rewind_step();
    } else {
        return false;
    }
    return true;
}

bool LessonController::reset_step() {
    if (const auto* player = get_view().get_if<Player>()) {
        show_step(player->with_step(player->step_index));
    } else if (get_view().get_if<BlindTest>() != nullptr) {
        session_.votes_by_fault_ = {};
        start_blind_round();
    } else {
        return false;
    }
    return true;
}

}  // namespace session
