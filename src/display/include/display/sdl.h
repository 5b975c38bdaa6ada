/* The presenter's adapter for SDL 2 and SDL 3, for C99 and C++. Include SDL.h first: the adapter is
 * compiled with the game, against the game's SDL. Link pacefire::presenter.
 *
 *     display::Presenter presenter{pacing_make_sdl_window(window)};
 */
#ifndef DISPLAY_SDL_H
#define DISPLAY_SDL_H

#ifndef SDL_MAJOR_VERSION
#error "Include SDL.h before display/sdl.h."
#endif

#include "display/window.h"

#ifdef __cplusplus
extern "C" {
#endif

#if SDL_MAJOR_VERSION >= 3

static inline bool pacing_sdl_try_swap_interval(int interval) {
    return SDL_GL_SetSwapInterval(interval);
}

static inline pacing_gl_function pacing_sdl_get_proc_address(const char* name) {
    return (pacing_gl_function)SDL_GL_GetProcAddress(name);
}

static inline int pacing_sdl_get_refresh_hz(SDL_Window* window) {
    const SDL_DisplayMode* mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window));
    return mode ? (int)mode->refresh_rate : 0;
}

static inline void pacing_sdl_get_native_handles(SDL_Window* window, pacing_window* result) {
    const SDL_PropertiesID properties = SDL_GetWindowProperties(window);
    result->x11_display =
        SDL_GetPointerProperty(properties, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, 0);
    result->x11_window =
        (unsigned long)SDL_GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
    result->wayland_display =
        SDL_GetPointerProperty(properties, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, 0);
    result->wayland_surface =
        SDL_GetPointerProperty(properties, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, 0);
    result->win32_window =
        SDL_GetPointerProperty(properties, SDL_PROP_WINDOW_WIN32_HWND_POINTER, 0);
}

#else

static inline bool pacing_sdl_try_swap_interval(int interval) {
    return SDL_GL_SetSwapInterval(interval) == 0;
}

/* ISO C has no cast from an object pointer to a function pointer. */
static inline pacing_gl_function pacing_sdl_get_proc_address(const char* name) {
    void* const address = SDL_GL_GetProcAddress(name);
    pacing_gl_function function;
    SDL_memcpy(&function, &address, sizeof function);
    return function;
}

static inline int pacing_sdl_get_refresh_hz(SDL_Window* window) {
    SDL_DisplayMode mode;
    const int display_index = SDL_GetWindowDisplayIndex(window);
    return SDL_GetCurrentDisplayMode(display_index, &mode) == 0 ? mode.refresh_rate : 0;
}

/* SDL_syswm.h includes Xlib.h or windows.h, whose macros (such as Status) would break the game's
 * code. SDL 2's ABI is frozen, so the few declarations that are needed are repeated here. */
struct SDL_SysWMinfo;
extern DECLSPEC SDL_bool SDLCALL SDL_GetWindowWMInfo(SDL_Window*, struct SDL_SysWMinfo*);

static inline void pacing_sdl_get_native_handles(SDL_Window* window, pacing_window* result) {
    enum { windows_subsystem = 1, x11_subsystem = 2, wayland_subsystem = 6 };
    struct {
        SDL_version version;
        int subsystem;
        void* handles[64 / sizeof(void*)];
    } info;
    SDL_zero(info);
    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(window, (struct SDL_SysWMinfo*)&info)) return;
    if (info.subsystem == windows_subsystem) {
        result->win32_window = info.handles[0];
    } else if (info.subsystem == x11_subsystem) {
        result->x11_display = info.handles[0];
        result->x11_window = (unsigned long)(uintptr_t)info.handles[1];
    } else if (info.subsystem == wayland_subsystem) {
        result->wayland_display = info.handles[0];
        result->wayland_surface = info.handles[1];
    }
}

#endif

static inline void pacing_sdl_swap_buffers(void* window) { SDL_GL_SwapWindow((SDL_Window*)window); }

/* SDL rejects adaptive vsync (a negative interval) where the driver lacks it. */
static inline void pacing_sdl_set_swap_interval(void* window, int interval) {
    (void)window;
    if (!pacing_sdl_try_swap_interval(interval) && interval < 0)
        pacing_sdl_try_swap_interval(-interval);
}

/* SDL tracks a Wayland window's output itself. */
static inline int pacing_sdl_get_video_mode_hz(void* window, void* wayland_output) {
    (void)wayland_output;
    return pacing_sdl_get_refresh_hz((SDL_Window*)window);
}

static inline bool pacing_sdl_is_fullscreen(void* window) {
    return (SDL_GetWindowFlags((SDL_Window*)window) & SDL_WINDOW_FULLSCREEN) != 0;
}

/* The only function here that a game calls. `window` must have been created with SDL_WINDOW_OPENGL.
 */
static inline pacing_window pacing_make_sdl_window(SDL_Window* window) {
    pacing_window result;
    SDL_zero(result);
    result.user_data = window;
    result.swap_buffers = pacing_sdl_swap_buffers;
    result.set_swap_interval = pacing_sdl_set_swap_interval;
    result.get_proc_address = pacing_sdl_get_proc_address;
    result.get_video_mode_hz = pacing_sdl_get_video_mode_hz;
    result.is_fullscreen = pacing_sdl_is_fullscreen;
    pacing_sdl_get_native_handles(window, &result);
    return result;
}

#ifdef __cplusplus
}
#endif

#endif
