#pragma once

#include "ui/draw/context.hpp"
#include "ui/draw/window_canvas.hpp"
#include "ui/panel/file_section.hpp"
#include "ui/plots/plot_set.hpp"

namespace ui {

// The whole interface. It needs an ImGui context, but no window or OpenGL.
class Interface {
public:
    // Call before ImGui::NewFrame(). `density` is framebuffer pixels per ImGui unit. Returns true
    // if the font atlas must be uploaded again.
    bool prepare(const session::Session& session, ImVec2 window_size, float content_scale,
                 float density = 1);
    // Call between ImGui::NewFrame() and ImGui::Render().
    Output build(const session::Session& session, const RendererInfo& renderer_info) {
        return build(session, renderer_info, canvas_);
    }
    // Draws through `canvas`, which may wrap get_canvas() to observe what is drawn.
    Output build(const session::Session& session, const RendererInfo& renderer_info,
                 Canvas& canvas);

    // Closes an open drop-down list or overwrite confirmation. Returns false if there was none.
    bool close_popup();

    Canvas& get_canvas() noexcept { return canvas_; }
    const UiState& get_state() const noexcept { return state_; }
    const Colours& get_colours() const noexcept { return *colours_; }

private:
    settings::Settings edited_settings_;
    Fonts fonts_;
    WindowCanvas canvas_{fonts_};
    PlotSet plots_;
    FileSectionState file_state_;
    UiState state_;
    int view_generation_ = 0;
    const Colours* colours_ = nullptr;
    float scale_ = 0;
    float large_scale_ = 0;
    float lesson_text_scale_ = 0;
    lessons::SharedLesson lesson_;
    double last_mouse_input_s_ = 0;
};

}  // namespace ui
