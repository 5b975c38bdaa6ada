#include "ui/views/graph_toolbar.hpp"

#include <algorithm>

#include "ui/panel/setting_widgets.hpp"
#include "ui/panel/widgets.hpp"

namespace ui {
namespace {

using session::Command;

}  // namespace

void draw_graph_toolbar(const Context& context, Rect area) {
    const float gap = 10 * context.scale;
    const float unit = std::min((area.width() - 2 * gap) / 480, context.scale);
    const Rect buttons = area.cut_right(110 * unit);
    area.cut_right(gap);
    draw_choice_buttons(context, area.cut_right(160 * unit),
                        settings::get_setting(settings::SettingId::measure), context.settings);
    area.cut_right(gap);
    draw_choice_control(context, area.cut_left(std::min(area.width(), 600 * unit)),
                        settings::get_setting(settings::SettingId::graph), context.settings);
    draw_command_button(context, buttons.get_column(0, 2, 2 * context.scale), "Freeze",
                        "Freezes the graph and metrics while measurement continues (F).",
                        Command::freeze, context.view.get_playback().is_frozen);
    draw_command_button(context, buttons.get_column(1, 2, 2 * context.scale), "Pin",
                        "Keeps this run's graph and metrics under the live ones, to compare (P).",
                        Command::pin, context.session.get_pinned_run().has_value());
}

}  // namespace ui
