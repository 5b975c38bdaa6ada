#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include <glm/mat2x2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "gfx/gl_handle.hpp"

namespace gfx {

struct ShaderSource {
    std::string_view name;  // For error messages.
    std::string_view text;
};

class Program {
public:
    // Throws std::runtime_error with the shader's name and the driver's full log.
    Program(const ShaderSource& vertex, const ShaderSource& fragment);

    void use() const noexcept { glUseProgram(program_.get_name()); }

    // Set a uniform. The program must be in use.
    void set(std::string_view name, int value) const noexcept {
        glUniform1i(get_uniform_location(name), value);
    }
    void set(std::string_view name, float value) const noexcept {
        glUniform1f(get_uniform_location(name), value);
    }
    void set(std::string_view name, glm::ivec2 v) const noexcept {
        glUniform2iv(get_uniform_location(name), 1, &v.x);
    }
    void set(std::string_view name, glm::vec2 v) const noexcept {
        glUniform2fv(get_uniform_location(name), 1, &v.x);
    }
    void set(std::string_view name, glm::vec3 v) const noexcept {
        glUniform3fv(get_uniform_location(name), 1, &v.x);
    }
    void set(std::string_view name, glm::vec4 v) const noexcept {
        glUniform4fv(get_uniform_location(name), 1, &v.x);
    }
    void set(std::string_view name, const glm::mat2& matrix) const noexcept {
        glUniformMatrix2fv(get_uniform_location(name), 1, GL_FALSE, &matrix[0].x);
    }
    void set(std::string_view name, std::span<const float> values) const noexcept {
        glUniform1fv(get_uniform_location(name), static_cast<GLsizei>(values.size()),
                     values.data());
    }

private:
    // OpenGL ignores a write to location -1, so a uniform may be inactive.
    GLint get_uniform_location(std::string_view name) const noexcept {
        const auto entry = uniform_locations_.find(name);
        return entry == uniform_locations_.end() ? -1 : entry->second;
    }

    GlHandle program_;
    std::map<std::string, GLint, std::less<>> uniform_locations_;
};

}  // namespace gfx
