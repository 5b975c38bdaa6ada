target_sources(lab_tests PRIVATE lesson_file_test.cpp lessons_test.cpp)
