#include "settings/load_file.hpp"

#include <filesystem>

#include "base/text.hpp"

namespace settings {

LoadFile::LoadFile(std::string path, int stream) {
    if (path.empty()) return;
    std::string name = base::sanitize_text(std::filesystem::path{path}.filename().string());
    names_ = std::make_shared<const Names>(Names{std::move(path), std::move(name)});
    stream_ = stream;
}

}  // namespace settings
