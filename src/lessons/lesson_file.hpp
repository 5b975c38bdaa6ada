// Lessons as TOML. The built-in ones are read by the same code as a teacher's own.
#pragma once

#include <filesystem>
#include <memory>

#include "lessons/lesson.hpp"

namespace lessons {

using SharedLesson = std::shared_ptr<const Lesson>;

// Throws InputError, naming the file, the line and the key.
SharedLesson parse_lesson(std::string text, const std::filesystem::path& file);
SharedLesson load_lesson(const std::filesystem::path& file);
// False for a preset. Throws InputError if `file` is not TOML.
bool is_lesson_file(const std::filesystem::path& file);

std::span<const SharedLesson> get_built_in_lessons();

}  // namespace lessons
