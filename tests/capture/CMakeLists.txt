target_sources(lab_tests PRIVATE
    capture_reader_test.cpp frame_costs_test.cpp loaded_capture_test.cpp row_policy_test.cpp
    timestamp_check_test.cpp)
target_sources(thread_tests PRIVATE capture_replay_test.cpp capture_writer_test.cpp)
