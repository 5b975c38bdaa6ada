target_sources(lab_tests PRIVATE display_test.cpp statistics_test.cpp)
