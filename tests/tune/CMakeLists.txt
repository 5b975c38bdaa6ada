target_sources(lab_tests PRIVATE tuning_test.cpp)
