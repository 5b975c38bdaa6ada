#include "gfx/window.hpp"

#include <pacefire_glad.h>

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <stdexcept>
#include <utility>

#include <glm/common.hpp>

#include "gfx/validation.hpp"

namespace gfx {
namespace {

constexpr std::size_t max_queued_key_count = 64;

struct NamedKey {
    int code;
    std::string_view name;
};

constexpr auto named_keys = std::to_array<NamedKey>({
    {GLFW_KEY_ESCAPE, "Esc"},
    {GLFW_KEY_TAB, "Tab"},
    {GLFW_KEY_SPACE, "Space"},
    {GLFW_KEY_LEFT, "Left"},
    {GLFW_KEY_RIGHT, "Right"},
    {GLFW_KEY_UP, "Up"},
    {GLFW_KEY_DOWN, "Down"},
    {GLFW_KEY_PAGE_UP, "PageUp"},
    {GLFW_KEY_F1, "F1"},
    {GLFW_KEY_PAGE_DOWN, "PageDown"},
    {GLFW_KEY_F3, "F3"},
    {GLFW_KEY_F5, "F5"},
    {GLFW_KEY_F9, "F9"},
    {GLFW_KEY_F11, "F11"},
    {GLFW_KEY_F12, "F12"},
});

constexpr std::string_view character_keys = "abcdefghijklmnopqrstuvwxyz0123456789+-=?.[]";

constexpr std::string_view repeating_keys = ".[]";

[[noreturn]] void throw_glfw_error(const std::string& message) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    throw std::runtime_error{message + " (" +
                             (reason != nullptr ? reason : "GLFW reported no error") + ")"};
}

GLFWwindow* create_window(glm::ivec2 size, bool scaled) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    // Affects only Windows and X11, where window sizes are in pixels.
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, scaled ? GLFW_TRUE : GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(size.x, size.y, "pacefire", nullptr, nullptr);
    if (window == nullptr) throw_glfw_error("cannot create an OpenGL 3.3 core context");
    return window;
}

glm::ivec4 get_window_rect(GLFWwindow* window) {
    glm::ivec4 rect{};
    glfwGetWindowPos(window, &rect.x, &rect.y);
    glfwGetWindowSize(window, &rect.z, &rect.w);
    return rect;
}

void fit_to_work_area(GLFWwindow* window) {
    GLFWmonitor* const monitor = glfwGetPrimaryMonitor();
    glm::ivec4 work_area{};
    if (monitor != nullptr)
        glfwGetMonitorWorkarea(monitor, &work_area.x, &work_area.y, &work_area.z, &work_area.w);
    glm::ivec4 frame{};
    glfwGetWindowFrameSize(window, &frame.x, &frame.y, &frame.z, &frame.w);
    const glm::ivec4 rect = get_window_rect(window);
    const glm::ivec2 available_size{work_area.z - frame.x - frame.z,
                                    work_area.w - frame.y - frame.w};
    if (available_size.x <= 0 || available_size.y <= 0 ||
        (rect.z <= available_size.x && rect.w <= available_size.y))
        return;
    glfwSetWindowSize(window, std::min(rect.z, available_size.x),
                      std::min(rect.w, available_size.y));
    glfwSetWindowPos(window, work_area.x + frame.x, work_area.y + frame.y);
}

Window& get_owner(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

}  // namespace

Window::GlfwLibrary::GlfwLibrary() {
    if (glfwInit() == GLFW_FALSE)
        throw_glfw_error("no display to open a window on; `compare` and `stats` need none");
}

Window::GlfwLibrary::~GlfwLibrary() { glfwTerminate(); }

Window::Window(glm::ivec2 size, bool visible, bool scaled)
    : window_{create_window(size, scaled), glfwDestroyWindow} {
    glfwMakeContextCurrent(get_handle());
    if (pacefire_load_gl(glfwGetProcAddress) == 0)
        throw_glfw_error("cannot load the OpenGL 3.3 functions");
    renderer_name_ = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    keys_.reserve(max_queued_key_count);
    install_callbacks();
    if (scaled) fit_to_work_area(get_handle());
    if (visible) glfwShowWindow(get_handle());
}

// Keys are read through callbacks, because older ImGui versions miss a press and release that both
// occur between two frames.
void Window::install_callbacks() noexcept {
    glfwSetWindowUserPointer(get_handle(), this);
    glfwSetKeyCallback(
        get_handle(), [](GLFWwindow* window, int code, int, int action, int modifiers) {
            get_owner(window).key_repeating_ = action == GLFW_REPEAT;
            const auto key = std::ranges::find(named_keys, code, &NamedKey::code);
            const bool is_desktop_shortcut = (modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0;
            if (action == GLFW_PRESS && !is_desktop_shortcut && key != named_keys.end()) {
                get_owner(window).push_key(key->name);
            }
        });
    glfwSetCharCallback(get_handle(), [](GLFWwindow* window, unsigned character) {
        // Ignore auto-repeat except for repeating_keys: cycling the theme or lanes would flash.
        if (character > 127 || (get_owner(window).key_repeating_ &&
                                !repeating_keys.contains(static_cast<char>(character))))
            return;
        const auto index =
            character_keys.find(static_cast<char>(std::tolower(static_cast<int>(character))));
        if (index != std::string_view::npos)
            get_owner(window).push_key(character_keys.substr(index, 1));
    });
    glfwSetMouseButtonCallback(get_handle(), [](GLFWwindow* window, int, int, int) {
        get_owner(window).has_input_ = true;
    });
    glfwSetDropCallback(get_handle(), [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) get_owner(window).dropped_file_ = paths[0];
    });
}

