// Controls generated from setting descriptors. Edits are validated by settings::assign_value().
#pragma once

#include "ui/draw/context.hpp"

namespace ui {

// A button for each choice, side by side.
void draw_choice_buttons(const Context& context, Rect area,
                         const settings::SettingDescriptor& descriptor,
                         settings::Settings& settings);

// Buttons if they fit `area`, and otherwise a drop-down list.
void draw_choice_control(const Context& context, Rect area,
                         const settings::SettingDescriptor& descriptor,
                         settings::Settings& settings);

// A slider and a text field for an exact value.
void draw_number_controls(const Context& context, Rect area,
                          const settings::SettingDescriptor& descriptor,
                          settings::Settings& settings);

// A list of the simulated displays, preceded by `real_display_label` unless that is null.
// `can_queue` is false for replayed frames, to which back-pressure cannot apply.
void draw_display_kind_row(const Context& context, settings::ModelSettings& model,
                           const char* real_display_label, bool can_queue = true);

// A labelled row with the control for the setting's type.
void draw_setting_row(const Context& context, const settings::SettingDescriptor& descriptor,
                      settings::Settings& settings);

}  // namespace ui
