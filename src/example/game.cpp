// A whole game: keep the ball up with the mouse. It needs GLFW, OpenGL and pacefire::display.
#define GL_SILENCE_DEPRECATION
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <string>

#include <display/presenter.hpp>
#include <pacing/frame_stats.hpp>
#include <pacing/timestep.hpp>

// Everything is measured in window sizes, from the bottom left.
struct Ball {
    double x = 0.2, y = 0.8, speed_x = 0.4, speed_y = 0;
    int bounce_count = 0;
};

static Ball step_ball(Ball ball, double paddle_x, double seconds) {
    const bool was_above = ball.y >= 0.1;
    ball.speed_y -= 1.5 * seconds;
    ball.x += ball.speed_x * seconds;
    ball.y += ball.speed_y * seconds;
    if (ball.x < 0 || ball.x > 1) ball.speed_x = std::copysign(ball.speed_x, 0.5 - ball.x);
    if (was_above && ball.y < 0.1 && std::abs(ball.x - paddle_x) < 0.12)
        return {ball.x, 0.1, 8 * (ball.x - paddle_x), 1.5, ball.bounce_count + 1};
    return ball;
}

// Clearing inside a scissor box draws a rectangle with no shader and no loader.
static void draw_box(GLFWwindow* window, double x, double y, double box_width, double box_height,
                     float red) {
    int width = 0, height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    const auto to_pixels = [](double fraction, int size) {
        return static_cast<int>(fraction * size);
    };
    glScissor(to_pixels(x - box_width / 2, width), to_pixels(y - box_height / 2, height),
              to_pixels(box_width, width), to_pixels(box_height, height));
    glClearColor(red, red * 0.6F, 0.12F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void run_game(GLFWwindow* window) {
    display::Presenter presenter{window, 1};
    pacing::Limiter limiter{60, {.refresh_divisor = 1}};
    pacing::Timestep timestep{{.stepping = pacing::Stepping::interpolated}};
    pacing::FrameStats stats;
    Ball ball, before;
    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        const pacing::Tick tick = limiter.begin_frame();

        glfwPollEvents();
        double mouse_x = 0;
        int width = 0;
        glfwGetCursorPos(window, &mouse_x, nullptr);
        glfwGetWindowSize(window, &width, nullptr);
        const double paddle_x = mouse_x / std::max(width, 1);

        const pacing::Steps steps = timestep.advance(tick.delta, limiter.get_status().target_fps);
        for (int step = 0; step < steps.count; ++step) {
            before = ball.y < -0.5 ? Ball{} : ball;
            ball = step_ball(before, paddle_x, pacing::to_seconds(steps.each));
        }

        // The ball is drawn between its last two states, and the paddle where the mouse is now.
        draw_box(window, 0.5, 0.5, 1, 1, 0.05F);
        draw_box(window, paddle_x, 0.07, 0.22, 0.02, 0.7F);
        draw_box(window, std::lerp(before.x, ball.x, steps.blend()),
                 std::lerp(before.y, ball.y, steps.blend()), 0.03, 0.04, 1);
        presenter.present(limiter);

        stats.add(tick);
        if (stats.elapsed() < std::chrono::seconds{1}) continue;
        const std::string title = std::to_string(ball.bounce_count) + " bounces, " +
                                  std::to_string(std::lround(*stats.fps())) + " fps, " +
                                  std::to_string(stats.late_frames()) + " late";
        glfwSetWindowTitle(window, title.c_str());
        stats.clear();
    }
}

int main() {
    GLFWwindow* window =
        glfwInit() ? glfwCreateWindow(800, 600, "game", nullptr, nullptr) : nullptr;
    if (window == nullptr) return 1;
    glfwMakeContextCurrent(window);
    glEnable(GL_SCISSOR_TEST);
    run_game(window);
    glfwTerminate();
}
