target_sources(lab_tests PRIVATE scanout_test.cpp simulation_test.cpp)
target_sources(thread_tests PRIVATE lane_group_test.cpp)
