#pragma once

#include "base/files.hpp"
#include "gfx/window.hpp"

namespace app {

// Writes and commits the file. Throws base::InputError.
void write_png(base::OutputFile& file, const gfx::Image& image);

}  // namespace app
