#pragma once

#include "lessons/lesson_file.hpp"

namespace lessons {

// A position in a lesson. The recap follows the last step.
struct Player {
    SharedLesson lesson;
    std::optional<std::size_t> built_in_index;
    std::size_t step_index = 0;
    bool is_revealed = false;
    bool simulates_vsync = false;  // The step needs vsync, and the driver ignores it.

    static Player make_built_in(std::size_t index) {
        return {get_built_in_lessons()[index], index};
    }

    // Null at the recap.
    const Step* get_step() const noexcept {
        return step_index < lesson->steps.size() ? &lesson->steps[step_index] : nullptr;
    }
    Player with_step(std::size_t index) const noexcept { return {lesson, built_in_index, index}; }

    std::optional<Player> get_next() const {
        if (get_step() != nullptr) return with_step(step_index + 1);
        if (built_in_index && *built_in_index + 1 < get_built_in_lessons().size())
            return make_built_in(*built_in_index + 1);
        return {};
    }

    std::optional<Player> get_previous() const {
        if (step_index > 0) return with_step(step_index - 1);
        if (!built_in_index || *built_in_index == 0) return {};
        const Player previous = make_built_in(*built_in_index - 1);
        return previous.with_step(previous.lesson->steps.size());
    }

    settings::Settings make_settings(const settings::WindowSettings& window) const {
        settings::Settings settings =
            make_step_settings(get_step() != nullptr ? *get_step() : Step{}, window);
        if (simulates_vsync) settings.pacing.model.queue_depth = 1;
        return settings;
    }
};

}  // namespace lessons
