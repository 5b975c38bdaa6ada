// Runs the overlay and log recipes of docs/library.md in a window. It drags the overlay's slider to
// its minimum, and prints the cap before and after, and the overlay's vertex count.
//     run_recipes LOG
#define GL_SILENCE_DEPRECATION
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <cstdio>

#include "log_recipe.inc"
#include "overlay_recipe.inc"

namespace {

constexpr int frame_count = 40;
constexpr int window_size = 480;

// The overlay's window is at the origin, so the slider's left end is below its title bar.
void script_mouse(int frame) {
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = {frame < 10 ? 40.0F : 0.0F, 35};
    io.MouseDown[0] = frame >= 5 && frame < 15;
}

void run_loop(GLFWwindow* window, const char* log_path) {
    display::Presenter presenter{window};
    pacing::Limiter limiter{60};
    pacing::FrameStats stats;
    FrameLog log{log_path};
    const double initial_target_fps = limiter.target();
    for (int frame = 0; frame < frame_count; ++frame) {
        stats.add(limiter.begin_frame());
        glfwPollEvents();
        script_mouse(frame);
        ImGui_ImplOpenGL3_NewFrame();
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({0, 0});
        draw_overlay(limiter, stats);
        ImGui::Render();
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        presenter.present(limiter);
        while (const auto report = presenter.take_frame_report()) {
            stats.add_report(*report);
            log.write(*report);
        }
    }
    std::printf("%g %g %d\n", initial_target_fps, limiter.target(),
                ImGui::GetDrawData()->TotalVtxCount);
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2 || glfwInit() == GLFW_FALSE) return 1;
    GLFWwindow* const window =
        glfwCreateWindow(window_size, window_size / 2, "recipes", nullptr, nullptr);
    if (window == nullptr) return 1;
    glfwMakeContextCurrent(window);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().DisplaySize = {window_size, window_size / 2.0F};
    ImGui_ImplOpenGL3_Init();
    run_loop(window, argv[1]);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
} catch (const std::exception& error) {
    std::fprintf(stderr, "run_recipes: %s\n", error.what());
    return 1;
}
