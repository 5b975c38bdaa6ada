#include "app/imgui_backend.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <bitset>

namespace app {
namespace {

#if IMGUI_VERSION_NUM >= 19200
void upload_fonts() {}
#else
void upload_fonts() {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}
#endif

#if IMGUI_VERSION_NUM >= 18700

void defer_key_releases(GLFWwindow*) {}
void flush_key_releases(GLFWwindow*) {}

#else

// ImGui 1.86 has no input queue, and misses a press and release between two frames. Releases are
// deferred until the next frame is built. The state is global, because the window's user pointer
// belongs to gfx::Window.
std::bitset<GLFW_KEY_LAST + 1> released_keys;

void defer_key_releases(GLFWwindow* handle) {
    glfwSetKeyCallback(handle,
                       [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
                           if (key < 0) return;
                           released_keys[key] = action == GLFW_RELEASE;
                           if (action != GLFW_RELEASE)
                               ImGui_ImplGlfw_KeyCallback(window, key, scancode, action, modifiers);
                       });
}

void flush_key_releases(GLFWwindow* window) {
    for (int key = 0; released_keys.any(); ++key) {
        if (released_keys[key]) ImGui_ImplGlfw_KeyCallback(window, key, 0, GLFW_RELEASE, 0);
        released_keys[key] = false;
    }
}

#endif

}  // namespace

ImguiBackend::ImguiBackend(gfx::Window& window) : window_{window.get_handle()} {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().LogFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window_, true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    defer_key_releases(window_);
}

ImguiBackend::~ImguiBackend() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void ImguiBackend::begin_frame(bool fonts_changed) {
    // The back end uploads the fonts itself on the first frame.
    if (fonts_changed && ImGui::GetFrameCount() > 0) upload_fonts();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::GetIO().DeltaTime = std::max(ImGui::GetIO().DeltaTime, 1e-6F);
    ImGui::NewFrame();
}

void ImguiBackend::end_frame() {
    ImGui::Render();
    flush_key_releases(window_);
}

void ImguiBackend::draw() { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

}  // namespace app
