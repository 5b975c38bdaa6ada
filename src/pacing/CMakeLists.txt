include(library_rules.cmake)

# Static unless BUILD_SHARED_LIBS is on.
add_library(pacefire_pacing
    c_api.cpp display_lock.cpp distribution.cpp frame_planner.cpp frame_time_predictor.cpp
    late_frame_counter.cpp limiter.cpp modes.cpp oversleep_estimator.cpp peak_estimator.cpp
    present_margin_estimator.cpp rate_selector.cpp schedule.cpp staged_sleeper.cpp timestep.cpp)
add_library(pacefire::pacing ALIAS pacefire_pacing)
set_target_properties(pacefire_pacing PROPERTIES EXPORT_NAME pacing POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD OFF WINDOWS_EXPORT_ALL_SYMBOLS ON SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(pacefire_pacing PUBLIC cxx_std_17)
target_include_directories(pacefire_pacing PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

pacefire_link_cxx_runtime(pacefire_pacing system_libraries)

if(WIN32)
    list(APPEND system_libraries winmm)
    target_sources(pacefire_pacing PRIVATE clock_windows.cpp)
    target_compile_definitions(pacefire_pacing PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
    target_link_libraries(pacefire_pacing PRIVATE winmm)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT PACEFIRE_PORTABLE_CLOCK)
    target_sources(pacefire_pacing PRIVATE clock_linux.cpp)
elseif(APPLE)
    target_sources(pacefire_pacing PRIVATE clock_macos.cpp)
else()
    target_sources(pacefire_pacing PRIVATE clock_portable.cpp)
endif()

if(PACEFIRE_INSTALL)
    include(CMakePackageConfigHelpers)
    write_basic_package_version_file(pacefireConfigVersion.cmake COMPATIBILITY SameMajorVersion)
    install(FILES pacefireConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/pacefireConfigVersion.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/pacefire)
    install(DIRECTORY include/pacing TYPE INCLUDE)
    pacefire_install_library(pacefire_pacing PKG_CONFIG_NAME pacefire
        DESCRIPTION "A frame limiter and timestep for games" LIBRARIES ${system_libraries})
endif()
