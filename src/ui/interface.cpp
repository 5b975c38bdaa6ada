#include "ui/interface.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "ui/draw/layout.hpp"
#include "ui/panel/panel.hpp"
#include "ui/views/lanes_view.hpp"
#include "ui/views/lesson_view.hpp"
#include "ui/views/notification.hpp"
#include "ui/views/overlays.hpp"
#include "ui/views/single_view.hpp"
#include "ui/views/stage_view.hpp"

namespace ui {
namespace {

constexpr float panel_width = 372;
constexpr double tooltip_delay_s = 0.45;

// Quantised to 1/16, because every change of scale rebuilds the font atlas.
float quantise_scale(float scale) {
    return std::clamp(std::floor(scale * 16 + 0.5F) / 16, 0.625F, 5.0F);
}

}  // namespace

bool Interface::prepare(const session::Session& session, ImVec2 window_size, float content_scale,
                        float density) {
    const settings::WindowSettings& display = session.get_settings().window;
    const auto text_scale = static_cast<float>(display.text_scale);
    const bool is_presenting = display.presenter || session.get_view().is_lesson_active();
    // When presenting, text scales linearly with the window. Otherwise it follows the system's
    // content scale and grows sublinearly.
    const float window_scale = std::min(window_size.x / 1120, window_size.y / 720);
    const float requested_scale =
        std::max(content_scale, is_presenting ? window_scale : std::pow(window_scale, 0.7F)) *
        text_scale;
    const float scale =
        quantise_scale(std::min({requested_scale, window_size.x / 860, window_size.y / 520}));
    // In a lesson, a text scale above 1 applies only to the lesson's text, to leave space for the
    // demonstration.
    const bool is_lesson_active = session.get_view().is_lesson_active();
    large_scale_ =
        is_presenting ? quantise_scale(window_scale *
                                       (is_lesson_active ? std::min(text_scale, 1.0F) : text_scale))
                      : 0;
    lesson_text_scale_ = is_lesson_active ? quantise_scale(window_scale * text_scale) : 0;
    const auto* player = session.get_view().get_if<lessons::Player>();
    if (player != nullptr && std::exchange(lesson_, player->lesson) != player->lesson)
        fonts_.request_glyphs(lesson_->source);

    if (const Colours* colours = &ui::get_colours(display);
        colours != colours_ || scale != scale_) {
        colours_ = colours;
        scale_ = scale;
        apply_style(*colours, scale);
    }
    return fonts_.prepare({scale_, large_scale_, lesson_text_scale_, density}, session.get_font());
}

bool Interface::close_popup() {
    const bool is_popup_open = !ImGui::GetCurrentContext()->OpenPopupStack.empty();
    if (is_popup_open) ImGui::ClosePopupToLevel(0, true);
    return std::exchange(file_state_.pending_overwrite, std::nullopt) || is_popup_open;
}

Output Interface::build(const session::Session& session, const RendererInfo& renderer_info,
                        Canvas& canvas) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0 || io.MouseDown[0])
        last_mouse_input_s_ = ImGui::GetTime();
    const double idle_s = ImGui::GetTime() - last_mouse_input_s_;
    // Tooltips time out, sooner in a lesson, where an idle pointer would cover the projection.
    const bool is_mouse_active =
        last_mouse_input_s_ > 0 && idle_s < (session.get_view().is_lesson_active() ? 2.5 : 8);
    const bool is_hover_delay_elapsed = is_mouse_active && idle_s > tooltip_delay_s;
    if (std::exchange(view_generation_, session.get_view().get_generation()) !=
        session.get_view().get_generation())
        state_.pointer_history.clear();
    if (session.get_overlay() != session::Overlay::files) file_state_.list.invalidate();
    if (!session.get_view().get_playback().is_frozen) state_.graph_pan_s = 0;

    Output output;
    edited_settings_ = session.get_settings();
    const Context context{{canvas, *colours_, scale_, large_scale_},
                          session,
                          session.get_view(),
                          edited_settings_,
                          renderer_info,
                          lesson_text_scale_,
                          is_mouse_active,
                          is_hover_delay_elapsed,
                          state_,
                          output};

    const Rect window_area{0, 0, io.DisplaySize.x, io.DisplaySize.y};
    Rect content_area = window_area;
    if (edited_settings_.panel)
        draw_panel(context, content_area.cut_left(panel_width * scale_), file_state_);

    begin_window("content", content_area,
                 ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PushClipRect(content_area.get_min(), content_area.get_max(), false);
    const Rect view_area = draw_lesson_frame(context, content_area);
    const auto* player = context.view.get_if<lessons::Player>();
    if (player != nullptr && player->get_step() == nullptr) {
        draw_fire_stages(context, view_area, 0);
    } else if (context.view.get_lanes() != nullptr) {
        draw_lanes_view(context, view_area, plots_);
    } else {
        draw_single_view(context, view_area, plots_);
    }
    ImGui::PopClipRect();
    ImGui::End();

    draw_overlay(context, window_area, file_state_);
    draw_notification(context, view_area);
    output.will_rebuild_fonts = fonts_.needs_rebuild();
    if (edited_settings_ != session.get_settings()) output.edited_settings = edited_settings_;
    return output;
}

}  // namespace ui
