# pacefire::presenter needs no window library. pacefire::display adds the adapter for GLFW.
# Each window system's decisions are compiled everywhere, so that the tests can script them.
add_library(pacefire_presenter STATIC
    c_api.cpp driver_wait.cpp feedback_matcher.cpp frame_reporter.cpp gl_calls.cpp gl_context.cpp gpu_timer.cpp
    platform.cpp platform_dwm.cpp platform_wayland_feedback.cpp platform_x11.cpp present_time_estimator.cpp
    present_tracker.cpp presenter.cpp presenter_core.cpp refresh_rate_meters.cpp refresh_rate_selector.cpp
    variable_refresh_detector.cpp vsync_detector.cpp vsync_estimator.cpp)
add_library(pacefire::presenter ALIAS pacefire_presenter)
set_target_properties(pacefire_presenter PROPERTIES EXPORT_NAME presenter UNITY_BUILD OFF POSITION_INDEPENDENT_CODE ON)
target_include_directories(pacefire_presenter PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(pacefire_presenter PUBLIC pacefire::pacing)
pacefire_link_cxx_runtime(pacefire_presenter system_libraries)

if(WIN32)
    target_sources(pacefire_presenter PRIVATE platform_windows.cpp)
    target_compile_definitions(pacefire_presenter PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
    target_link_libraries(pacefire_presenter PRIVATE dwmapi)
    list(APPEND system_libraries dwmapi)
elseif(NOT APPLE)
    target_sources(pacefire_presenter PRIVATE platform_xlib.cpp)
    target_link_libraries(pacefire_presenter PRIVATE ${CMAKE_DL_LIBS})
    list(APPEND system_libraries ${CMAKE_DL_LIBS})
    include(${PROJECT_SOURCE_DIR}/third_party/wayland.cmake)
    if(wayland_found)
        target_sources(pacefire_presenter PRIVATE platform_wayland.cpp)
        target_compile_definitions(pacefire_presenter PRIVATE PACEFIRE_WAYLAND)
        pacefire_link_wayland(pacefire_presenter)
        list(APPEND system_libraries ${PACEFIRE_WAYLAND_LIBRARY})
    endif()
endif()

if(PACEFIRE_INSTALL)
    pacefire_install_library(pacefire_presenter PKG_CONFIG_NAME pacefire-presenter REQUIRES pacefire
        DESCRIPTION "GPU and display timing for any OpenGL window library" LIBRARIES ${system_libraries})
    install(DIRECTORY include/display TYPE INCLUDE)
endif()

if(NOT PACEFIRE_DISPLAY AND NOT PACEFIRE_LAB)
    return()
endif()

# It contains the presenter's objects too, so a hand-written link line needs only this archive.
add_library(pacefire_display STATIC glfw_adapter.cpp $<TARGET_OBJECTS:pacefire_presenter>)
set_target_properties(pacefire_display PROPERTIES EXPORT_NAME display UNITY_BUILD OFF POSITION_INDEPENDENT_CODE ON)
add_library(pacefire::display ALIAS pacefire_display)
target_compile_definitions(pacefire_display PRIVATE GLFW_INCLUDE_NONE NOMINMAX WIN32_LEAN_AND_MEAN)
target_link_libraries(pacefire_display PUBLIC pacefire::presenter glfw)

# The Windows zip builds GLFW from source and does not install it, so this library cannot be exported.
if(PACEFIRE_INSTALL AND NOT PACEFIRE_WINDOWS_SOURCES)
    pacefire_install_library(pacefire_display PKG_CONFIG_NAME pacefire-display REQUIRES pacefire-presenter glfw3
        DESCRIPTION "GPU and display timing for a GLFW window")
endif()
