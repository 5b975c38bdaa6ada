#pragma once

#include <cstdint>

#ifdef _WIN32
#define PACEFIRE_GL_CALL __stdcall
#else
#define PACEFIRE_GL_CALL
#endif

namespace display {

// What the library needs to know about the current OpenGL context. It uses no GL loader or header.
struct GlContext {
    using Function = void (*)();

    Function (*get_proc_address)(const char* name) = nullptr;
    bool has_framebuffer_objects = false;  // OpenGL 3.0, OpenGL ES 3.0 or ARB_framebuffer_object.
    bool has_indexed_color_mask = false;   // OpenGL 3.0.
    bool has_timer_queries = false;        // OpenGL 3.3, or ARB_timer_query with ARB_sync.
    bool has_query_buffers = false;        // OpenGL 4.4 or ARB_query_buffer_object.
};

// The address of `name`, which converts to any function pointer type.
struct GlProcAddress {
    GlContext::Function (*get_proc_address)(const char* name);
    const char* name;

    template <typename Function>
    operator Function*() const noexcept {
        return reinterpret_cast<Function*>(get_proc_address(name));
    }
};

template <typename Result, typename... Arguments>
using GlFunction = Result(PACEFIRE_GL_CALL*)(Arguments...);

// The calls that wait for the driver. They leave the context's state unchanged.
class GlCalls {
public:
    explicit GlCalls(const GlContext& context) noexcept : context_{context} {}

    void flush() const noexcept { flush_(); }
    void finish() const noexcept { finish_(); }
    // Drivers such as Mesa's block for vsync at the first access to the back buffer, not in the
    // swap. Clearing one pixel, whose value is undefined after a swap, makes them block here.
    void touch_back_buffer() const noexcept;

private:
    using Boolean = unsigned char;

    GlProcAddress load(const char* name) const noexcept {
        return {context_.get_proc_address, name};
    }
    void set_color_mask(Boolean is_enabled) const noexcept;

    GlContext context_;
    GlFunction<void> flush_ = load("glFlush");
    GlFunction<void> finish_ = load("glFinish");
    GlFunction<void, unsigned> clear_ = load("glClear");
    GlFunction<void, unsigned> enable_ = load("glEnable");
    GlFunction<void, unsigned> disable_ = load("glDisable");
    GlFunction<Boolean, unsigned> is_enabled_ = load("glIsEnabled");
    GlFunction<void, unsigned, int*> get_integer_ = load("glGetIntegerv");
    GlFunction<void, int, int, int, int> scissor_ = load("glScissor");
    GlFunction<void, Boolean, Boolean, Boolean, Boolean> color_mask_ = load("glColorMask");
    GlFunction<void, unsigned, Boolean, Boolean, Boolean, Boolean> indexed_color_mask_ =
        load("glColorMaski");
    GlFunction<void, unsigned, unsigned> bind_framebuffer_ = load("glBindFramebuffer");
};

}  // namespace display
