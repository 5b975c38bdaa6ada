#pragma once

#include "session/session.hpp"
#include "settings/setting_text.hpp"
#include "ui/draw/painter.hpp"
#include "ui/draw/pointer_history.hpp"
#include "ui/draw/renderer_info.hpp"

namespace ui {

// The result of building one frame of the UI.
struct Output {
    // Fire viewports: one per lane, or one for the single view.
    std::array<Rect, settings::max_lane_count> fire_viewports{};
    std::array<StageLayout, settings::max_lane_count> stage_layouts{};  // Within those.
    std::optional<settings::Settings> edited_settings;
    std::optional<session::Request> request;
    std::string error_message;
    bool will_rebuild_fonts = false;  // The next frame rebuilds the font atlas.
};

// The uncommitted text of a value field.
struct TextEditBuffer {
    ImGuiID widget_id = 0;
    std::array<char, 32> text{};
};

// State that persists between frames.
struct UiState {
    // Two, because one click can end an edit and begin another.
    std::array<TextEditBuffer, 2> edit_buffers;
    PointerHistory pointer_history;
    double graph_pan_s = 0;  // Offset of a frozen graph's right edge from the newest frame.
    // In world units. It starts near the flame's edge.
    glm::vec2 magnifier_position{0.25F, 0.25F};
};

// Passed to every draw function. The session is read-only: the UI edits a copy of the settings and
// returns other actions in `output`.
struct Context : Painter {
    const session::Session& session;
    const session::View& view;
    settings::Settings& settings;
    const RendererInfo& renderer_info;

    float lesson_text_scale;  // For a lesson's question and answer.
    bool is_mouse_active;
    bool is_hover_delay_elapsed;
    UiState& state;
    Output& output;
};

}  // namespace ui
