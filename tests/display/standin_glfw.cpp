// The stand-in behind GLFW's calls.
#include <GLFW/glfw3.h>

#include <string_view>

#include "standin_monitor.hpp"

using standin::find_real_function;

void glfwSwapInterval(int interval) { standin::set_swap_interval(interval); }

void glfwPollEvents() {
    find_real_function(glfwPollEvents, "glfwPollEvents")();
    standin::record_input();
}

void glfwSwapBuffers(GLFWwindow* window) {
    standin::swap_buffers([=] { find_real_function(glfwSwapBuffers, "glfwSwapBuffers")(window); });
}

const GLFWvidmode* glfwGetVideoMode(GLFWmonitor* monitor) {
    static GLFWvidmode mode;
    mode = *find_real_function(glfwGetVideoMode, "glfwGetVideoMode")(monitor);
    mode.refreshRate = standin::get_video_mode_hz();
    return &mode;
}

int glfwExtensionSupported(const char* name) {
    if (std::string_view{name} == "GLX_OML_sync_control")
        return standin::has_sync_control() ? GLFW_TRUE : GLFW_FALSE;
    return find_real_function(glfwExtensionSupported, "glfwExtensionSupported")(name);
}

GLFWglproc glfwGetProcAddress(const char* name) {
    return standin::intercept_function(
        name, find_real_function(glfwGetProcAddress, "glfwGetProcAddress")(name));
}
