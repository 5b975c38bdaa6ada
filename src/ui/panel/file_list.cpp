#include "ui/panel/file_list.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/system.hpp"
#include "ui/draw/layout.hpp"

namespace ui {
namespace {

namespace fs = std::filesystem;

// Bounds the time for which a large directory blocks the frame.
constexpr int max_entry_count = 20'000;

bool has_supported_extension(const fs::path& file, bool accepts_only_logs) {
    constexpr std::array extensions{".csv", ".json", ".toml", ".txt", ".tsv"};
    const std::string file_extension = file.extension().string();
    if (accepts_only_logs && base::equals_ignore_case(file_extension, ".toml")) return false;
    return std::ranges::any_of(extensions, [&](const char* extension) {
        return base::equals_ignore_case(file_extension, extension);
    });
}

std::string format_file_size(std::uintmax_t bytes) {
    const auto size = static_cast<double>(bytes);
    return size < 1e6 ? fmt::format("{:.0f} kB", std::ceil(size / 1e3))
                      : fmt::format("{:.1f} MB", size / 1e6);
}

}  // namespace

void FileList::read_directory(bool lists_only_logs) {
    is_cache_valid_ = true;
    entries_.clear();
    std::error_code error;
    if (directory_.empty()) directory_ = fs::current_path(error);

    int entry_count = 0;
    for (fs::directory_iterator iterator{directory_, error};
         !error && iterator != fs::directory_iterator{} && ++entry_count <= max_entry_count;
         iterator.increment(error)) {
        const std::string name = base::sanitize_text(iterator->path().filename().string());
        std::error_code ignored;
        if (name.starts_with('.')) continue;
        if (iterator->is_directory(ignored))
            entries_.push_back({iterator->path(), name, "directory", true});
        if (iterator->is_regular_file(ignored) &&
            has_supported_extension(iterator->path(), lists_only_logs))
            entries_.push_back(
                {iterator->path(), name, format_file_size(iterator->file_size(ignored))});
    }
    status_message_ =
        error ? "This directory cannot be read: " + error.message()
        : entry_count > max_entry_count
            ? "This directory has too many entries to list. Drop the file on the window."
        : std::ranges::all_of(entries_, &Entry::is_directory)
            ? lists_only_logs ? "There are no logs here."
                              : "There are no captures, presets or lessons here."
            : "";
    std::ranges::sort(entries_, [](const Entry& left, const Entry& right) {
        if (left.is_directory != right.is_directory) return right.is_directory;
        return std::ranges::lexicographical_compare(left.name, right.name, {}, base::normalize_char,
                                                    base::normalize_char);
    });

    if (directory_.has_relative_path()) {
        entries_.insert(entries_.begin(), {directory_.parent_path(), "..", "parent", true});
        return;
    }
    for (const fs::path& drive : base::list_drives()) {
        if (drive != directory_) entries_.push_back({drive, drive.string(), "drive", true});
    }
}

void FileList::draw_entry(const Context& context, Rect row, const Entry& entry) {
    set_next_item_area(row);
    if (ImGui::InvisibleButton("##entry",
                               {std::max(row.width(), 1.0F), std::max(row.height(), 1.0F)})) {
        if (entry.is_directory) {
            directory_ = entry.path;
            invalidate();
        } else {
            context.output.request = {session::Command::open_file, entry.path.string()};
        }
    }
    if (ImGui::IsItemHovered()) fill_rect(context, row, context.colours.raised, 4 * context.scale);
    row = row.inset(8 * context.scale, 0);
    draw_text(context, row.cut_right(90 * context.get_layout_scale()),
              {context.get_label_size(), context.colours.dim, Face::regular, Align::right},
              entry.detail);
    draw_text(context, row,
              {context.get_title_size(),
               entry.is_directory ? context.colours.accent : context.colours.text},
              entry.name);
}

void FileList::draw(const Context& context, Rect area) {
    const bool needs_refresh = !is_cache_valid_;
    if (needs_refresh) read_directory(context.session.is_choosing_load_file());
    const TextStyle dim_style{context.get_label_size(), context.colours.dim};
    draw_text(context, area.cut_top(dim_style.size * 1.8F), dim_style,
              base::sanitize_text(directory_.string()));
    if (!status_message_.empty())
        draw_text(context, area.cut_bottom(dim_style.size * 1.8F), dim_style, status_message_);
    if (!area.has_min_size(8)) return;

    ImGui::SetCursorScreenPos(area.get_min());
    if (ImGui::BeginChild("files", {area.width(), area.height()})) {
        if (needs_refresh) ImGui::SetScrollY(0);
        const float height = std::round(context.get_title_size() * 1.6F);
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(entries_.size()), height + ImGui::GetStyle().ItemSpacing.y);
        while (clipper.Step()) {
            for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
                ImGui::PushID(index);
                draw_entry(context, reserve_row(height), entries_[index]);
                ImGui::PopID();
            }
        }
    }
    ImGui::EndChild();
}

}  // namespace ui
