file(GLOB scenes CONFIGURE_DEPENDS scenes/*.cpp)
add_library(pacefire_fire STATIC palette.cpp particle_system.cpp thread_pool.cpp ${scenes})
# Asio includes windows.h, whose macros must not reach the other sources.
set_source_files_properties(thread_pool.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(pacefire_fire PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(pacefire_fire PUBLIC glm::glm PRIVATE third_party::asio Threads::Threads)

list(TRANSFORM scenes REPLACE ".*/([a-z_]+)[.]cpp" "\\1_glsl=${PROJECT_SOURCE_DIR}/shaders/\\1.glsl")
pacefire_embed(pacefire_fire embedded_scenes ${scenes})
