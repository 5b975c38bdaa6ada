#include "ui/panel/file_section.hpp"

#include <filesystem>
#include <span>
#include <string_view>

#include "ui/draw/layout.hpp"
#include "ui/draw/tooltip.hpp"
#include "ui/panel/widgets.hpp"

namespace ui {
namespace {

using session::Command;

void draw_path_field(const Context& context, const char* label, std::span<char> name,
                     std::string_view help) {
    Rect row = reserve_row(ImGui::GetFrameHeight());
    draw_label(context, row, label, help);
    set_next_item_area(row);
    ImGui::InputText(base::Text{"##{}", label}.c_str(), name.data(), name.size());
    show_hover_tooltip(context, help);
}

void request_write(const Context& context, FileSectionState& file_state,
                   const session::Request& request) {
    std::error_code ignored;
    (std::filesystem::exists(request.text, ignored) ? file_state.pending_overwrite
                                                    : context.output.request) = request;
}

// Draws the overwrite confirmation for `command` in `row`. Returns false if none is pending.
bool draw_overwrite_confirmation(const Context& context, Rect row, FileSectionState& file_state,
                                 Command command, std::string_view name) {
    if (!file_state.pending_overwrite || file_state.pending_overwrite->command != command)
        return false;
    const float gap = 4 * context.scale;
    // Keep is under the button that was clicked, so that a double click cannot overwrite a file.
    const bool keep = draw_button(context, row.get_column(0, 2, gap), "It exists: keep it",
                                  "Keeps the existing file.", true);
    const bool replace = draw_button(context, row.get_column(1, 2, gap), "Replace it",
                                     "Replaces the file once the new one is complete.");
    if (replace) context.output.request = file_state.pending_overwrite;
    if (keep || replace || file_state.pending_overwrite->text != name)
        file_state.pending_overwrite.reset();
    return true;
}

}  // namespace

void draw_file_section(const Context& context, FileSectionState& file_state) {
    const float gap = 4 * context.scale;
    draw_path_field(context, "Record to", file_state.capture, "The capture to record.");
    Rect row = reserve_row(ImGui::GetFrameHeight());
    if (const auto* recorder = context.session.get_recorder()) {
        draw_command_button(context, row.get_column(0, 2, gap), "Stop and save",
                            "Ends the recording and saves the file.", Command::stop_recording,
                            true);
        draw_text(context, row.get_column(1, 2, gap),
                  {body_size * context.scale, context.colours.dim, Face::regular, Align::centre},
                  base::Text{"{} frames", recorder->get_frame_count()});
    } else if (!draw_overwrite_confirmation(context, row, file_state, Command::start_recording,
                                            file_state.capture.data())) {
        if (draw_button(context, row, "Record",
                        "Writes every frame and its settings to this CSV file.")) {
            request_write(context, file_state,
                          {Command::start_recording, file_state.capture.data()});
        }
    }

    draw_path_field(context, "Save preset as", file_state.preset, "The preset to save.");
    row = reserve_row(ImGui::GetFrameHeight());
    if (!draw_overwrite_confirmation(context, row, file_state, Command::save_preset,
                                     file_state.preset.data())) {
        if (draw_button(context, row.get_column(0, 2, gap), "Save preset",
                        "Saves every setting, lanes included, to this TOML file.")) {
            request_write(context, file_state, {Command::save_preset, file_state.preset.data()});
        }
        draw_command_button(context, row.get_column(1, 2, gap), "Save a chart",
                            "Saves the whole run as an SVG, under an unused name (F9).",
                            Command::chart);
    }

    row = reserve_row(ImGui::GetFrameHeight());
    draw_command_button(context, row.get_column(0, 2, gap), "Copy as command line",
                        "Copies the flags that reproduce the current settings.",
                        Command::copy_command_line);
    draw_command_button(context, row.get_column(1, 2, gap), "Copy as C++",
                        "Copies a small game that is paced like this, or like lane A.",
                        Command::copy_cpp);
}

}  // namespace ui
