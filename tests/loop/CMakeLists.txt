target_sources(lab_tests PRIVATE frame_loop_test.cpp gpu_stage_test.cpp)
