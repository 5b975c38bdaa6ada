#include "gl_context.hpp"

#include <algorithm>
#include <cctype>

namespace display {
namespace {

constexpr unsigned gl_version = 0x1F02;
constexpr unsigned gl_extensions = 0x1F03;
constexpr unsigned gl_num_extensions = 0x821D;

// Returns 33 for "3.3.0 NVIDIA" and 32 for "OpenGL ES 3.2 Mesa", or 0 without a version number.
int parse_version(std::string_view text) noexcept {
    const auto is_digit = [&](std::size_t index) {
        return index < text.size() && std::isdigit(static_cast<unsigned char>(text[index])) != 0;
    };
    const std::size_t dot = text.find('.');
    if (dot == std::string_view::npos || !is_digit(dot - 1) || !is_digit(dot + 1)) return 0;
    return 10 * (text[dot - 1] - '0') + (text[dot + 1] - '0');
}

// A core profile has only the indexed list, and a context before 3.0 only the string.
bool has_gl_extension(const pacing_window& window, int version, const char* name) noexcept {
    if (window.has_extension != nullptr) return window.has_extension(name);
    const auto load = [&](const char* function) {
        return GlProcAddress{window.get_proc_address, function};
    };
    if (version < 30) {
        const GlFunction<const char*, unsigned> get_string = load("glGetString");
        return contains_extension(get_string(gl_extensions), name);
    }
    const GlFunction<void, unsigned, int*> get_integer = load("glGetIntegerv");
    const GlFunction<const char*, unsigned, unsigned> get_indexed_string = load("glGetStringi");
    int extension_count = 0;
    get_integer(gl_num_extensions, &extension_count);
    for (int index = 0; index < extension_count; ++index) {
        if (contains_extension(get_indexed_string(gl_extensions, index), name)) return true;
    }
    return false;
}

}  // namespace

bool contains_extension(const char* extensions, std::string_view name) noexcept {
    std::string_view remaining = extensions != nullptr ? extensions : "";
    while (!remaining.empty()) {
        const std::string_view extension = remaining.substr(0, remaining.find(' '));
        if (extension == name) return true;
        remaining.remove_prefix(std::min(extension.size() + 1, remaining.size()));
    }
    return false;
}

GlContext query_gl_context(const pacing_window& window) noexcept {
    const GlFunction<const char*, unsigned> get_string =
        GlProcAddress{window.get_proc_address, "glGetString"};
    const char* const version_string = get_string != nullptr ? get_string(gl_version) : nullptr;
    const std::string_view version_text = version_string != nullptr ? version_string : "";
    const int version = parse_version(version_text);
    const bool is_desktop = version > 0 && version_text.rfind("OpenGL ES", 0) != 0;
    const auto has_feature = [&](int core_version, const char* extension) {
        return is_desktop &&
               (version >= core_version || has_gl_extension(window, version, extension));
    };
    GlContext context{window.get_proc_address};
    context.has_framebuffer_objects = version >= 30 || has_feature(30, "GL_ARB_framebuffer_object");
    context.has_indexed_color_mask = is_desktop && version >= 30;
    context.has_timer_queries =
        has_feature(33, "GL_ARB_timer_query") && has_feature(32, "GL_ARB_sync");
    context.has_query_buffers = has_feature(44, "GL_ARB_query_buffer_object");
    return context;
}

}  // namespace display
