#pragma once

#include <dlfcn.h>
#include <pacefire_glad.h>

#include <array>
#include <stdexcept>
#include <string>

#include "display/gl_calls.hpp"

namespace bench {

// Creates an OpenGL 3.3 context without a surface. libEGL is loaded at run time, so that building
// the benchmarks does not need it.
inline display::GlContext make_egl_context() {
    constexpr int egl_none = 0x3038;
    constexpr int egl_context_major_version = 0x3098;
    constexpr int egl_context_minor_version = 0x30FB;
    constexpr unsigned egl_opengl_api = 0x30A2;
    constexpr unsigned egl_platform_device = 0x313F;

    void* const library = dlopen("libEGL.so.1", RTLD_NOW);
    if (library == nullptr) throw std::runtime_error{dlerror()};
    const display::GlContext gl{
        .get_proc_address = reinterpret_cast<decltype(display::GlContext::get_proc_address)>(
            dlsym(library, "eglGetProcAddress")),
        .has_timer_queries = true};
    const auto load = [&](const char* name) {
        return display::GlProcAddress{gl.get_proc_address, name};
    };
    unsigned (*query_devices)(int, void**, int*) = load("eglQueryDevicesEXT");
    void* (*get_display)(unsigned, void*, const int*) = load("eglGetPlatformDisplayEXT");
    unsigned (*initialize)(void*, int*, int*) = load("eglInitialize");
    unsigned (*bind_api)(unsigned) = load("eglBindAPI");
    void* (*create_context)(void*, void*, void*, const int*) = load("eglCreateContext");
    unsigned (*make_current)(void*, void*, void*, void*) = load("eglMakeCurrent");

    std::array<void*, 16> devices{};
    int device_count = 0;
    if (query_devices != nullptr)
        query_devices(static_cast<int>(devices.size()), devices.data(), &device_count);
    for (int index = 0; index < device_count; ++index) {
        void* const egl_display = get_display(egl_platform_device, devices[index], nullptr);
        if (initialize(egl_display, nullptr, nullptr) == 0 || bind_api(egl_opengl_api) == 0)
            continue;
        constexpr std::array attributes{egl_context_major_version, 3, egl_context_minor_version, 3,
                                        egl_none};
        void* const context = create_context(egl_display, nullptr, nullptr, attributes.data());
        if (context != nullptr && make_current(egl_display, nullptr, nullptr, context) != 0 &&
            pacefire_load_gl(gl.get_proc_address) != 0)
            return gl;
    }
    throw std::runtime_error{"none of " + std::to_string(device_count) +
                             " EGL devices gives an OpenGL 3.3 context"};
}

}  // namespace bench
