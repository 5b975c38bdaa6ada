#include "app/screen.hpp"

#include <glm/common.hpp>

#include "base/system.hpp"
#include "gfx/validation.hpp"

namespace app {
namespace {

// An upper bound: a lane that replays a capture has no thread.
int count_lane_threads(const session::Session& session) {
    using enum lanes::LaneGroup::Phase;
    const lanes::LaneGroup* lanes = session.get_view().get_lanes();
    if (lanes == nullptr) return 0;
    if (lanes->get_phase() == live) return static_cast<int>(lanes->size());
    return lanes->get_phase() == recording ? 1 : 0;
}

}  // namespace

Screen::Screen(gfx::Window& window, std::function<bool()> should_continue)
    : window_{window},
      thread_pool_{base::get_usable_core_count()},
      renderer_options_{std::move(should_continue), &thread_pool_, window.is_software_renderer()},
      imgui_{window},
      renderer_info_{window.get_renderer_name()} {}

void Screen::prepare_fires(const session::Session& session) {
    const session::View& view = session.get_view();
    if (std::exchange(scene_generation_, view.get_generation()) != view.get_generation()) {
        fires_.clear();
        renderer_info_.fires = {};
        for (const lanes::FrameStream& stream : view.get_streams())
            fires_.emplace_back(shaders_, renderer_options_, stream.get_scene());
    }
    // Each lane thread keeps a core to itself.
    thread_pool_.set_thread_limit(session.get_system_info().core_count -
                                  count_lane_threads(session));
    for (std::size_t index = 0; index < fires_.size(); ++index) {
        fires_[index].begin_frame(view.is_paused());
        fires_[index].prepare_inspection(view.get_streams()[index].get_scene(),
                                         session.get_settings().glow);
        const ui::FireInfo info = fires_[index].get_info();
        renderer_info_.fires[index].trail = info.trail;
        if (!view.get_playback().is_frozen)
            renderer_info_.fires[index].recent_passes = info.recent_passes;
    }
    renderer_info_.metrics = get_render_metrics();
}

ui::Output Screen::build_interface(const session::Session& session) {
    const glm::vec2 size = glm::max(window_.get_size(), 1);
    // If the framebuffer has more pixels than the window has units, as on macOS, ImGui's units
    // already include that factor.
    const float density =
        std::max(static_cast<float>(window_.get_framebuffer_size().x) / size.x, 1.0F);
    imgui_.begin_frame(interface_.prepare(session, {size.x, size.y},
                                          window_.get_content_scale() / density,
                                          std::round(density * 8) / 8));
    ui::Output output = interface_.build(session, renderer_info_);
    imgui_.end_frame();
    return output;
}

void Screen::draw_fires(const session::Session& session, const ui::Output& output) {
    const settings::Settings& settings = session.get_settings();
    // GPU times arrive late, so those in the first frame after a reset are from before it.
    const bool is_measuring = has_measured_frames(session);
    const bool is_measured = std::exchange(was_measuring_, is_measuring) && is_measuring;
    glm::ivec2 max_viewport_size{};
    for (std::size_t index = 0; index < fires_.size(); ++index) {
        if (renderer_options_.should_continue())
            fires_[index].draw(session.get_view().get_streams()[index].get_scene(), settings.glow,
                               output.stage_layouts[index],
                               detail_selector_.get_level(settings.window.detail));
        fires_[index].end_frame(session.now(), is_measured);
        if (!output.fire_viewports[index].has_min_size(1)) continue;
        const glm::ivec4 viewport = to_pixels(output.fire_viewports[index]);
        max_viewport_size = glm::max(max_viewport_size, {viewport.z, viewport.w});
    }
    detail_selector_.observe_frame(session, max_viewport_size, window_.get_framebuffer_size());
}

ui::Output Screen::draw(const session::Session& session) {
    prepare_fires(session);
    ui::Output output = build_interface(session);

    const ImVec4 background = ImGui::ColorConvertU32ToFloat4(interface_.get_colours().background);
    // Skip the clear if the fire covers the window: it doubles a software rasteriser's fill cost.
    const bool is_fully_covered = renderer_options_.is_software_renderer &&
                                  to_pixels(output.stage_layouts[0].viewport) ==
                                      glm::ivec4{0, 0, window_.get_framebuffer_size()};
    if (!is_fully_covered) window_.clear({background.x, background.y, background.z});
    draw_fires(session, output);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    imgui_.draw();
    gfx::assert_gl_state("the UI pass");
    return output;
}

void Screen::update_render_scale(session::Session& session) {
    // A dragged slider would need a calibration in every frame.
    if (!detail_selector_.needs_calibration() || is_dragging() ||
        scene_generation_ != session.get_view().get_generation())
        return;
    const bool has_changed = detail_selector_.calibrate(session, shaders_, renderer_options_);
    // A software rasteriser has competed with the lanes' threads for the cores.
    if (renderer_options_.is_software_renderer && count_lane_threads(session) > 0) {
        session.suspend();
        session.apply_changes();
    } else if (has_changed && has_measured_frames(session)) {
        session.execute_command({session::Command::reset_metrics});
        session.apply_changes();
    }
    session.discard_next_frame();
}

measure::RenderMetrics Screen::get_render_metrics() const noexcept {
    measure::RenderMetrics metrics;
    for (const FireView& fire : fires_) {
        metrics.add_fire(fire.get_pass_totals());
        if (const auto& quality = fire.get_quality()) {
            metrics.render_scale = quality->scale;
            metrics.is_full_detail = quality->is_full_detail;
        }
    }
    return metrics;
}

}  // namespace app
