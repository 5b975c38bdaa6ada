// The stand-in's driver, as standin_glfw.cpp and standin_sdl.cpp call it.
#pragma once

#include <dlfcn.h>

#include <functional>

namespace standin {

using ProcAddress = void (*)();

template <typename Function>
Function* find_real_function(Function*, const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

void set_swap_interval(int interval);
void record_input();
void swap_buffers(const std::function<void()>& swap_real_buffers);
int get_video_mode_hz();
bool has_sync_control();
// Returns the stand-in's function of that name, or else `real_address`.
ProcAddress intercept_function(const char* name, ProcAddress real_address);

}  // namespace standin
