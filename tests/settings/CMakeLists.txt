target_sources(lab_tests PRIVATE settings_test.cpp toml_file_test.cpp)
