#pragma once

#include <cstdint>

#include "gfx/gl_handle.hpp"

namespace gfx {

enum class Blend : std::uint8_t { replace, additive };

// Runs the current program, whose vertex shader is like fullscreen.vert, over the whole viewport.
class FullscreenQuad {
public:
    void draw(Blend blend = Blend::replace) const noexcept {
        blend == Blend::additive ? glEnable(GL_BLEND) : glDisable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE);
        bind_vertex_array();
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    // For other draws without attributes.
    void bind_vertex_array() const noexcept { glBindVertexArray(vertex_array_.get_name()); }

private:
    // The core profile requires a vertex array even for a draw with no attributes.
    GlHandle vertex_array_ = make_vertex_array();
};

}  // namespace gfx
