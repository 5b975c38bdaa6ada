#pragma once

#include <glm/vec2.hpp>

#include "gfx/gl_handle.hpp"

namespace gfx {

// A texture attached to a framebuffer, initially cleared to 0.
class RenderTarget {
public:
    RenderTarget(glm::ivec2 size, GLenum format) noexcept;

    // Returns whether the size changed, which clears the target and changes the bindings.
    bool resize(glm::ivec2 size) noexcept;
    void clear() const noexcept;
    void bind_framebuffer() const noexcept;
    void bind_texture() const noexcept;

    // Also regenerates mip levels 1 to `max_level`, for textureLod().
    void bind_mipmapped_texture(int max_level) const noexcept;
    GLuint get_framebuffer() const noexcept { return framebuffer_.get_name(); }
    glm::ivec2 get_size() const noexcept { return size_; }

private:
    glm::ivec2 size_;
    GLenum format_;
    GlHandle texture_ = make_texture();
    GlHandle framebuffer_ = make_framebuffer();
};

}  // namespace gfx
