#pragma once

#include <deque>

#include "app/detail_selector.hpp"
#include "app/fire_view.hpp"
#include "app/imgui_backend.hpp"
#include "fire/thread_pool.hpp"
#include "ui/interface.hpp"

namespace app {

// Renders a session. The UI lays out the fire viewports, and is drawn over them.
class Screen {
public:
    // The remaining fire batches are skipped once `should_continue` returns false.
    explicit Screen(
        gfx::Window& window, std::function<bool()> should_continue = [] { return true; });

    // Returns the UI's edits and requests.
    ui::Output draw(const session::Session& session);
    // Call between frames, after Session::apply_changes(). If the last frame changed the GPU's
    // work, it calibrates the render scale, and keeps that out of the session's metrics.
    void update_render_scale(session::Session& session);

    // Since the window's metrics were reset.
    measure::RenderMetrics get_render_metrics() const noexcept;
    bool is_text_input_active() const noexcept { return ImGui::GetIO().WantTextInput; }
    bool is_dragging() const noexcept { return ImGui::IsAnyItemActive() && ImGui::IsMouseDown(0); }
    bool dismiss_popup() { return interface_.close_popup(); }

private:
    void prepare_fires(const session::Session& session);
    ui::Output build_interface(const session::Session& session);
    void draw_fires(const session::Session& session, const ui::Output& output);

    gfx::Window& window_;
    fire::ThreadPool thread_pool_;
    gfx::FireRendererOptions renderer_options_;
    gfx::ShaderSet shaders_;
    std::deque<FireView> fires_;  // Indexed like the view's streams.
    DetailSelector detail_selector_;
    ImguiBackend imgui_;
    ui::Interface interface_;
    ui::RendererInfo renderer_info_;
    int scene_generation_ = 0;
    bool was_measuring_ = false;
};

}  // namespace app
