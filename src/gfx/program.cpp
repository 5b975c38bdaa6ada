#include "gfx/program.hpp"

#include <format>
#include <stdexcept>
#include <string>

namespace gfx {
namespace {

// Shaders and programs have separate entry points with the same signatures.
std::string read_info_log(const GlHandle& object, PFNGLGETSHADERIVPROC get_parameter,
                          PFNGLGETSHADERINFOLOGPROC get_log) {
    GLint capacity = 0;
    get_parameter(object.get_name(), GL_INFO_LOG_LENGTH, &capacity);
    std::string log(capacity, '\0');
    GLsizei length = 0;
    get_log(object.get_name(), capacity, &length, log.data());
    log.resize(length);
    while (log.ends_with('\n')) log.pop_back();
    return log;
}

GlHandle compile_shader(GLenum stage, const ShaderSource& source) {
    GlHandle shader{glCreateShader(stage), [](GLuint name) { glDeleteShader(name); }};
    const char* text = source.text.data();
    const auto length = static_cast<GLint>(source.text.size());
    glShaderSource(shader.get_name(), 1, &text, &length);
    glCompileShader(shader.get_name());
    GLint is_compiled = GL_FALSE;
    glGetShaderiv(shader.get_name(), GL_COMPILE_STATUS, &is_compiled);
    if (is_compiled == GL_FALSE)
        throw std::runtime_error{
            std::format("cannot compile shader {}:\n{}", source.name,
                        read_info_log(shader, glGetShaderiv, glGetShaderInfoLog))};
    return shader;
}

auto read_uniform_locations(const GlHandle& program) {
    GLint uniform_count = 0;
    GLint capacity = 0;
    glGetProgramiv(program.get_name(), GL_ACTIVE_UNIFORMS, &uniform_count);
    glGetProgramiv(program.get_name(), GL_ACTIVE_UNIFORM_MAX_LENGTH, &capacity);
    std::map<std::string, GLint, std::less<>> locations;
    for (GLint index = 0; index < uniform_count; ++index) {
        std::string name(capacity, '\0');
        GLsizei length = 0;
        glGetActiveUniformName(program.get_name(), index, capacity, &length, name.data());
        name.resize(length);
        if (name.ends_with("[0]")) name.resize(name.rfind('['));
        locations.emplace(name, glGetUniformLocation(program.get_name(), name.c_str()));
    }
    return locations;
}

}  // namespace

Program::Program(const ShaderSource& vertex, const ShaderSource& fragment)
    : program_{glCreateProgram(), [](GLuint name) { glDeleteProgram(name); }} {
    glAttachShader(program_.get_name(), compile_shader(GL_VERTEX_SHADER, vertex).get_name());
    glAttachShader(program_.get_name(), compile_shader(GL_FRAGMENT_SHADER, fragment).get_name());
    glLinkProgram(program_.get_name());
    GLint is_linked = GL_FALSE;
    glGetProgramiv(program_.get_name(), GL_LINK_STATUS, &is_linked);
    if (is_linked == GL_FALSE)
        throw std::runtime_error{
            std::format("cannot link shaders {} and {}:\n{}", vertex.name, fragment.name,
                        read_info_log(program_, glGetProgramiv, glGetProgramInfoLog))};
    uniform_locations_ = read_uniform_locations(program_);
}

}  // namespace gfx
