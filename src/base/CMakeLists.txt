add_library(pacefire_base STATIC
    files.cpp font_file.cpp text.cpp
    $<IF:$<BOOL:${WIN32}>,system_windows.cpp,system_posix.cpp>)
target_include_directories(pacefire_base PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(pacefire_base PUBLIC fmt::fmt Threads::Threads  FastFloat::fast_float)
