#include "ui/panel/widgets.hpp"

#include "ui/draw/tooltip.hpp"

namespace ui {

void draw_label(const Context& context, Rect& area, std::string_view text, std::string_view help) {
    const Rect label = area.cut_left(112 * context.scale);
    draw_text(context, {label.left, label.top, label.right - 4 * context.scale, label.bottom},
              {body_size * context.scale, context.colours.dim}, text);
    show_hover_tooltip(context, label, help);
}

bool draw_button(const Context& context, Rect area, const char* label, std::string_view help,
                 bool is_selected) {
    if (!area.has_min_size(1)) return false;
    ImGui::SetCursorScreenPos(area.get_min());
    const bool clicked = ImGui::InvisibleButton(label, {area.width(), area.height()});
    const Colours& colours = context.colours;
    const float opacity = ImGui::GetStyle().Alpha;
    fill_rect(context, area,
              with_opacity(is_selected              ? colours.accent
                           : ImGui::IsItemHovered() ? colours.line
                                                    : colours.raised,
                           opacity),
              ImGui::GetStyle().FrameRounding);
    draw_text(context, area.inset(2 * context.scale, 0),
              {body_size * context.scale,
               with_opacity(is_selected ? colours.on_accent : colours.text, opacity),
               is_selected ? Face::bold : Face::regular, Align::centre},
              label);
    show_hover_tooltip(context, help);
    return clicked;
}

void draw_command_button(const Context& context, Rect area, const char* label,
                         std::string_view help, session::Command command, bool is_selected) {
    if (draw_button(context, area, label, help, is_selected)) context.output.request = {command};
}

TextStyle make_small_style(const Context& context, ImU32 colour) {
    return {small_size * context.scale, colour};
}

void draw_annotation(const Context& context, Rect area, std::string_view text, ImU32 colour,
                     std::string_view help) {
    draw_text(context, area, {small_size * context.scale, colour, Face::regular, Align::right},
              text);
    show_hover_tooltip(context, area, help);
}

}  // namespace ui
