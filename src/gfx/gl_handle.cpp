#include "gfx/gl_handle.hpp"

namespace gfx {
namespace {

GlHandle generate(PFNGLGENBUFFERSPROC make, GlHandle::Deleter deleter) {
    GLuint name = 0;
    make(1, &name);
    return {name, deleter};
}

}  // namespace

GlHandle make_buffer() {
    return generate(glGenBuffers, [](GLuint name) { glDeleteBuffers(1, &name); });
}

GlHandle make_vertex_array() {
    return generate(glGenVertexArrays, [](GLuint name) { glDeleteVertexArrays(1, &name); });
}

GlHandle make_query() {
    return generate(glGenQueries, [](GLuint name) { glDeleteQueries(1, &name); });
}

GlHandle make_texture() {
    return generate(glGenTextures, [](GLuint name) { glDeleteTextures(1, &name); });
}

GlHandle make_framebuffer() {
    return generate(glGenFramebuffers, [](GLuint name) { glDeleteFramebuffers(1, &name); });
}

std::optional<GLuint64> poll_query(const GlHandle& query) noexcept {
    GLint is_available = GL_FALSE;
    glGetQueryObjectiv(query.get_name(), GL_QUERY_RESULT_AVAILABLE, &is_available);
    if (is_available == GL_FALSE) return {};
    GLuint64 result = 0;
    glGetQueryObjectui64v(query.get_name(), GL_QUERY_RESULT, &result);
    return result;
}

}  // namespace gfx
