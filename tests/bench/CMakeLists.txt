include_directories(..)

find_package(benchmark CONFIG REQUIRED)
add_executable(particle_bench particle_bench.cpp)
target_link_libraries(particle_bench PRIVATE pacefire_fire benchmark::benchmark)

add_executable(frame_bench frame_bench.cpp)
target_link_libraries(frame_bench PRIVATE pacefire_app)

add_executable(interface_bench interface_bench.cpp)
target_link_libraries(interface_bench PRIVATE pacefire_ui)

add_executable(vsync_loop vsync_loop.cpp)
target_link_libraries(vsync_loop PRIVATE pacefire::display third_party::glad)

# These have no dependency but the C library and libEGL, so they can be copied to a machine with a GPU.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_executable(gpu_bench gpu_bench.cpp ../../src/display/gpu_timer.cpp)
    target_include_directories(gpu_bench PRIVATE ../../src ../../src/display/include)
    target_link_libraries(gpu_bench PRIVATE pacefire::pacing third_party::glad ${CMAKE_DL_LIBS})
    target_link_options(gpu_bench PRIVATE -static-libstdc++ -static-libgcc)

    add_executable(render_bench render_bench.cpp)
    target_link_libraries(render_bench PRIVATE pacefire_gfx pacefire::pacing ${CMAKE_DL_LIBS})
    target_link_options(render_bench PRIVATE -static-libstdc++ -static-libgcc -Wl,--as-needed)
endif()

find_package(SDL3 CONFIG QUIET)
if(SDL3_FOUND AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_executable(limiter_bench limiter_bench.cpp)
    target_link_libraries(limiter_bench PRIVATE pacefire::pacing SDL3::SDL3 fmt::fmt)
endif()

get_directory_property(all BUILDSYSTEM_TARGETS)
add_custom_target(benchmarks DEPENDS ${all})
