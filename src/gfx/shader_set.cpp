#include "gfx/shader_set.hpp"

#include <string>

#include "embedded_shaders.hpp"

namespace gfx {
namespace {

// Source files concatenated into one shader, named "a.vert + b.glsl".
struct ConcatenatedSource {
    ConcatenatedSource(std::initializer_list<ShaderSource> files) {
        for (const ShaderSource& file : files) {
            name.append(name.empty() ? "" : " + ").append(file.name);
            text += file.text;
        }
    }

    std::string name;
    std::string text;
};

Program make_program(const ConcatenatedSource& vertex, const ConcatenatedSource& fragment) {
    return {{vertex.name, vertex.text}, {fragment.name, fragment.text}};
}

Program make_fullscreen_program(std::initializer_list<ShaderSource> fragment_files) {
    return make_program({{"fullscreen.vert", embedded::fullscreen_vert}}, fragment_files);
}

Program make_tone_map_program(const ShaderSource& radiance) {
    return make_fullscreen_program({{"tone_map.frag", embedded::tone_map_frag}, radiance});
}

Program make_particle_program(const fire::SceneDescriptor& scene, const ShaderSource& vertex,
                              const ShaderSource& fragment) {
    const std::string scene_file = std::string{scene.name} + ".glsl";
    return make_program(
        {{"particle.vert", embedded::particle_vert}, {scene_file, *scene.value->glsl}, vertex},
        {fragment});
}

}  // namespace

ShaderSet::ShaderSet()
    : blur{make_fullscreen_program({{"blur.frag", embedded::blur_frag}})},
      blit{make_fullscreen_program({{"blit.frag", embedded::blit_frag}})},
      glow{make_tone_map_program({"glow.frag", embedded::glow_frag})},
      flame_glow{make_fullscreen_program({{"flame_glow.frag", embedded::flame_glow_frag}})},
      flame_sheet{{"flame_sheet.vert", embedded::flame_sheet_vert},
                  {"flame_sheet.frag", embedded::flame_sheet_frag}},
      flame_detail{make_tone_map_program({"flame_detail.frag", embedded::flame_detail_frag})},
      heat_map{{"heat_map.vert", embedded::heat_map_vert},
               {"heat_map.frag", embedded::heat_map_frag}} {
    for (const fire::SceneDescriptor& scene : fire::scenes) {
        point_sprites.emplace(
            scene.value,
            make_particle_program(scene, {"point_sprite.vert", embedded::point_sprite_vert},
                                  {"point_sprite.frag", embedded::point_sprite_frag}));
        point_texels.emplace(
            scene.value,
            make_particle_program(scene, {"point_sprite.vert", embedded::point_sprite_vert},
                                  {"point_texel.frag", embedded::point_texel_frag}));
        streaks.emplace(scene.value,
                        make_particle_program(scene, {"streak.vert", embedded::streak_vert},
                                              {"streak.frag", embedded::streak_frag}));
    }
}

}  // namespace gfx
