#include "gfx/render_target.hpp"

#include <array>

#include "gfx/validation.hpp"

namespace gfx {

RenderTarget::RenderTarget(glm::ivec2 size, GLenum format) noexcept : size_{size}, format_{format} {
    bind_texture();
    // With unsized GL_RGBA, GL_BGRA selects the layout that software rasterisers blit fastest.
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.x, size.y, 0, GL_BGRA,
                 GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    bind_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.get_name(),
                           0);
    assert_gl_state("render target creation");
    clear();
}

bool RenderTarget::resize(glm::ivec2 size) noexcept {
    if (size == size_) return false;
    *this = RenderTarget{size, format_};
    return true;
}

void RenderTarget::clear() const noexcept {
    bind_framebuffer();
    const std::array<float, 4> black{};
    glClearBufferfv(GL_COLOR, 0, black.data());
}

void RenderTarget::bind_texture() const noexcept {
    glBindTexture(GL_TEXTURE_2D, texture_.get_name());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

void RenderTarget::bind_mipmapped_texture(int max_level) const noexcept {
    bind_texture();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, max_level);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

void RenderTarget::bind_framebuffer() const noexcept {
    glBindFramebuffer(GL_FRAMEBUFFER, get_framebuffer());
    glViewport(0, 0, size_.x, size_.y);
}

}  // namespace gfx
