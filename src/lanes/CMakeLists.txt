add_library(pacefire_lanes STATIC
    frame_stream.cpp lane_group.cpp playback_clock.cpp recording.cpp scanout.cpp scene.cpp
    simulation.cpp thread_source.cpp window_group.cpp window_source.cpp)
target_link_libraries(pacefire_lanes PUBLIC pacefire_loop pacefire_capture)
