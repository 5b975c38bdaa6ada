target_sources(lab_tests PRIVATE files_test.cpp stop_wait_test.cpp)
