#pragma once

#include "session/session.hpp"

namespace session {

// Executes the commands of a lesson, the lesson menu and the blind test.
class LessonController {
public:
    explicit LessonController(Session& session) : session_{session} {}

    void open_lesson(const std::string& file);
    // The item after the lessons is the blind test.
    void start_menu_item(std::size_t index);
    void start_blind_round();
    // Reveals the answer, or if it is revealed, goes to the next step. Closes the last recap.
    void advance_step();
    void rewind_step();

    // These return false if no lesson, menu or blind test is open. `direction` is 1 for up or -1.
    bool handle_vertical_arrow(int direction);
    bool handle_horizontal_arrow(bool is_right);
    bool reset_step();

private:
    View& get_view() { return session_.get_top_view(); }
    const settings::Settings& get_settings() const { return session_.get_settings(); }
    void show_step(const lessons::Player& player);
    void reveal_answer(lessons::BlindTest& round);

    Session& session_;
};

}  // namespace session
