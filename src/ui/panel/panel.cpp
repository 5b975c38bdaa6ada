#include "ui/panel/panel.hpp"

#include <algorithm>

#include "ui/draw/layout.hpp"
#include "ui/panel/frame_status.hpp"
#include "ui/panel/pacing_controls.hpp"
#include "ui/panel/setting_sections.hpp"
#include "ui/panel/setting_widgets.hpp"
#include "ui/panel/widgets.hpp"

namespace ui {
namespace {

using session::Command;

void draw_action_buttons(const Context& context, Rect area) {
    const float gap = 4 * context.scale;
    const Rect upper = area.get_row(0, 2, gap);
    const Rect lower = area.get_row(1, 2, gap);
    draw_command_button(context, upper.get_column(0, 3, gap), "Hitch",
                        "Stalls one frame for the hitch length (H).", Command::hitch);
    if (context.view.get_lanes() != nullptr) {
        draw_command_button(context, upper.get_column(1, 3, gap), "Slow motion",
                            "Replays the lanes' last two seconds slowly (S).", Command::slow_motion,
                            context.view.get_playback().is_slow_motion);
    } else {
        draw_command_button(context, upper.get_column(1, 3, gap), "Compare",
                            "Steps this window through every limiter and tabulates them (C).",
                            Command::compare, context.view.get_if<loop::Comparison>() != nullptr);
    }
    draw_command_button(context, upper.get_column(2, 3, gap), "Lanes",
                        "Shows pacing configurations side by side (L).", Command::lanes,
                        context.view.get_lanes() != nullptr);
    draw_command_button(context, lower.get_column(0, 4, gap), "Lessons",
                        "Lists the lessons and the blind test (0).", Command::lesson_menu,
                        context.view.is_lesson_active());
    draw_command_button(
        context, lower.get_column(1, 4, gap), "Open…",
        "Lists captures, presets and lessons to open (F3). You can also drop one on the window.",
        Command::file_list);
    draw_command_button(context, lower.get_column(2, 4, gap), "Reset",
                        "Restores the default settings (R).", Command::reset);
    draw_command_button(context, lower.get_column(3, 4, gap), "Keys", "Lists the hotkeys (?).",
                        Command::help);
}

}  // namespace

void draw_panel(const Context& context, Rect area, FileSectionState& file_state) {
    begin_window("panel", area,
                 ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PushClipRect(area.get_min(), area.get_max(), false);
    fill_rect(context, area.cut_right(1), context.colours.line);
    ImGui::PopClipRect();
    draw_frame_rate(context);
    draw_choice_buttons(context, reserve_row(ImGui::GetFrameHeight()),
                        settings::get_setting(settings::SettingId::lane_view), context.settings);
    if (context.view.get_lanes() == nullptr) {
        draw_target_controls(context);
        draw_limiter_controls(context);
    }
    draw_vsync_controls(context);
    draw_display_metrics(context);
    reserve_row(2 * context.scale);

    const float actions_height = 2 * ImGui::GetFrameHeight() + 4 * context.scale;
    const float sections_height =
        ImGui::GetContentRegionAvail().y - actions_height - 2 * ImGui::GetStyle().ItemSpacing.y;
    if (ImGui::BeginChild("sections", {0, std::max(sections_height, 1.0F)}))
        draw_sections(context, file_state);
    ImGui::EndChild();
    reserve_row(0);
    draw_action_buttons(context, reserve_row(actions_height));
    ImGui::End();
}

}  // namespace ui
