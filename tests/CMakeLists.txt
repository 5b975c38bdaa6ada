# A cross-build has no GoogleTest of its own to find.
if(PACEFIRE_GTEST_SOURCES)
    set(CMAKE_POLICY_VERSION_MINIMUM 3.10) # Debian's asks for a deprecated one.
    set(INSTALL_GTEST OFF CACHE BOOL "")
    set(BUILD_GMOCK OFF CACHE BOOL "")
    add_subdirectory(${PACEFIRE_GTEST_SOURCES} googletest EXCLUDE_FROM_ALL SYSTEM)
    target_compile_options(gtest PRIVATE -w)
    target_compile_options(gtest_main PRIVATE -w)
else()
    find_package(GTest CONFIG REQUIRED)
endif()

function(add_test_program name labels)
    cmake_parse_arguments(PARSE_ARGV 2 test "" "" "SOURCES;LINK")
    add_executable(${name} ${test_SOURCES})
    target_include_directories(${name} PRIVATE .)
    target_compile_features(${name} PRIVATE cxx_std_23)
    target_link_libraries(${name} PRIVATE ${test_LINK} GTest::gtest_main)
    # They take far longer to compile than to run. What they test stays optimised.
    target_compile_options(${name} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O0>)
    if(labels)
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES LABELS "${labels}" TIMEOUT 300)
    endif()
endfunction()

add_test_program(pacing_tests "unit;threads" LINK pacefire::pacing SOURCES
    pacing/c_api_test.cpp pacing/frame_stats_test.cpp pacing/just_in_time_test.cpp pacing/limiter_test.cpp
    pacing/precise_test.cpp pacing/system_clock_test.cpp pacing/timestep_test.cpp)
target_include_directories(pacing_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/pacing)
if(WIN32)
    target_sources(pacing_tests PRIVATE pacing/windows_clock_test.cpp)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT PACEFIRE_PORTABLE_CLOCK)
    target_sources(pacing_tests PRIVATE pacing/linux_clock_test.cpp)
endif()

if(NOT PACEFIRE_LAB OR WIN32)
    return()
endif()

find_package(rapidcheck CONFIG REQUIRED)
add_test_program(lab_tests unit LINK pacefire_app rapidcheck SOURCES
    pacing/automatic_rate_test.cpp pacing/gpu_pacing_test.cpp pacing/loads.cpp)
# If it sees their allocations, the static analyser reports false leaks of aggregate members.
set_source_files_properties(pacing/loads.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(lab_tests PRIVATE PACEFIRE_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(lab_tests PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
add_test_program(display_tests unit LINK pacefire::display glm::glm rapidcheck SOURCES ../src/measure/simulated_display.cpp)
target_include_directories(display_tests PRIVATE ../src)
set_tests_properties(display_tests PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
add_test_program(thread_tests "unit;threads" LINK pacefire_session)
add_test_program(ui_tests unit LINK pacefire_ui)
# These need a display, so test_opengl runs them.
add_test_program(gl_tests "" LINK pacefire_app SOURCES support/allocations.cpp support/keep_libraries_loaded.cpp)
# Inlined, its operator delete would look mismatched.
set_source_files_properties(support/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Each directory adds its sources to those programs.
foreach(directory app base capture display fire gfx lanes lessons loop measure platform session settings tune ui)
    add_subdirectory(${directory})
endforeach()
add_custom_target(sanitized_tests DEPENDS pacefire pacing_tests display_tests lab_tests thread_tests ui_tests gl_tests)

add_executable(locate_control locate_control.cpp)
target_include_directories(locate_control PRIVATE .)
target_link_libraries(locate_control PRIVATE pacefire_ui)

add_executable(readers_fuzz EXCLUDE_FROM_ALL fuzz/readers_fuzz.cpp)
target_link_libraries(readers_fuzz PRIVATE pacefire_capture pacefire_lessons -fsanitize=fuzzer)

add_executable(write_reference write_reference.cpp)
target_link_libraries(write_reference PRIVATE pacefire_session)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
function(add_script_test name labels)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest -v ${name}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/integration)
    set_tests_properties(${name} PROPERTIES LABELS "${labels}" TIMEOUT 300
        ENVIRONMENT "PACEFIRE_BUILD=${PROJECT_BINARY_DIR}")
endfunction()

add_script_test(test_tree "")
add_script_test(test_commands "")
add_script_test(test_install "")
add_script_test(test_run "")
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_script_test(test_opengl opengl)
    add_script_test(test_window "")
    add_script_test(test_files "")
    add_script_test(test_display "")
    add_script_test(test_adapters "")
    add_library(standin_monitor MODULE display/standin_glfw.cpp display/standin_monitor.cpp
        ../src/measure/simulated_display.cpp)
    if(TARGET example_sdl)
        target_sources(standin_monitor PRIVATE display/standin_sdl.cpp)
        target_link_libraries(standin_monitor PRIVATE $<COMPILE_ONLY:example_sdl>)
    endif()
    target_include_directories(standin_monitor PRIVATE ../src)
    target_compile_definitions(standin_monitor PRIVATE GLFW_INCLUDE_NONE)
    target_link_libraries(standin_monitor PRIVATE pacefire::pacing $<COMPILE_ONLY:glfw> glm::glm ${CMAKE_DL_LIBS})
    set_target_properties(standin_monitor PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    add_script_test(test_stress stress)
    # The first two compare times with a log, and test_opengl renders on every core.
    set_tests_properties(test_adapters test_display test_opengl PROPERTIES RUN_SERIAL ON)
    # Under AddressSanitizer, test_opengl can exceed the default timeout.
    set_tests_properties(test_opengl PROPERTIES TIMEOUT 600)
    # The longest start first, even before CTest has timed them.
    set_tests_properties(test_window test_stress PROPERTIES COST 60)
endif()

add_subdirectory(bench EXCLUDE_FROM_ALL)
add_subdirectory(example)
