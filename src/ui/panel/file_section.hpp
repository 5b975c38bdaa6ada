// The panel's controls for recording and saving.
#pragma once

#include <array>
#include <optional>

#include "ui/draw/context.hpp"
#include "ui/panel/file_list.hpp"

namespace ui {

// The typed file names, and a write request that awaits overwrite confirmation.
struct FileSectionState {
    std::array<char, 1024> capture{"pacefire.csv"};
    std::array<char, 1024> preset{"pacefire.toml"};
    std::optional<session::Request> pending_overwrite;
    FileList list;
};

void draw_file_section(const Context& context, FileSectionState& file_state);

}  // namespace ui
