#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

struct GLFWmonitor;
struct GLFWwindow;

namespace gfx {

// Rows of RGB bytes, top row first.
struct Image {
    glm::ivec2 size{};
    std::vector<std::uint8_t> rgb;
};

// The program's only window. Its OpenGL 3.3 core context is current for the object's lifetime.
class Window {
public:
    // Throws std::runtime_error if there is no display or no OpenGL 3.3.
    // If `scaled`, the size grows with the desktop's scale, within its work area.
    explicit Window(glm::ivec2 size, bool visible = true, bool scaled = false);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    void poll_events() noexcept;
    void wait_for_events(double timeout_s) noexcept;
    // Returns the oldest queued key: a lower-case character, or a name such as "Esc" or "PageDown".
    std::optional<std::string_view> pop_key() noexcept;
    std::optional<std::string> pop_dropped_file() noexcept;
    // Whether a key or mouse button event has arrived since pop_key() last found the queue empty.
    bool has_input() const noexcept { return has_input_; }
    bool is_close_requested() const noexcept;

    void clear(glm::vec3 colour) noexcept;
    // Blocks until all submitted GL commands have completed.
    void finish() noexcept;
    Image read_framebuffer() const;

    bool supports_adaptive_vsync() const noexcept;
    // `monitor` is 1-based. If it is 0 or out of range, `current_monitor` is used.
    void enter_fullscreen(int monitor, GLFWmonitor* current_monitor) noexcept;
    void leave_fullscreen() noexcept;
    void resize(glm::ivec2 size) noexcept;
    void set_clipboard(const std::string& text) noexcept;

    glm::ivec2 get_size() const noexcept;
    glm::ivec2 get_framebuffer_size() const noexcept;
    float get_content_scale() const noexcept;
    bool is_minimised() const noexcept;
    std::string_view get_renderer_name() const noexcept { return renderer_name_; }
    bool is_software_renderer() const noexcept;
    GLFWwindow* get_handle() const noexcept { return window_.get(); }

private:
    struct GlfwLibrary {
        GlfwLibrary();
        GlfwLibrary(const GlfwLibrary&) = delete;
        GlfwLibrary& operator=(const GlfwLibrary&) = delete;
        ~GlfwLibrary();
    };

    void install_callbacks() noexcept;
    void push_key(std::string_view name) noexcept;

    GlfwLibrary library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    std::string_view renderer_name_;
    glm::ivec4 windowed_rect_{};
    std::vector<std::string_view> keys_;
    std::optional<std::string> dropped_file_;
    bool has_input_ = false;
    bool key_repeating_ = false;
};

}  // namespace gfx
