add_executable(write_snippet write_snippet.cpp)
target_link_libraries(write_snippet PRIVATE pacefire_settings)
find_package(OpenGL REQUIRED)

function(add_snippet name settings)
    add_custom_command(OUTPUT ${name}.cpp COMMAND write_snippet ${settings} ${name}.cpp DEPENDS write_snippet)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE pacefire::display OpenGL::GL)
endfunction()

add_snippet(snippet_start fps=refresh/2,limiter=hybrid,deadlines=catch-up,wait-at=start,timestep=per-frame)
add_snippet(snippet_present fps=20,wait-at=present,timestep=fixed,tick-hz=50)
add_snippet(snippet_vrr fps=vrr,timestep=smoothed)

# Copies the first C++ block under `heading` in the library's manual to NAME.inc. It runs at
# configure time, so that the linter finds the file without a build.
set(manual ${PROJECT_SOURCE_DIR}/docs/library.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
function(extract_recipe name heading)
    file(READ ${manual} text)
    if(NOT text MATCHES "\n### ${heading}\n[^#]*```cpp\n([^`]*)```")
        message(FATAL_ERROR "${manual} has no C++ block under the heading \"${heading}\"")
    endif()
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "@CMAKE_MATCH_1@" @ONLY)
endfunction()

extract_recipe(overlay_recipe "An ImGui overlay")
extract_recipe(log_recipe "A log for stats")
add_executable(run_recipes run_recipes.cpp)
target_include_directories(run_recipes PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(run_recipes PRIVATE pacefire::display third_party::imgui_backends OpenGL::GL)