void Window::push_key(std::string_view name) noexcept {
    if (keys_.size() < max_queued_key_count) keys_.push_back(name);
    has_input_ = true;
}

std::optional<std::string_view> Window::pop_key() noexcept {
    has_input_ = !keys_.empty();
    if (keys_.empty()) return {};
    const std::string_view key = keys_.front();
    keys_.erase(keys_.begin());
    return key;
}

std::optional<std::string> Window::pop_dropped_file() noexcept {
    return std::exchange(dropped_file_, {});
}

void Window::poll_events() noexcept { glfwPollEvents(); }
void Window::wait_for_events(double timeout_s) noexcept {
    timeout_s > 0 ? glfwWaitEventsTimeout(timeout_s) : glfwPollEvents();
}
bool Window::is_close_requested() const noexcept {
    return glfwWindowShouldClose(get_handle()) != 0;
}

void Window::clear(glm::vec3 colour) noexcept {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(colour.x, colour.y, colour.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void Window::finish() noexcept { glFinish(); }

Image Window::read_framebuffer() const {
    Image image{glm::max(get_framebuffer_size(), 1), {}};
    const std::ptrdiff_t row_bytes = 3 * std::ptrdiff_t{image.size.x};
    image.rgb.resize(row_bytes * image.size.y);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, image.size.x, image.size.y, GL_RGB, GL_UNSIGNED_BYTE, image.rgb.data());
    assert_gl_state("the framebuffer readback");
    for (int row = 0; row < image.size.y / 2; ++row) {
        const auto top = image.rgb.begin() + row * row_bytes;
        std::swap_ranges(top, top + row_bytes, image.rgb.end() - (row + 1) * row_bytes);
    }
    return image;
}

bool Window::supports_adaptive_vsync() const noexcept {
    return glfwExtensionSupported("GLX_EXT_swap_control_tear") != 0 ||
           glfwExtensionSupported("WGL_EXT_swap_control_tear") != 0;
}

void Window::enter_fullscreen(int monitor, GLFWmonitor* current_monitor) noexcept {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    GLFWmonitor* target =
        monitor >= 1 && monitor <= count ? monitors[monitor - 1] : current_monitor;
    const GLFWvidmode* mode = target != nullptr ? glfwGetVideoMode(target) : nullptr;
    if (mode == nullptr) return;
    if (glfwGetWindowMonitor(get_handle()) == nullptr)
        windowed_rect_ = get_window_rect(get_handle());
    // With several monitors, stay fullscreen when focus moves to another, as with a projector. With
    // one, the window must iconify or it would cover the Alt-Tab target.
    glfwSetWindowAttrib(get_handle(), GLFW_AUTO_ICONIFY, count > 1 ? GLFW_FALSE : GLFW_TRUE);
    glfwSetWindowMonitor(get_handle(), target, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void Window::leave_fullscreen() noexcept {
    if (glfwGetWindowMonitor(get_handle()) == nullptr) return;
    const glm::ivec4 rect = windowed_rect_;
    glfwSetWindowMonitor(get_handle(), nullptr, rect.x, rect.y, rect.z, rect.w, GLFW_DONT_CARE);
}

void Window::resize(glm::ivec2 size) noexcept {
    windowed_rect_ = {windowed_rect_.x, windowed_rect_.y, size};
    if (glfwGetWindowMonitor(get_handle()) == nullptr)
        glfwSetWindowSize(get_handle(), size.x, size.y);
}

void Window::set_clipboard(const std::string& text) noexcept {
    glfwSetClipboardString(window_.get(), text.c_str());
}

glm::ivec2 Window::get_size() const noexcept {
    glm::ivec2 size{};
    glfwGetWindowSize(get_handle(), &size.x, &size.y);
    return size;
}

glm::ivec2 Window::get_framebuffer_size() const noexcept {
    glm::ivec2 size{};
    glfwGetFramebufferSize(get_handle(), &size.x, &size.y);
    return size;
}

float Window::get_content_scale() const noexcept {
    float scale = 1;
    glfwGetWindowContentScale(get_handle(), &scale, nullptr);
    return scale > 0 ? scale : 1;
}

bool Window::is_minimised() const noexcept {
    const glm::ivec2 pixels = get_framebuffer_size();
    return pixels.x == 0 || pixels.y == 0 || glfwGetWindowAttrib(get_handle(), GLFW_ICONIFIED) != 0;
}

bool Window::is_software_renderer() const noexcept {
    constexpr std::array names{"llvmpipe", "softpipe", "Software", "Basic Render"};
    return std::ranges::any_of(names,
                               [&](const char* name) { return renderer_name_.contains(name); });
}

}  // namespace gfx
