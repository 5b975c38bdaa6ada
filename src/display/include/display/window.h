/* What the presenter needs from a window library, in C99. display/sdl.h and display/glfw.h fill it
 * in for those libraries. For any other, start from a zeroed struct. */
#ifndef DISPLAY_WINDOW_H
#define DISPLAY_WINDOW_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef void (*pacing_gl_function)(void);

typedef struct pacing_window {
    void* user_data;

    /* Required. */
    void (*swap_buffers)(void* user_data);
    void (*set_swap_interval)(void* user_data, int interval);
    /* It must also find the functions of OpenGL 1.1, and those of GLX or WGL. */
    pacing_gl_function (*get_proc_address)(const char* name);

    /* Optional. The refresh rate of the window's monitor, rounded in either direction, or 0 if it
     * is unknown. `wayland_output` is the wl_output that displayed the last frame, or null. */
    int (*get_video_mode_hz)(void* user_data, void* wayland_output);
    /* Optional. A fullscreen window can bypass the compositor. The default is false. */
    bool (*is_fullscreen)(void* user_data);
    /* Optional. Whether the current context has an OpenGL or GLX extension. By default the
     * presenter reads the extension strings itself. */
    bool (*has_extension)(const char* name);

    /* Optional. Set those of the window system in use. Without them, display times are estimated
     * from where the driver blocks. */
    void* x11_display;        /* Display* */
    unsigned long x11_window; /* Window */
    void* wayland_display;    /* wl_display* */
    void* wayland_surface;    /* wl_surface* */
    void* win32_window;       /* HWND */
} pacing_window;

#ifdef __cplusplus
}
#endif

#endif
