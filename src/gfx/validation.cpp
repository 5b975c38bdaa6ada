#include "gfx/validation.hpp"

#include <pacefire_glad.h>

#include <cstdio>
#include <cstdlib>
#include <format>

namespace gfx {
namespace {

// A lost context can report errors indefinitely.
constexpr int max_error_count = 8;

std::string format_gl_enum(GLenum value) {
    switch (value) {
        case GL_INVALID_ENUM: return "GL_INVALID_ENUM";
        case GL_INVALID_VALUE: return "GL_INVALID_VALUE";
        case GL_INVALID_OPERATION: return "GL_INVALID_OPERATION";
        case GL_INVALID_FRAMEBUFFER_OPERATION: return "GL_INVALID_FRAMEBUFFER_OPERATION";
        case GL_OUT_OF_MEMORY: return "GL_OUT_OF_MEMORY";
        case GL_FRAMEBUFFER_UNDEFINED: return "GL_FRAMEBUFFER_UNDEFINED";
        case GL_FRAMEBUFFER_UNSUPPORTED: return "GL_FRAMEBUFFER_UNSUPPORTED";
        case GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT: return "GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT";
        case GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT:
            return "GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT";
        default: return std::format("GL enum {:#06x}", value);
    }
}

}  // namespace

std::string diagnose_gl_state(std::string_view pass, std::source_location location) {
    std::string errors;
    const auto append_error = [&](GLenum error) {
        errors += (errors.empty() ? "" : ", ") + format_gl_enum(error);
    };
    for (int count = 0; count < max_error_count; ++count) {
        const GLenum error = glGetError();
        if (error == GL_NO_ERROR) break;
        append_error(error);
    }
    if (const GLenum status = glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
        status != GL_FRAMEBUFFER_COMPLETE)
        append_error(status);
    if (errors.empty()) return {};
    return std::format("{}:{}: OpenGL error in {}: {}", location.file_name(), location.line(), pass,
                       errors);
}

void abort_on_gl_error(std::string_view pass, std::source_location location) noexcept {
    const std::string message = diagnose_gl_state(pass, location);
    if (message.empty()) return;
    std::fprintf(stderr, "%s\n", message.c_str());
    std::abort();
}

}  // namespace gfx
