// X11Server on the libraries that the game has loaded, so that no X11 package is needed to build.
#include <dlfcn.h>

#include <cstdlib>
#include <string>

#include "gl_context.hpp"
#include "platform_x11.hpp"

namespace display {
namespace {

using Xid = unsigned long;
using ErrorHandler = int (*)(void* display, void* event);

struct Symbol {
    void* address;

    template <typename Function>
    operator Function*() const noexcept {
        return reinterpret_cast<Function*>(address);
    }
};

// The handle is never closed: Xlib keeps pointers into an extension's library until XCloseDisplay.
Symbol find_symbol(const char* library, const char* name, int flags = RTLD_NOLOAD) noexcept {
    void* const handle = dlopen(library, RTLD_LAZY | flags);
    return {handle != nullptr ? dlsym(handle, name) : nullptr};
}

Symbol find_xlib_symbol(const char* name) noexcept {
    const Symbol symbol = find_symbol("libX11.so.6", name);
    return symbol.address != nullptr ? symbol : Symbol{dlsym(RTLD_DEFAULT, name)};
}

class XlibServer final : public X11Server {
public:
    explicit XlibServer(const pacing_window& window) : window_{window} {
        int (*const get_default_screen)(void*) = find_xlib_symbol("XDefaultScreen");
        Xid (*const intern_atom)(void*, const char*, int) = find_xlib_symbol("XInternAtom");
        if (get_default_screen == nullptr || intern_atom == nullptr) return;
        screen_ = get_default_screen(display_);
        compositor_selection_ =
            intern_atom(display_, ("_NET_WM_CM_S" + std::to_string(screen_)).c_str(), 0);
    }

    bool has_sync_control() noexcept override {
        const char* const name = "GLX_OML_sync_control";
        if (window_.has_extension != nullptr) return window_.has_extension(name);
        // EGL's loader returns a stub for any name that starts with "gl", so it is not asked first.
        void* (*const get_current_context)() = find_symbol("libGL.so.1", "glXGetCurrentContext");
        void* (*const get_glvnd_context)() = find_symbol("libGLX.so.0", "glXGetCurrentContext");
        const auto get_context =
            get_glvnd_context != nullptr ? get_glvnd_context : get_current_context;
        if (get_context == nullptr || get_context() == nullptr) return false;
        const char* (*const query_extensions)(void*, int) =
            GlProcAddress{window_.get_proc_address, "glXQueryExtensionsString"};
        return query_extensions != nullptr &&
               contains_extension(query_extensions(display_, screen_), name);
    }

    bool is_xwayland() noexcept override { return std::getenv("WAYLAND_DISPLAY") != nullptr; }

    bool has_compositor() noexcept override {
        return compositor_selection_ != 0 &&
               get_selection_owner_(display_, compositor_selection_) != 0;
    }

    // Naming a window's pixmap fails unless the window is redirected. The round trips of
    // find_top_level_window() first deliver any earlier error to the game's own handler.
    std::optional<bool> is_window_redirected() noexcept override {
        if (name_window_pixmap_ == nullptr || window_.x11_window == 0) return {};
        const Xid top_level_window = find_top_level_window();
        static thread_local bool has_failed;
        has_failed = false;
        const ErrorHandler game_handler = set_error_handler_([](void*, void*) {
            has_failed = true;
            return 0;
        });
        const Xid pixmap = name_window_pixmap_(display_, top_level_window);
        if (pixmap != 0) free_pixmap_(display_, pixmap);
        sync_(display_, 0);
        set_error_handler_(game_handler);
        if (pixmap == 0) return {};  // The server has no Composite extension.
        return !has_failed;
    }

private:
    // A compositor redirects the root's children, which are the window manager's frames.
    Xid find_top_level_window() const noexcept {
        for (Xid window = window_.x11_window;;) {
            Xid root = 0;
            Xid parent = 0;
            Xid* children = nullptr;
            unsigned child_count = 0;
            query_tree_(display_, window, &root, &parent, &children, &child_count);
            if (children != nullptr) free_(children);
            if (parent == root || parent == 0) return window;
            window = parent;
        }
    }

    pacing_window window_;
    void* display_ = window_.x11_display;
    int screen_ = 0;
    Xid compositor_selection_ = 0;
    Xid (*get_selection_owner_)(void*, Xid) = find_xlib_symbol("XGetSelectionOwner");
    int (*query_tree_)(void*, Xid, Xid*, Xid*, Xid**, unsigned*) = find_xlib_symbol("XQueryTree");
    int (*free_)(void*) = find_xlib_symbol("XFree");
    int (*free_pixmap_)(void*, Xid) = find_xlib_symbol("XFreePixmap");
    int (*sync_)(void*, int) = find_xlib_symbol("XSync");
    ErrorHandler (*set_error_handler_)(ErrorHandler) = find_xlib_symbol("XSetErrorHandler");
    Xid (*name_window_pixmap_)(void*, Xid) = find_symbol("libXcomposite.so.1",
                                                         "XCompositeNameWindowPixmap", 0);
};

}  // namespace

std::unique_ptr<Platform> make_x11_platform(const pacing_window& window, pacing::Clock& clock) {
    return std::make_unique<X11Platform>(window, clock, std::make_unique<XlibServer>(window));
}

}  // namespace display
