target_sources(display_tests PRIVATE circuit_breaker_test.cpp gpu_timer_test.cpp lock_test.cpp
    present_tracker_test.cpp refresh_rate_selector_test.cpp vsync_state_test.cpp)
target_sources(lab_tests PRIVATE presenter_core_test.cpp)
