#include "ui/draw/theme.hpp"

namespace ui {
namespace {

constexpr ImU32 from_rgb(unsigned hex) {
    return IM_COL32(hex >> 16, hex >> 8 & 0xff, hex & 0xff, 0xff);
}

// clang-format off
constexpr Colours dark{
    from_rgb(0x111218), from_rgb(0x1b1d26), from_rgb(0x2a2d3a), from_rgb(0x343848),
    from_rgb(0xecedf2), from_rgb(0x9da3b6), from_rgb(0xffa340), from_rgb(0x1a1206),
    from_rgb(0x3fd6a4), from_rgb(0xff7a66),
    {from_rgb(0x56b4e9), from_rgb(0xf0a81c), from_rgb(0x2fcf9f), from_rgb(0xe08cbc)},
    {from_rgb(0xc3c7d4), from_rgb(0x7259d9), from_rgb(0xe5383b), from_rgb(0xd7e05a)}, from_rgb(0x6f9bff)};

constexpr Colours contrast_dark{
    from_rgb(0x000000), from_rgb(0x16171c), from_rgb(0x32353f), from_rgb(0x565b6b),
    from_rgb(0xffffff), from_rgb(0xd4d8e4), from_rgb(0xffbe4d), from_rgb(0x000000),
    from_rgb(0x4df0b8), from_rgb(0xff9480),
    {from_rgb(0x6ccaff), from_rgb(0xffbe33), from_rgb(0x3cebb4), from_rgb(0xffa3d6)},
    {from_rgb(0xe8eaf0), from_rgb(0x8468f0), from_rgb(0xff4040), from_rgb(0xe9f25e)}, from_rgb(0x86acff)};

constexpr Colours contrast_light{
    from_rgb(0xffffff), from_rgb(0xeff0f4), from_rgb(0xd8dbe4), from_rgb(0xaeb3c2),
    from_rgb(0x000000), from_rgb(0x33384a), from_rgb(0xa84300), from_rgb(0xffffff),
    from_rgb(0x00704f), from_rgb(0xb81d00),
    {from_rgb(0x0062a0), from_rgb(0xb34e00), from_rgb(0x007556), from_rgb(0x9c3a78)},
    {from_rgb(0x3d4252), from_rgb(0xa48ff5), from_rgb(0xe8112d), from_rgb(0x9aa300)}, from_rgb(0x2447b8)};
// clang-format on

}  // namespace

const Colours& get_colours(const settings::WindowSettings& window) noexcept {
    if (window.theme == settings::Theme::contrast_light) return contrast_light;
    return window.theme == settings::Theme::contrast_dark || window.presenter ? contrast_dark
                                                                              : dark;
}

ImU32 with_opacity(ImU32 colour, float opacity) noexcept {
    return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(opacity * 255) << IM_COL32_A_SHIFT;
}

void apply_style(const Colours& colours, float scale) {
    ImGuiStyle style;
    style.WindowPadding = {12, 10};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 6};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.ScrollbarRounding = 4;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 9;
    style.WindowBorderSize = 0;
    style.ScaleAllSizes(scale);
    style.WindowMinSize = {1, 1};

    const auto set_colour = [&](ImU32 colour, std::initializer_list<ImGuiCol> slots) {
        for (const ImGuiCol slot : slots)
            style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    set_colour(colours.text, {ImGuiCol_Text});
    set_colour(colours.dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    set_colour(colours.background, {ImGuiCol_WindowBg});
    set_colour(colours.surface, {ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_PopupBg});
    set_colour(colours.raised, {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
                                ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive});
    set_colour(colours.line,
               {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_Border, ImGuiCol_Separator,
                ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
    set_colour(colours.accent,
               {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark});
    set_colour(with_opacity(colours.accent, 0.4F), {ImGuiCol_TextSelectedBg});
    set_colour(0, {ImGuiCol_ScrollbarBg});
    ImGui::GetStyle() = style;
}

}  // namespace ui
