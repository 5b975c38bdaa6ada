target_sources(ui_tests PRIVATE fonts_test.cpp interface_test.cpp lesson_layout_test.cpp patterns_test.cpp
    plots_test.cpp stage_view_test.cpp)
