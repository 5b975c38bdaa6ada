/* The presenter's adapter for GLFW 3.3 and later, for C. It is part of pacefire::display.
 * In C++, display::Presenter takes a GLFWwindow* itself. */
#ifndef DISPLAY_GLFW_H
#define DISPLAY_GLFW_H

#include "display/window.h"

#ifdef __cplusplus
extern "C" {
#endif

struct GLFWwindow;

pacing_window pacing_make_glfw_window(struct GLFWwindow* window);

#ifdef __cplusplus
}
#endif

#endif
