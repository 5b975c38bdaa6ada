#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "ui/draw/context.hpp"

namespace ui {

// A file browser for captures, presets and lessons.
class FileList {
public:
    void draw(const Context& context, Rect area);
    // Makes the next draw() read the directory again.
    void invalidate() noexcept { is_cache_valid_ = false; }

private:
    struct Entry {
        std::filesystem::path path;
        std::string name;
        std::string detail;
        bool is_directory = false;
    };

    void read_directory(bool lists_only_logs);
    void draw_entry(const Context& context, Rect row, const Entry& entry);

    std::filesystem::path directory_;
    std::vector<Entry> entries_;
    std::string status_message_;
    bool is_cache_valid_ = false;
};

}  // namespace ui
