#pragma once

#include <filesystem>
#include <string>

namespace base {

// Reads a TrueType or OpenType font or font collection. Throws InputError for any other file,
// because the rasteriser does not validate its input.
std::string read_font(const std::filesystem::path& file);

}  // namespace base
