add_library(pacefire_gfx STATIC
    fire_renderer.cpp flame_detail.cpp frame_probe.cpp gl_handle.cpp gpu_load.cpp load_calibration.cpp
    pass_timer.cpp program.cpp render_scale.cpp render_target.cpp shader_set.cpp sprite_renderer.cpp
    trail.cpp validation.cpp vertex_stream.cpp window.cpp)
# In its own object file, so that a benchmark can render off screen without loading GLFW.
set_source_files_properties(window.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(pacefire_gfx PUBLIC pacefire_fire third_party::glad glfw)
target_compile_definitions(pacefire_gfx PUBLIC GLFW_INCLUDE_NONE)

set(shaders ${PROJECT_SOURCE_DIR}/shaders)
pacefire_embed(pacefire_gfx embedded_shaders
    blur_frag=${shaders}/blur.frag
    fullscreen_vert=${shaders}/fullscreen.vert
    glow_frag=${shaders}/glow.frag
    gpu_load_frag=${shaders}/gpu_load.frag
    particle_vert=${shaders}/particle.vert
    point_sprite_frag=${shaders}/point_sprite.frag
    point_sprite_vert=${shaders}/point_sprite.vert
    streak_frag=${shaders}/streak.frag
    streak_vert=${shaders}/streak.vert
    blit_frag=${shaders}/blit.frag
    tone_map_frag=${shaders}/tone_map.frag
    point_texel_frag=${shaders}/point_texel.frag
    heat_map_vert=${shaders}/heat_map.vert
    heat_map_frag=${shaders}/heat_map.frag
    flame_glow_frag=${shaders}/flame_glow.frag
    flame_sheet_vert=${shaders}/flame_sheet.vert
    flame_sheet_frag=${shaders}/flame_sheet.frag
    flame_detail_frag=${shaders}/flame_detail.frag)
