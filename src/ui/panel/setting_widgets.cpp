#include "ui/panel/setting_widgets.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "settings/display_presets.hpp"
#include "ui/draw/layout.hpp"
#include "ui/draw/tooltip.hpp"
#include "ui/panel/widgets.hpp"

namespace ui {
namespace {

// Maps values to slider positions. Wide ranges are logarithmic, with an offset if they start at 0.
class SliderScale {
public:
    explicit SliderScale(const settings::SettingDescriptor& descriptor)
        : min_value_{descriptor.min_value},
          max_value_{descriptor.max_value},
          offset_{descriptor.min_value > 0 ? 0 : descriptor.max_value / 500},
          is_logarithmic_{descriptor.min_value >= 0 &&
                          descriptor.max_value > 16 * std::max(descriptor.min_value, 0.4)} {}

    float to_position(double value) const {
        return static_cast<float>((transform(value) - transform(min_value_)) /
                                  (transform(max_value_) - transform(min_value_)));
    }

    // Rounded to two significant digits, or three if the first is 1.
    double to_value(float position, bool is_integer) const {
        const double transformed =
            transform(min_value_) + position * (transform(max_value_) - transform(min_value_));
        const double exact = is_logarithmic_ ? std::exp(transformed) - offset_ : transformed;
        const double step =
            std::max(std::pow(10, std::floor(std::log10(std::abs(exact) / 2 + 1e-9)) - 1),
                     is_integer ? 1 : 0.01);
        return std::clamp(std::round(exact / step) * step, min_value_, max_value_);
    }

private:
    double transform(double value) const {
        return is_logarithmic_ ? std::log(value + offset_) : value;
    }

