target_sources(lab_tests PRIVATE particle_system_test.cpp)
target_sources(thread_tests PRIVATE thread_pool_test.cpp)
