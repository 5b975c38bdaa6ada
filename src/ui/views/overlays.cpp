#include "ui/views/overlays.hpp"

#include <algorithm>
#include <string_view>

#include "ui/draw/layout.hpp"
#include "ui/panel/widgets.hpp"
#include "ui/views/comparison_view.hpp"

namespace ui {
namespace {

using session::Overlay;

// Begins a dialog centred in `window`, and returns its content area. End it with ImGui::End().
Rect begin_dialog(const Context& context, Rect window, ImVec2 size, std::string_view title) {
    const float unit = context.get_layout_scale();
    const Rect bounds = window.inset(std::max((window.width() - size.x * unit) / 2, 8.0F),
                                     std::max((window.height() - size.y * unit) / 2, 8.0F));
    begin_window("overlay", bounds, ImGuiWindowFlags_None);
    ImGui::PushClipRect(bounds.get_min(), bounds.get_max(), false);
    draw_outline(context, bounds, context.colours.dim, 1);
    ImGui::PopClipRect();
    Rect content = bounds.inset(22 * unit, 16 * unit);
    Rect heading = content.cut_top(context.get_metric_size() * 1.3F);
    const Rect close_area = heading.cut_right(78 * context.scale);
    draw_command_button(context,
                        close_area.inset(0, (close_area.height() - ImGui::GetFrameHeight()) / 2),
                        "Close", "Closes this (Esc).", session::Command::back);
    draw_text(context, heading, {context.get_metric_size(), context.colours.text, Face::bold},
              title);
    content.cut_top(10 * unit);
    return content;
}

void draw_help(const Context& context, Rect area) {
    const auto keys = session::get_hotkeys();
    const std::size_t rows = (keys.size() + 1) / 2;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        Rect line = area.get_column(index / rows, 2, 20 * context.get_layout_scale())
                        .get_row(index % rows, rows, 0);
        draw_text(context, line.cut_left(context.get_title_size() * 4.4F),
                  {context.get_title_size(), context.colours.accent, Face::bold},
                  keys[index].label);
        draw_text(context, line, {context.get_title_size(), context.colours.text},
                  keys[index].help);
    }
}

void draw_lesson_menu(const Context& context, Rect area) {
    draw_text(context, area.cut_bottom(context.get_label_size() * 1.6F),
              {context.get_label_size(), context.colours.dim},
              "Up and Down choose, and PgDn starts. F3 opens a lesson of your own.");
    const auto lessons = lessons::get_built_in_lessons();
    for (std::size_t index = 0; index <= lessons.size(); ++index) {
        const bool is_blind_test = index == lessons.size();
        Rect line = area.get_row(index, lessons.size() + 1, 4 * context.get_layout_scale());
        ImGui::PushID(static_cast<int>(index));
        if (draw_button(context, line, "",
                        is_blind_test ? "Two unlabelled lanes, one with a fault."
                                      : lessons[index]->steps.front().question)) {
            context.output.request = {session::Command::lesson, {}, static_cast<int>(index)};
        }
        ImGui::PopID();
        if (index == context.session.get_menu_index())
            draw_outline(context, line, context.colours.accent, 2 * context.get_layout_scale());
        const float size = context.get_metric_size();
        draw_text(context, line.cut_left(size * 2.2F),
                  {size, context.colours.accent, Face::bold, Align::centre},
                  is_blind_test ? base::Text{"B"} : base::Text{"{}", index + 1});
        draw_text(context, line, {size, context.colours.text, Face::bold},
                  is_blind_test ? "Blind test" : lessons[index]->title);
    }
}

void draw_comparison_progress(const Context& context, Rect area,
                              const loop::Comparison& comparison) {
    draw_text(context, area.cut_top(area.height() * 0.6F),
              {context.get_title_size(), context.colours.dim},
              base::Text{"{}: now {}", comparison.get_title().view(),
                         loop::get_mode_name(comparison.get_pacing().limiter)});
    area.cut_top(area.height() / 2);
    fill_rect(context, area, context.colours.raised);
    fill_rect(context, area.cut_left(area.width() * static_cast<float>(comparison.get_progress())),
              context.colours.accent);
}

}  // namespace

void draw_overlay(const Context& context, Rect window, FileSectionState& file_state) {
    const session::Session& session = context.session;
    const float size_factor = context.is_presenting() ? 1.25F : 1;
    if (session.get_overlay() == Overlay::help) {
        draw_help(context,
                  begin_dialog(context, window, {760 * size_factor, 580 * size_factor}, "Keys"));
    } else if (session.get_overlay() == Overlay::lessons) {
        draw_lesson_menu(context, begin_dialog(context, window,
                                               {480 * size_factor, 560 * size_factor}, "Lessons"));
    } else if (session.get_overlay() == Overlay::files) {
        file_state.list.draw(context,
                             begin_dialog(context, window, {620 * size_factor, 520 * size_factor},
                                          context.session.is_choosing_load_file()
                                              ? "Choose a log to play as the load"
                                              : "Open a capture, preset or lesson"));
    } else if (const auto* running = context.view.get_if<loop::Comparison>()) {
        draw_comparison_progress(
            context,
            begin_dialog(context, window, {440 * size_factor, 116 * size_factor},
                         "Comparing limiters"),
            *running);
    } else if (session.get_overlay() == Overlay::comparison) {
        draw_comparison(context,
                        begin_dialog(context, window, {900 * size_factor, 620 * size_factor},
                                     base::Text{"Limiters at {}",
                                                session.get_comparison()->get_title().view()}));
    } else {
        return;
    }
    ImGui::End();
}

}  // namespace ui
