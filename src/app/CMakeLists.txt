add_library(pacefire_app STATIC
    application.cpp check.cpp command_line.cpp detail_selector.cpp fire_view.cpp
    headless_commands.cpp imgui_backend.cpp outputs.cpp png.cpp screen.cpp signals.cpp window_controller.cpp)
target_link_libraries(pacefire_app
    PUBLIC pacefire_ui pacefire_gfx pacefire::display
    PRIVATE third_party::imgui_backends CLI11::CLI11 PNG::PNG nlohmann_json::nlohmann_json)
target_compile_definitions(pacefire_app PRIVATE PACEFIRE_VERSION="${PROJECT_VERSION}")

# Apart, so that it can be compiled where nothing can be linked.
add_library(pacefire_main OBJECT main.cpp)
target_link_libraries(pacefire_main PUBLIC pacefire_app)
add_executable(pacefire)
target_link_libraries(pacefire PRIVATE pacefire_main)
if(MINGW)
    enable_language(RC)
    target_sources(pacefire PRIVATE resources/pacefire.rc)
elseif(MSVC)
    target_sources(pacefire PRIVATE resources/pacefire.manifest)
endif()

if(PACEFIRE_INSTALL)
    include(packaging.cmake)
endif()
