target_sources(lab_tests PRIVATE command_line_test.cpp properties_test.cpp)
target_sources(gl_tests PRIVATE application_test.cpp)
