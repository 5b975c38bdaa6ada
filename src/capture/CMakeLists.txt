add_library(pacefire_capture STATIC
    buffered_reader.cpp capture_cache.cpp capture_reader.cpp capture_writer.cpp csv.cpp
    frame_costs.cpp loaded_capture.cpp log_source.cpp number_parser.cpp rate_limit.cpp
    row_policy.cpp slow_run.cpp stream_builder.cpp timestamp_check.cpp
    formats/capframex.cpp formats/frame_list.cpp formats/fraps.cpp formats/list_columns.cpp
    formats/mangohud.cpp formats/pacefire.cpp formats/presentmon.cpp formats/unreal.cpp
    formats/unsupported_formats.cpp)
target_link_libraries(pacefire_capture PUBLIC pacefire_measure PRIVATE nlohmann_json::nlohmann_json)
