target_sources(display_tests PRIVATE dwm_test.cpp frame_reporter_test.cpp wayland_test.cpp window_test.cpp x11_test.cpp)
