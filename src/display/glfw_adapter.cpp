// The only part of the library that calls GLFW.
#include <GLFW/glfw3.h>

#include <algorithm>

#include "display/glfw.h"
#include "presenter_state.hpp"

#ifdef _WIN32
#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3native.h>
#elif !defined(__APPLE__)
#include <dlfcn.h>

// NOLINTBEGIN(readability-identifier-naming): GLFW's names.
extern "C" {
[[gnu::weak]] void* glfwGetX11Display();
[[gnu::weak]] unsigned long glfwGetX11Window(GLFWwindow* window);
[[gnu::weak]] void* glfwGetWaylandDisplay();
[[gnu::weak]] void* glfwGetWaylandWindow(GLFWwindow* window);
[[gnu::weak]] void* glfwGetWaylandMonitor(GLFWmonitor* monitor);
}
// NOLINTEND(readability-identifier-naming)
#endif

namespace display {
namespace {

GLFWwindow* to_glfw_window(void* user_data) noexcept { return static_cast<GLFWwindow*>(user_data); }

#if defined(_WIN32) || defined(__APPLE__)

void get_native_handles([[maybe_unused]] pacing_window& window) noexcept {
#ifdef _WIN32
    window.win32_window = glfwGetWin32Window(to_glfw_window(window.user_data));
#endif
}

bool is_wayland() noexcept { return false; }
void* get_wayland_output(GLFWmonitor*) noexcept { return nullptr; }

#else

// These functions exist only in a GLFW built for their window system. A static GLFW resolves the
// weak reference. A shared GLFW, which may be replaced by another build, is searched at run time.
template <typename Function>
Function* resolve_symbol(Function* linked_function, const char* name) noexcept {
    return linked_function != nullptr ? linked_function
                                      : reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
}

bool is_wayland() noexcept {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    // It is asked once, because a later GLFW reports an error for each call on X11.
    const auto get_display = resolve_symbol(glfwGetWaylandDisplay, "glfwGetWaylandDisplay");
    static const bool has_display = get_display != nullptr && get_display() != nullptr;
    return has_display;
#endif
}

void get_native_handles(pacing_window& window) noexcept {
    GLFWwindow* const handle = to_glfw_window(window.user_data);
    const auto get_x11_display = resolve_symbol(glfwGetX11Display, "glfwGetX11Display");
    if (is_wayland()) {
        window.wayland_display = resolve_symbol(glfwGetWaylandDisplay, "glfwGetWaylandDisplay")();
        window.wayland_surface =
            resolve_symbol(glfwGetWaylandWindow, "glfwGetWaylandWindow")(handle);
    } else if (get_x11_display != nullptr) {
        window.x11_display = get_x11_display();
        window.x11_window = resolve_symbol(glfwGetX11Window, "glfwGetX11Window")(handle);
    }
}

void* get_wayland_output(GLFWmonitor* monitor) noexcept {
    return resolve_symbol(glfwGetWaylandMonitor, "glfwGetWaylandMonitor")(monitor);
}

#endif

ScreenRect get_monitor_rect(GLFWmonitor* monitor) noexcept {
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    if (mode == nullptr) return {};
    ScreenRect rect{0, 0, mode->width, mode->height};
    glfwGetMonitorPos(monitor, &rect.x, &rect.y);
    return rect;
}

// A monitor can be disconnected at any time, so its handle is never cached.
GLFWmonitor* find_monitor(GLFWwindow* window, void* wayland_output) noexcept {
    int monitor_count = 0;
    GLFWmonitor** const monitors = glfwGetMonitors(&monitor_count);
    if (monitor_count < 2) return monitor_count == 0 ? nullptr : monitors[0];
    GLFWmonitor** const monitors_end = monitors + monitor_count;
    // A Wayland window has no global position.
    if (is_wayland()) {
        GLFWmonitor** const match = std::find_if(monitors, monitors_end, [&](GLFWmonitor* monitor) {
            return get_wayland_output(monitor) == wayland_output;
        });
        return match != monitors_end ? *match : glfwGetPrimaryMonitor();
    }
    if (GLFWmonitor* fullscreen_monitor = glfwGetWindowMonitor(window)) return fullscreen_monitor;
    ScreenRect window_rect;
    glfwGetWindowPos(window, &window_rect.x, &window_rect.y);
    glfwGetWindowSize(window, &window_rect.width, &window_rect.height);
    return *std::max_element(monitors, monitors_end, [&](GLFWmonitor* first, GLFWmonitor* second) {
        return get_overlap_area(get_monitor_rect(first), window_rect) <
               get_overlap_area(get_monitor_rect(second), window_rect);
    });
}

int get_video_mode_hz(void* window, void* wayland_output) noexcept {
    GLFWmonitor* const monitor = find_monitor(to_glfw_window(window), wayland_output);
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    return mode != nullptr ? mode->refreshRate : 0;
}

}  // namespace

Presenter::Presenter(GLFWwindow* window, int swap_interval)
    : Presenter{pacing_make_glfw_window(window), swap_interval} {}

GLFWmonitor* Presenter::monitor() const noexcept {
    const Platform& platform = state_->core.get_platform();
    const pacing_window& window = platform.get_window();
    if (window.get_video_mode_hz != get_video_mode_hz) return nullptr;  // Not a GLFW window.
    return find_monitor(to_glfw_window(window.user_data), platform.get_wayland_output());
}

}  // namespace display

pacing_window pacing_make_glfw_window(GLFWwindow* window) {
    using display::to_glfw_window;
    pacing_window result{};
    result.user_data = window;
    result.swap_buffers = [](void* handle) { glfwSwapBuffers(to_glfw_window(handle)); };
    result.set_swap_interval = [](void*, int interval) { glfwSwapInterval(interval); };
    result.get_proc_address = glfwGetProcAddress;
    result.get_video_mode_hz = display::get_video_mode_hz;
    result.is_fullscreen = [](void* handle) {
        return glfwGetWindowMonitor(to_glfw_window(handle)) != nullptr;
    };
    result.has_extension = [](const char* name) {
        return glfwExtensionSupported(name) == GLFW_TRUE;
    };
    display::get_native_handles(result);
    return result;
}
