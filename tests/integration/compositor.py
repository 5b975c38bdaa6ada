"""Owns the selection that announces an X11 compositor, until it is terminated. It draws nothing."""

import ctypes
import signal

xlib = ctypes.CDLL("libX11.so.6")
xlib.XOpenDisplay.restype = ctypes.c_void_p
display = ctypes.c_void_p(xlib.XOpenDisplay(None))
selection = ctypes.c_ulong(xlib.XInternAtom(display, b"_NET_WM_CM_S0", False))
root_window = ctypes.c_ulong(xlib.XDefaultRootWindow(display))
xlib.XSetSelectionOwner(display, selection, root_window, ctypes.c_ulong(0))
xlib.XSync(display, False)
print("ready", flush=True)
signal.pause()
