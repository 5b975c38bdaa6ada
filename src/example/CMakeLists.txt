# This directory also builds by itself, against an installed pacefire. Copy it to start a game.
cmake_minimum_required(VERSION 4.4)
project(example CXX)

if(NOT TARGET pacefire::display)
    find_package(pacefire REQUIRED COMPONENTS display)
endif()
find_package(OpenGL REQUIRED)

add_executable(example_game game.cpp)
target_compile_features(example_game PRIVATE cxx_std_23)
target_link_libraries(example_game PRIVATE pacefire::display OpenGL::GL)
