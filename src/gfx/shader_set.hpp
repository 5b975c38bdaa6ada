#pragma once

#include <map>

#include "fire/scene.hpp"
#include "gfx/fullscreen_quad.hpp"
#include "gfx/program.hpp"

namespace gfx {

// The programs that all FireRenderers in a context share.
struct ShaderSet {
    ShaderSet();

    Program blur;
    std::map<fire::Scene, Program> point_sprites;
    std::map<fire::Scene, Program> point_texels;
    std::map<fire::Scene, Program> streaks;
    Program blit;
    Program glow;
    Program flame_glow;
    Program flame_sheet;
    Program flame_detail;
    Program heat_map;
    FullscreenQuad quad;
};

}  // namespace gfx
