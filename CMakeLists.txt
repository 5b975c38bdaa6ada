cmake_minimum_required(VERSION 4.4)
project(pacefire VERSION 0.2.0 LANGUAGES CXX
    DESCRIPTION "A frame-pacing lab, and a frame limiter that a game can link")

option(PACEFIRE_LAB "Build the pacefire program, not only the library" ${PROJECT_IS_TOP_LEVEL})
option(PACEFIRE_DISPLAY "Build pacefire::display, which needs GLFW, even without the program" OFF)
option(PACEFIRE_PRESENTER "Build pacefire::presenter, which needs no window library, even without the program" OFF)
option(PACEFIRE_INSTALL "Generate install rules" ${PROJECT_IS_TOP_LEVEL})
option(PACEFIRE_WERROR "Treat warnings as errors" OFF)
option(PACEFIRE_PORTABLE_CLOCK "Use the plain POSIX clock on Linux" OFF)

include(GNUInstallDirs)
# There are no modules, and a scan for them would turn off unity builds.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(PROJECT_IS_TOP_LEVEL)
    option(BUILD_TESTING "Build the tests and benchmarks" ON)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

if(PACEFIRE_LAB)
    # The newest packaged MinGW cross-compiler is GCC 15.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16
            AND NOT CMAKE_CROSSCOMPILING)
        message(FATAL_ERROR "The program needs GCC 16, and this is ${CMAKE_CXX_COMPILER_VERSION}. "
            "`./run` installs it. The library alone (-DPACEFIRE_LAB=OFF) needs only C++17.")
    endif()
    enable_language(C)
    set(CMAKE_CXX_STANDARD 23)
    set(CMAKE_CXX_STANDARD_REQUIRED ON)
    if(PACEFIRE_WINDOWS_SOURCES)
        include(third_party/windows/dependencies.cmake)
    else()
        include(third_party/dependencies.cmake)
    endif()
    include(third_party/glad.cmake)
    include(third_party/fonts.cmake)
    include(src/embed.cmake)
elseif(PACEFIRE_DISPLAY AND NOT TARGET glfw)
    find_package(glfw3 3.3 CONFIG REQUIRED)
endif()

# The targets above are third-party code, which these warning options must not apply to.
if(PROJECT_IS_TOP_LEVEL AND NOT MSVC)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
        -Wno-missing-field-initializers $<$<BOOL:${PACEFIRE_WERROR}>:-Werror>)
endif()

if(PROJECT_IS_TOP_LEVEL AND MSVC)
    # The sources have µ and ± in them, and windows.h would define min and max.
    add_compile_options(/utf-8 /bigobj /W3)
    add_compile_definitions(NOMINMAX _CRT_SECURE_NO_WARNINGS)
endif()

add_subdirectory(src)

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
