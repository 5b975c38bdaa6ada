#include "ui/panel/setting_sections.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "ui/draw/layout.hpp"
#include "ui/draw/tooltip.hpp"
#include "ui/panel/lane_editor.hpp"
#include "ui/panel/setting_widgets.hpp"
#include "ui/panel/widgets.hpp"

namespace ui {
namespace {

using session::Command;
using settings::Group;

void draw_note(const Context& context, std::string_view text, std::string_view help) {
    const Rect area = reserve_row(small_size * context.scale * 1.2F);
    draw_text(context, area, make_small_style(context, context.colours.dim), text);
    show_hover_tooltip(context, area, help);
}

void draw_inspection_controls(const Context& context) {
    const float gap = 4 * context.scale;
    draw_choice_buttons(context, reserve_row(ImGui::GetFrameHeight()),
                        settings::get_setting(settings::SettingId::render_stage), context.settings);
    const Rect row = reserve_row(ImGui::GetFrameHeight());
    draw_command_button(context, row.get_column(0, 2, gap), "Pause",
                        "Pauses the fire; the loop keeps running (Space).", Command::pause,
                        context.view.get_playback().is_paused);
    draw_command_button(context, row.get_column(1, 2, gap), "Step",
                        "Advances the paused fire by one frame (.).", Command::single_step);
}

// Draws a section's controls that are not settings.
void draw_section_extras(const Context& context, Group group) {
    if (group == Group::timestep) {
        const lanes::SceneClock& clock =
            context.view.get_streams().front().get_scene().get_simulation().get_clock();
        draw_note(context,
                  base::Text{"Simulated {:.2f} s of {:.2f} s wall time ({:+.0f} ms)",
                             pacing::to_seconds(clock.get_rendered_time()),
                             pacing::to_seconds(clock.get_wall_time()),
                             pacing::to_ms(clock.get_rendered_time() - clock.get_wall_time())},
                  "Simulation time against wall time since the start.");
    } else if (group == Group::graph) {
        draw_command_button(context, reserve_row(ImGui::GetFrameHeight()), "Reset metrics",
                            "Discards the statistics collected so far.", Command::reset_metrics);
    } else if (group == Group::window) {
        draw_note(context, format_render_scale(context.renderer_info.metrics),
                  "The fire's resolution as a percentage of its viewport's. Detail selects it.");
        draw_note(context, context.renderer_info.renderer, "The OpenGL renderer in use.");
    }
}

bool draw_section_header(const Context& context, const char* title,
                         bool is_open_by_default = false) {
    const bool open =
        ImGui::CollapsingHeader(title, is_open_by_default ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    show_hover_tooltip(context, "Expands or collapses this group of settings.");
    return open;
}

}  // namespace

void draw_sections(const Context& context, FileSectionState& file_state) {
    if (!context.settings.lanes.empty() && context.view.get_if<lessons::BlindTest>() == nullptr)
        draw_lane_editor(context);
    for (int index = 0; index <= static_cast<int>(Group::model); ++index) {
        const auto group = static_cast<Group>(index);
        if ((group <= Group::fault_injection || group == Group::model) &&
            context.view.get_lanes() != nullptr)
            continue;
        if (group == Group::lanes && context.view.get_lanes() == nullptr) continue;
        if (group == Group::blind_test && context.view.get_if<lessons::BlindTest>() == nullptr)
            continue;
        if (!draw_section_header(context, settings::get_group_title(group),
                                 group == Group::blind_test))
            continue;
        if (group == Group::rendering) draw_inspection_controls(context);
        if (group == Group::model)
            draw_display_kind_row(context, context.settings.pacing.model, "the real one");
        for (const settings::SettingDescriptor& descriptor : settings::get_setting_descriptors()) {
            // These have controls outside the sections.
            using Id = settings::SettingId;
            constexpr std::array excluded_ids{Id::fps,       Id::limiter,     Id::vsync,
                                              Id::graph,     Id::measure,     Id::panel,
                                              Id::lane_view, Id::render_stage};
            if (descriptor.id == Id::motion_speed &&
                context.settings.lane_view != settings::LaneView::motion)
                continue;
            if (descriptor.group == group && !std::ranges::contains(excluded_ids, descriptor.id))
                draw_setting_row(context, descriptor, context.settings);
        }
        draw_section_extras(context, group);
    }
    // Hidden in a blind test, where a preset or a command line would reveal the answer.
    if (!context.view.hides_lanes() && draw_section_header(context, "Record and save"))
        draw_file_section(context, file_state);
}

}  // namespace ui
