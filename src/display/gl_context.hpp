#pragma once

#include <string_view>

#include "display/window.h"
#include "gl_calls.hpp"

namespace display {

// Reads the version and the extensions of the current context. It sets no GL error.
GlContext query_gl_context(const pacing_window& window) noexcept;

// Whether the space-separated `extensions`, which may be null, include `name`.
bool contains_extension(const char* extensions, std::string_view name) noexcept;

}  // namespace display
