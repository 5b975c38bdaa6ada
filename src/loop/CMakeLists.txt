add_library(pacefire_loop STATIC clocks.cpp comparison.cpp frame_loop.cpp logged_load.cpp
    recommendation.cpp)
target_link_libraries(pacefire_loop PUBLIC pacefire_measure)
