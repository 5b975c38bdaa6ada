// Positions ImGui windows and widgets by Rect.
#pragma once

#include "ui/draw/rect.hpp"

namespace ui {

// Begins a borderless window over `area`. End it with ImGui::End().
void begin_window(const char* name, Rect area,
                  ImGuiWindowFlags flags = ImGuiWindowFlags_NoBackground);

// Reserves a full-width row of `height` at the ImGui cursor.
Rect reserve_row(float height);

// Sets the position and width of the next ImGui widget.
void set_next_item_area(Rect area);

}  // namespace ui