    double min_value_;
    double max_value_;
    double offset_;
    bool is_logarithmic_;
};

void try_assign(const Context& context, const settings::SettingDescriptor& descriptor,
                std::string_view text, settings::Settings& settings) {
    try {
        settings::assign_value(descriptor, text, settings);
    } catch (const base::InputError& error) {
        context.output.error_message = error.what();
    }
}

// Commits when the edit ends, so that typing 144 does not apply 1 and 14.
void draw_value_field(const Context& context, Rect area,
                      const settings::SettingDescriptor& descriptor, settings::Settings& settings) {
    auto& edit_buffers = context.state.edit_buffers;
    const ImGuiID id = ImGui::GetID("##value");
    TextEditBuffer new_buffer{id};
    settings::format_value(descriptor, settings)
        .view()
        .copy(new_buffer.text.data(), new_buffer.text.size() - 1);
    const auto found = std::ranges::find(edit_buffers, id, &TextEditBuffer::widget_id);
    TextEditBuffer& buffer = found != edit_buffers.end() ? *found : new_buffer;

    set_next_item_area(area);
    ImGui::InputText("##value", buffer.text.data(), buffer.text.size(),
                     ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemDeactivatedAfterEdit())
        try_assign(context, descriptor, buffer.text.data(), settings);
    if (!ImGui::IsItemActive()) {
        buffer.widget_id = 0;
    } else if (&buffer == &new_buffer) {
        edit_buffers = {new_buffer, edit_buffers[0]};
    }
    show_hover_tooltip(context, descriptor.help);
}

void draw_choice_list(const Context& context, Rect area,
                      const settings::SettingDescriptor& descriptor, settings::Settings& settings) {
    set_next_item_area(area);
    const base::Text current = settings::format_value(descriptor, settings);
    if (!ImGui::BeginCombo("##choice", current.c_str()))
        return show_hover_tooltip(context, descriptor.help);
    for (const std::string_view choice : settings::get_choices(descriptor)) {
        const base::Text name{"{}", choice};
        if (ImGui::Selectable(name.c_str(), name.view() == current.view()))
            settings::assign_value(descriptor, name, settings);
    }
    ImGui::EndCombo();
}

float measure_label(std::string_view label) {
    return ImGui::CalcTextSize(label.data(), label.data() + label.size()).x;
}

float measure_choices(const settings::SettingDescriptor& descriptor, float gap) {
    float width = 0;
    for (const std::string_view choice : settings::get_choices(descriptor))
        width += measure_label(choice) + gap;
    return width;
}

}  // namespace

void draw_choice_buttons(const Context& context, Rect area,
                         const settings::SettingDescriptor& descriptor,
                         settings::Settings& settings) {
    const auto choices = settings::get_choices(descriptor);
    const base::Text current = settings::format_value(descriptor, settings);
    const float gap = std::round(2 * context.scale);
    // Each button gets its label's width plus an equal part of the remaining width.
    const float spare_width = area.width() + gap - measure_choices(descriptor, gap);
    ImGui::PushID(descriptor.name);
    for (const std::string_view choice : choices) {
        const base::Text name{"{}", choice};
        const Rect cell =
            area.cut_left(measure_label(choice) + spare_width / static_cast<float>(choices.size()));
        area.cut_left(gap);
        const bool unsupported =
            name.view() == "adaptive" && !context.session.get_system_info().has_adaptive_vsync;
        ImGui::BeginDisabled(unsupported);
        if (draw_button(context, cell, name.c_str(),
                        unsupported ? "This driver has no adaptive vsync." : descriptor.help,
                        name.view() == current.view())) {
            settings::assign_value(descriptor, name, settings);
        }
        ImGui::EndDisabled();
    }
    ImGui::PopID();
}

void draw_choice_control(const Context& context, Rect area,
                         const settings::SettingDescriptor& descriptor,
                         settings::Settings& settings) {
    const bool fits = measure_choices(descriptor, 8 * context.scale) <= area.width();
    fits ? draw_choice_buttons(context, area, descriptor, settings)
         : draw_choice_list(context, area, descriptor, settings);
}

void draw_number_controls(const Context& context, Rect area,
                          const settings::SettingDescriptor& descriptor,
                          settings::Settings& settings) {
    ImGui::PushID(descriptor.name);
    const settings::Field field = descriptor.get_field(settings);
    const bool is_target = std::holds_alternative<settings::Target*>(field);
    // Seeds and sizes have no slider.
    if (!std::holds_alternative<std::uint32_t*>(field) &&
        !std::holds_alternative<settings::Size*>(field)) {
        const Rect field_area = area.cut_right(78 * context.scale);
        area.cut_right(4 * context.scale);
        const SliderScale scale{descriptor};
        const double value = is_target ? settings.pacing.resolve_target_fps(
                                             context.session.get_system_info().get_refresh_hz())
                             : std::holds_alternative<int*>(field) ? *std::get<int*>(field)
                                                                   : *std::get<double*>(field);
        float position = scale.to_position(value);
        set_next_item_area(area);
        if (ImGui::SliderFloat("##slider", &position, 0, 1, "",
                               ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
            const bool is_integer = !std::holds_alternative<double*>(field);
            try_assign(context, descriptor,
                       base::Text{"{:.8g}", scale.to_value(position, is_integer)}, settings);
        }
        show_hover_tooltip(context, descriptor.help);
        area = field_area;
    }
    draw_value_field(context, area, descriptor, settings);
    ImGui::PopID();
}

void draw_display_kind_row(const Context& context, settings::ModelSettings& model,
                           const char* real_display_label, bool can_queue) {
    constexpr std::string_view help = "The kind of display that is simulated (O).";
    Rect area = reserve_row(ImGui::GetFrameHeight());
    draw_label(context, area, "Display", help);
    set_next_item_area(area);
    const bool is_real = real_display_label != nullptr && model == settings::ModelSettings{};
    if (!ImGui::BeginCombo("##display",
                           is_real ? real_display_label : settings::get_display_name(model)))
        return show_hover_tooltip(context, help);
    const double monitor_hz = context.session.get_system_info().get_refresh_hz();
    if (real_display_label != nullptr && ImGui::Selectable(real_display_label, is_real)) model = {};
    for (const settings::DisplayPreset& kind : settings::display_presets) {
        const bool is_selected =
            !is_real &&
            &kind == &settings::display_presets[settings::get_display_preset_index(model)];
        if ((!can_queue && kind.queue_depth > 0 && !kind.is_variable) ||
            !ImGui::Selectable(kind.name, is_selected))
            continue;
        model = kind.apply_to(model, monitor_hz);
        // Default model settings would select the real display.
        if (real_display_label != nullptr && model == settings::ModelSettings{})
            model.hz = std::round(monitor_hz * 1000) / 1000;
    }
    ImGui::EndCombo();
}

void draw_setting_row(const Context& context, const settings::SettingDescriptor& descriptor,
                      settings::Settings& settings) {
    Rect area = reserve_row(ImGui::GetFrameHeight());

    const std::string_view name = descriptor.name;
    const char* unit = name.ends_with("-ms")                                ? ", ms"
                       : name.ends_with("-hz") || name == "model-vrr"       ? ", Hz"
                       : name.ends_with("-percent")                         ? ", %"
                       : name.ends_with("-s") || name.ends_with("-seconds") ? ", s"
                                                                            : "";
    draw_label(context, area, base::Text{"{}{}", descriptor.label, unit}, descriptor.help);

    const settings::Field field = descriptor.get_field(settings);
    ImGui::PushID(descriptor.label);
    if (const auto* flag = std::get_if<bool*>(&field)) {
        ImGui::SetCursorScreenPos(area.get_min());
        ImGui::Checkbox("##flag", *flag);
        show_hover_tooltip(context, descriptor.help);
    } else if (!std::holds_alternative<settings::Choice>(field)) {
        draw_number_controls(context, area, descriptor, settings);
    } else {
        draw_choice_control(context, area, descriptor, settings);
    }
    ImGui::PopID();
}

}  // namespace ui
