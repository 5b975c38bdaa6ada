#include "gl_calls.hpp"

#include <array>

namespace display {
namespace {

constexpr unsigned gl_scissor_box = 0x0C10;
constexpr unsigned gl_scissor_test = 0x0C11;
constexpr unsigned gl_color_writemask = 0x0C23;
constexpr unsigned gl_color_buffer_bit = 0x4000;
constexpr unsigned gl_draw_framebuffer_binding = 0x8CA6;
constexpr unsigned gl_draw_framebuffer = 0x8CA9;

}  // namespace

void GlCalls::set_color_mask(Boolean is_enabled) const noexcept {
    if (context_.has_indexed_color_mask) {
        indexed_color_mask_(0, is_enabled, is_enabled, is_enabled, is_enabled);
    } else {
        color_mask_(is_enabled, is_enabled, is_enabled, is_enabled);
    }
}

void GlCalls::touch_back_buffer() const noexcept {
    std::array<int, 4> scissor_box{};
    std::array<int, 4> color_mask{};
    int framebuffer = 0;
    get_integer_(gl_scissor_box, scissor_box.data());
    get_integer_(gl_color_writemask, color_mask.data());
    if (context_.has_framebuffer_objects) get_integer_(gl_draw_framebuffer_binding, &framebuffer);
    const bool was_scissor_enabled = is_enabled_(gl_scissor_test) != 0;
    // A driver skips a clear that can write no channel.
    const bool was_color_masked = color_mask == std::array<int, 4>{};

    if (framebuffer != 0) bind_framebuffer_(gl_draw_framebuffer, 0);
    if (was_color_masked) set_color_mask(1);
    enable_(gl_scissor_test);
    scissor_(0, 0, 1, 1);
    clear_(gl_color_buffer_bit);
    scissor_(scissor_box[0], scissor_box[1], scissor_box[2], scissor_box[3]);
    if (!was_scissor_enabled) disable_(gl_scissor_test);
    if (was_color_masked) set_color_mask(0);
    if (framebuffer != 0) bind_framebuffer_(gl_draw_framebuffer, framebuffer);
}

}  // namespace display
