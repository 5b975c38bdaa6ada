#include "ui/draw/layout.hpp"

#include <algorithm>
#include <cmath>

namespace ui {

void begin_window(const char* name, Rect area, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(area.get_min());
    ImGui::SetNextWindowSize({std::max(area.width(), 1.0F), std::max(area.height(), 1.0F)});
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoScrollWithMouse);
}

Rect reserve_row(float height) {
    const ImVec2 position = ImGui::GetCursorScreenPos();
    const float width = std::max(ImGui::GetContentRegionAvail().x, 0.0F);
    ImGui::Dummy({width, std::round(height)});
    return {position.x, position.y, position.x + width, position.y + std::round(height)};
}

void set_next_item_area(Rect area) {
    ImGui::SetCursorScreenPos(area.get_min());
    ImGui::SetNextItemWidth(std::max(area.width(), 1.0F));
}

}  // namespace ui
