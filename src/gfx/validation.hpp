// OpenGL error and framebuffer checks for debug builds.
#pragma once

#include <source_location>
#include <string>
#include <string_view>

namespace gfx {

#ifdef NDEBUG
inline constexpr bool is_validation_enabled = false;
#else
inline constexpr bool is_validation_enabled = true;
#endif

// Clears the GL error flags. Returns a message that names `location`, `pass`, each error and the
// status of an incomplete draw framebuffer, or an empty string if the state is valid.
std::string diagnose_gl_state(std::string_view pass, std::source_location location);

// Prints the result of diagnose_gl_state() and aborts, unless it is empty.
void abort_on_gl_error(std::string_view pass, std::source_location location) noexcept;

// Call after each pass. With NDEBUG it makes no GL call, because glGetError() can synchronise with
// the driver's thread.
inline void assert_gl_state(std::string_view pass, std::source_location location =
                                                       std::source_location::current()) noexcept {
    if constexpr (is_validation_enabled) abort_on_gl_error(pass, location);
}

}  // namespace gfx
