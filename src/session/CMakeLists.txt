add_library(pacefire_session STATIC
    command_executor.cpp commands.cpp lesson_controller.cpp recommender.cpp report.cpp session.cpp
    stats_report.cpp tune_report.cpp view.cpp)
set_source_files_properties(commands.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(pacefire_session PUBLIC pacefire_lanes pacefire_lessons pacefire_tune
    PRIVATE nlohmann_json::nlohmann_json)
