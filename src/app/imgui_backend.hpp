#pragma once

#include "gfx/window.hpp"

namespace app {

// Dear ImGui's context with its GLFW and OpenGL back ends.
class ImguiBackend {
public:
    explicit ImguiBackend(gfx::Window& window);
    ImguiBackend(const ImguiBackend&) = delete;
    ImguiBackend& operator=(const ImguiBackend&) = delete;
    ~ImguiBackend();

    void begin_frame(bool fonts_changed);
    void end_frame();
    void draw();

private:
    GLFWwindow* window_;
};

}  // namespace app
