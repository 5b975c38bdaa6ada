add_library(pacefire_tune STATIC candidate.cpp load_profile.cpp reason.cpp tuning.cpp)
target_link_libraries(pacefire_tune PUBLIC pacefire_loop pacefire_capture)
