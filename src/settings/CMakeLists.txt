add_library(pacefire_settings STATIC
    descriptions.cpp lane_spec.cpp load_file.cpp preset.cpp setting_descriptors.cpp setting_text.cpp
    settings.cpp snippets.cpp toml_file.cpp)
target_link_libraries(pacefire_settings PUBLIC pacefire_base pacefire_fire pacefire::pacing
    tomlplusplus::tomlplusplus)

# "Copy as C++" is the example game with its settings replaced.
pacefire_embed(pacefire_settings embedded_example example_game=${PROJECT_SOURCE_DIR}/src/example/game.cpp)
