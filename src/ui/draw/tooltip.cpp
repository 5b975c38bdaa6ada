#include "ui/draw/tooltip.hpp"

namespace ui {

bool is_hovered(Rect area) {
    return ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(area.get_min(), area.get_max());
}

void show_tooltip(const Context& context, std::string_view text) {
    if (!context.is_mouse_active) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(340 * context.scale);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void show_hover_tooltip(const Context& context, std::string_view text) {
    if (context.is_hover_delay_elapsed && !ImGui::IsAnyItemActive() &&
        ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) {
        show_tooltip(context, text);
    }
}

void show_hover_tooltip(const Context& context, Rect area, std::string_view text) {
    if (context.is_hover_delay_elapsed && is_hovered(area)) show_tooltip(context, text);
}

}  // namespace ui
