// Owners of OpenGL objects. Construction and destruction need a current context.
#pragma once

#include <pacefire_glad.h>

#include <optional>
#include <utility>

namespace gfx {

class GlHandle {
public:
    using Deleter = void (*)(GLuint);

    GlHandle(GLuint name, Deleter deleter) noexcept : name_{name}, deleter_{deleter} {}
    GlHandle(GlHandle&& other) noexcept
        : name_{std::exchange(other.name_, 0)}, deleter_{other.deleter_} {}
    GlHandle& operator=(GlHandle&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(deleter_, other.deleter_);
        return *this;
    }
    ~GlHandle() {
        if (name_ != 0) deleter_(name_);
    }

    GLuint get_name() const noexcept { return name_; }

private:
    GLuint name_;
    Deleter deleter_;
};

GlHandle make_buffer();
GlHandle make_vertex_array();
GlHandle make_query();
GlHandle make_texture();
GlHandle make_framebuffer();

// Returns the result of `query`, or nullopt if it is pending. Never blocks.
std::optional<GLuint64> poll_query(const GlHandle& query) noexcept;

}  // namespace gfx
