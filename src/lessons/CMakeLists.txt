add_library(pacefire_lessons STATIC blind_test.cpp lesson.cpp lesson_file.cpp placeholder_typos.cpp)
target_link_libraries(pacefire_lessons PUBLIC pacefire_measure)

# Each file there is a lesson. They are ordered by file name.
file(GLOB files CONFIGURE_DEPENDS built_in/*.toml)
list(TRANSFORM files REPLACE "^(.*/([0-9]+)-[^/]*)$" "lesson_\\2=\\1")
pacefire_embed(pacefire_lessons embedded_lessons ${files})
