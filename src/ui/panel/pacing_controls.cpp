#include "ui/panel/pacing_controls.hpp"

#include <array>
#include <cmath>
#include <string_view>

#include "measure/cap_advice.hpp"
#include "ui/draw/layout.hpp"
#include "ui/draw/tooltip.hpp"
#include "ui/panel/setting_widgets.hpp"
#include "ui/panel/widgets.hpp"

namespace ui {
namespace {

struct TargetPreset {
    const char* label;
    const char* value;
    float width;
};

constexpr auto target_presets = std::to_array<TargetPreset>({
    {"30", "30", 0.95F},
    {"59.94", "59.94", 1.65F},
    {"60", "60", 0.95F},
    {"120", "120", 1.2F},
    {"144", "144", 1.2F},
    {"240", "240", 1.2F},
    {"refresh", "refresh", 1.9F},
    {"/2", "refresh/2", 0.9F},
    {"/3", "refresh/3", 0.9F},
    {"vrr", "vrr", 1.0F},
    {"auto", "auto", 1.3F},
});

// Draws the label of a setting, and returns the rest of its row.
Rect draw_setting_heading(const Context& context, settings::SettingId id) {
    Rect area = reserve_row(body_size * context.scale);
    const settings::SettingDescriptor& descriptor = settings::get_setting(id);
    show_hover_tooltip(context, Rect{area}.cut_left(50 * context.scale), descriptor.help);
    draw_inline_text(context, area, {body_size * context.scale, context.colours.text, Face::bold},
                     descriptor.label);
    return area;
}

void draw_even_cap_hint(const Context& context) {
    Rect area = reserve_row(ImGui::GetFrameHeight());
    const double monitor_hz = context.session.get_system_info().get_refresh_hz();
    const measure::DisplayModel& model =
        context.view.get_window_stream().get_measurements().statistics.get_display();
    const auto fps = context.settings.pacing.is_sweeping()
                         ? context.session.get_frame_loop().get_current_target_fps()
                         : context.settings.pacing.get_nominal_target_fps(monitor_hz);
    if (!fps) return;
    if (context.settings.pacing.target.is_automatic) {
        draw_text(context, area, make_small_style(context, context.colours.dim),
                  context.settings.pacing.has_variable_refresh_cap()
                      ? "The highest steady cap that the load sustains"
                      : "The highest refresh divisor that the load sustains");
        return;
    }
    if (context.settings.pacing.target.variable_refresh && !model.is_variable()) {
        draw_text(context, area, make_small_style(context, context.colours.dim),
                  "For G-Sync and FreeSync: in range, and never faster");
        return;
    }

    const auto work_time = context.view.get_p99_work_time();
    const measure::CapAdvice advice =
        measure::advise_on_cap(context.settings.pacing.is_sweeping() ? std::round(*fps) : *fps,
                               model, work_time.value_or(pacing::Duration{}));
    constexpr std::string_view help =
        "Motion is even only if every frame stays on screen equally long: for the same number of "
        "refreshes, or inside a variable-refresh display's range. The button offers the nearest "
        "such cap that leaves time for 99% of the load's frames.";
    if (advice.better_fps && work_time && !context.settings.pacing.is_sweeping() &&
        draw_button(context, area.cut_right(78 * context.scale),
                    base::Text{"Use {:.4g}", *advice.better_fps}.c_str(), help))
        context.settings.pacing.target =
            advice.better_divisor > 0 ? settings::Target{.refresh_divisor = advice.better_divisor}
                                      : settings::Target{*advice.better_fps};
    draw_text(
        context, area,
        make_small_style(context, advice.is_even ? context.colours.dim : context.colours.warning),
        advice.text);
    show_hover_tooltip(context, area, help);
}

void draw_load_file_note(const Context& context, const settings::LoadFile& load_file) {
    const settings::FrameCost& excess =
        context.session.get_frame_loop().get_logged_load().get_excess();
    const double cpu_ms = pacing::to_ms(excess.cpu_time);
    const double gpu_ms = pacing::to_ms(excess.gpu_time);
    const bool has_excess = tune::get_bottleneck_time(excess) >= tune::min_reported_excess;
    const Rect area = reserve_row(small_size * context.scale * 1.2F);
    draw_text(context, area,
              make_small_style(context, has_excess ? context.colours.warning : context.colours.dim),
              load_file.is_unread() ? base::Text{"Reading the log…"}
              : has_excess ? base::Text{"This view exceeds the log by CPU {:.1f}, GPU {:.1f} ms",
                                        cpu_ms, gpu_ms}
                           : base::Text{"The log's costs include this view's own"});
    show_hover_tooltip(context, area,
                       "Each frame is filled up to the log's CPU and GPU time. Where drawing the "
                       "view alone takes longer, the frame costs more than the log's. A lane has "
                       "no such cost.");
}

}  // namespace

void draw_target_controls(const Context& context) {
    const settings::SystemInfo& system = context.session.get_system_info();
    const settings::SettingDescriptor& descriptor = settings::get_setting(settings::SettingId::fps);
    const bool is_variable = context.view.get_window_stream().get_display().is_monitor_variable();
    draw_annotation(context, draw_setting_heading(context, descriptor.id),
                    base::Text{"monitor {:.5g} Hz{}", system.get_refresh_hz(),
                               !system.is_refresh_known() ? ", assumed"
                               : is_variable              ? ", variable"
                                                          : ""},
                    context.colours.dim,
                    "The refresh rate of the monitor that the window is on; 60 is assumed if the "
                    "system does not report it.");
    draw_number_controls(context, reserve_row(ImGui::GetFrameHeight()), descriptor,
                         context.settings);

    Rect area = reserve_row(ImGui::GetFrameHeight());
    float total_width = 0;
    for (const TargetPreset& preset : target_presets) total_width += preset.width;
    const float unit = (area.width() + 2 * context.scale) / total_width;
    const base::Text current = settings::format_value(descriptor, context.settings);
    for (const TargetPreset& preset : target_presets) {
        const Rect cell = area.cut_left(preset.width * unit - 2 * context.scale);
        area.cut_left(2 * context.scale);
        if (draw_button(context, cell, preset.label, descriptor.help,
                        current.view() == preset.value))
            settings::assign_value(descriptor, preset.value, context.settings);
    }
    draw_even_cap_hint(context);
    draw_load_controls(context, 0);
}

void draw_load_controls(const Context& context, std::size_t stream_index) {
    settings::LoadFile& load_file =
        session::get_stream_pacing(context.settings, stream_index).load_file;
    const auto send_request = [&](session::Command command) {
        context.output.request = {command, {}, static_cast<int>(stream_index)};
    };
    const float gap = 4 * context.scale;
    Rect area = reserve_row(ImGui::GetFrameHeight());
    if (draw_button(context, area.cut_right(112 * context.scale), "Recommend",
                    "Models each sensible cap with the log's costs, or else with the recent "
                    "frames', and applies the highest that the load holds.",
                    context.session.is_recommending(stream_index)))
        send_request(session::Command::recommend);
    area.cut_right(gap);
    if (!load_file.empty()) {
        if (draw_button(context, area.cut_right(52 * context.scale), "Clear",
                        "Stops playing the log's costs."))
            load_file = {};
        area.cut_right(gap);
    }
    // The name is not the button's label, which ImGui would parse.
    ImGui::PushID("load-file");
    if (draw_button(context, area, load_file.empty() ? "Load from a log…" : "",
                    "Plays the CPU and GPU time of each frame in a log of your game as the load."))
        send_request(session::Command::choose_load_file);
    ImGui::PopID();
    if (load_file.empty()) return;
    draw_text(context, area.inset(gap, 0),
              {body_size * context.scale, context.colours.text, Face::regular, Align::centre},
              load_file.get_name());
    if (context.settings.lanes.empty()) draw_load_file_note(context, load_file);
}

void draw_limiter_controls(const Context& context) {
    const settings::SettingDescriptor& descriptor =
        settings::get_setting(settings::SettingId::limiter);
    draw_annotation(context, draw_setting_heading(context, descriptor.id),
                    pacing::get_mode_descriptor(context.settings.pacing.limiter).summary,
                    context.colours.dim, descriptor.help);
    draw_choice_buttons(context, reserve_row(ImGui::GetFrameHeight()), descriptor,
                        context.settings);
}

void draw_vsync_controls(const Context& context) {
    const Rect area = draw_setting_heading(context, settings::SettingId::vsync);
    if (const measure::Measurements& run = context.view.get_window_stream().get_measurements();
        run.meter.is_current()) {
        const measure::VsyncState observed =
            context.view.get_window_stream().get_display().get_vsync_state();
        const bool differs_from_request =
            observed == (context.settings.vsync == settings::Vsync::off
                             ? measure::VsyncState::active
                             : measure::VsyncState::inactive);
        draw_annotation(
            context, area,
            base::Text{"observed: {}",
                       measure::format_vsync_state(context.settings.vsync, observed)},
            differs_from_request ? context.colours.warning : context.colours.dim,
            "Drivers may override the request, so this is detected from swap and display times. "
            "Detection is clearest with a cap above the refresh rate.");
    }
    draw_choice_buttons(context, reserve_row(ImGui::GetFrameHeight()),
                        settings::get_setting(settings::SettingId::vsync), context.settings);
}

}  // namespace ui
