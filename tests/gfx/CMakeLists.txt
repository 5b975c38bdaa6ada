target_sources(lab_tests PRIVATE load_calibration_test.cpp render_scale_test.cpp)
target_sources(gl_tests PRIVATE gpu_load_test.cpp pass_timer_test.cpp renderer_test.cpp
    validation_test.cpp vertex_stream_test.cpp)
