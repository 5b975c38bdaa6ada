// The stand-in behind the calls of SDL 2 or SDL 3, whichever the example is built with.
#if PACEFIRE_SDL_VERSION == 3
#include <SDL3/SDL.h>
#else
#include <SDL.h>
#endif

#include "standin_monitor.hpp"

using standin::find_real_function;

namespace {

using PollResult = decltype(SDL_PollEvent(nullptr));
using SwapResult = decltype(SDL_GL_SwapWindow(nullptr));
using SwapIntervalResult = decltype(SDL_GL_SetSwapInterval(0));
using SdlProcAddress = decltype(SDL_GL_GetProcAddress(nullptr));

}  // namespace

// SDL 2 returns 0 for success, and SDL 3 true.
SwapIntervalResult SDL_GL_SetSwapInterval(int interval) {
    standin::set_swap_interval(interval);
    return SDL_MAJOR_VERSION >= 3;
}

PollResult SDL_PollEvent(SDL_Event* event) {
    const PollResult result = find_real_function(SDL_PollEvent, "SDL_PollEvent")(event);
    standin::record_input();
    return result;
}

SwapResult SDL_GL_SwapWindow(SDL_Window* window) {
    standin::swap_buffers(
        [=] { find_real_function(SDL_GL_SwapWindow, "SDL_GL_SwapWindow")(window); });
    return static_cast<SwapResult>(true);
}

SdlProcAddress SDL_GL_GetProcAddress(const char* name) {
    const auto real_address = reinterpret_cast<standin::ProcAddress>(
        find_real_function(SDL_GL_GetProcAddress, "SDL_GL_GetProcAddress")(name));
    return reinterpret_cast<SdlProcAddress>(standin::intercept_function(name, real_address));
}

#if PACEFIRE_SDL_VERSION == 3
const SDL_DisplayMode* SDL_GetCurrentDisplayMode(SDL_DisplayID display) {
    static SDL_DisplayMode mode;
    mode = *find_real_function(SDL_GetCurrentDisplayMode, "SDL_GetCurrentDisplayMode")(display);
    mode.refresh_rate = static_cast<float>(standin::get_video_mode_hz());
    return &mode;
}
#else
int SDL_GetCurrentDisplayMode(int display_index, SDL_DisplayMode* mode) {
    const int result = find_real_function(SDL_GetCurrentDisplayMode, "SDL_GetCurrentDisplayMode")(
        display_index, mode);
    mode->refresh_rate = standin::get_video_mode_hz();
    return result;
}
#endif
