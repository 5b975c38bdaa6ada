#include "app/fire_view.hpp"

namespace app {
namespace {

// Each slice costs a full draw of the fire.
constexpr std::size_t max_tear_slice_count = 4;

}  // namespace

glm::ivec4 to_pixels(ui::Rect area) {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 scale = io.DisplayFramebufferScale;
    return {area.left * scale.x, (io.DisplaySize.y - area.bottom) * scale.y, area.width() * scale.x,
            area.height() * scale.y};
}

FireView::FireView(const gfx::ShaderSet& shaders, gfx::FireRendererOptions options,
                   const lanes::Scene& scene)
    : renderer_{shaders, std::move(options)},
      last_scene_time_{scene.get_simulation().get_clock().get_rendered_time()} {}

void FireView::set_frame_timed(bool is_timed) noexcept {
    using enum gfx::PassSampling;
    is_frame_timed_ = is_timed;
    renderer_.set_pass_sampling(!is_timed ? none : is_paused_ ? every_frame : sparse);
}

void FireView::begin_frame(bool is_paused) noexcept {
    is_paused_ = is_paused;
    set_frame_timed(!is_paused || statistics_.get_recent().cpu_frame_count == 0);
}

void FireView::advance_to_slice(const lanes::Scene& scene, const fire::GlowSettings& glow,
                                const lanes::Slice& slice) {
    const lanes::Simulation& simulation = scene.get_simulation();
    const pacing::Duration slice_lag =
        scene.get_scanout().particle_total_step - slice.state.total_step;
    const pacing::Duration scene_time =
        std::max(simulation.get_clock().get_rendered_time() - slice_lag, last_scene_time_);
    const pacing::Duration elapsed = scene_time - std::exchange(last_scene_time_, scene_time);
    if (elapsed > pacing::Duration{}) set_frame_timed(true);
    const std::int64_t swap_count = renderer_.get_trail().get_swap_count();
    renderer_.update_trail(
        simulation.get_particles(), glow, pacing::to_seconds(elapsed),
        pacing::to_seconds(simulation.get_interpolation_lag() + std::max(slice_lag, {})));
    if (elapsed > pacing::Duration{})
        blur_pass_count_ = static_cast<int>(
            std::max<std::int64_t>(renderer_.get_trail().get_swap_count() - swap_count, 0));
}

void FireView::prepare_inspection(const lanes::Scene& scene, const fire::GlowSettings& glow) {
    if (quality_ && is_inspected_)
        advance_to_slice(scene, glow, scene.get_scanout().get_slices().back());
}

// Draws each slice of a torn frame at its own scene time, over the slices above it.
void FireView::draw_slices(const lanes::Scene& scene, const fire::GlowSettings& glow) {
    const lanes::Simulation& simulation = scene.get_simulation();
    const lanes::Scanout& scanout = scene.get_scanout();
    const std::pair frame_range{scanout.get_slices().front().state.frame_number,
                                scanout.get_newest().frame_number};
    const bool is_redraw =
        std::exchange(frame_range_, frame_range) == frame_range && scanout.slice_count > 1;
    const std::size_t slice_count = std::min(scanout.slice_count, max_tear_slice_count);
    for (std::size_t index = 0; index < slice_count; ++index) {
        const lanes::Slice& slice = scanout.get_slices()[index * scanout.slice_count / slice_count];
        advance_to_slice(scene, glow, slice);
        renderer_.draw(simulation.get_particles(), glow, simulation.get_tints(), 0,
                       {slice.top, is_redraw});
    }
}

// The stages are those of the newest frame, so they do not tear.
void FireView::draw_stages(const lanes::Scene& scene, const fire::GlowSettings& glow,
                           const ui::StageLayout& layout) {
    const lanes::Simulation& simulation = scene.get_simulation();
    advance_to_slice(scene, glow, scene.get_scanout().get_slices().back());
    if (layout.has_final_image)
        renderer_.draw(simulation.get_particles(), glow, simulation.get_tints());
    if (layout.particles.has_min_size(1))
        renderer_.draw_particles(simulation.get_particles(), to_pixels(layout.particles));
    const ui::TexelRegion region = layout.magnified_region;
    for (const int index : {0, 1}) {
        if (layout.targets[index].has_min_size(1))
            renderer_.draw_trail_target(index,
                                        {0, 0, renderer_.get_trail().get_target().get_size()},
                                        false, to_pixels(layout.targets[index]));
        if (layout.magnifiers[index].has_min_size(1))
            renderer_.draw_trail_target(index, {region.x, region.y, region.size, region.size}, true,
                                        to_pixels(layout.magnifiers[index]));
    }
}

void FireView::draw(const lanes::Scene& scene, const fire::GlowSettings& glow,
                    const ui::StageLayout& layout, int detail_level) {
    if (!layout.viewport.has_min_size(1)) {
        scene.get_simulation().attach_sink({});
        quality_.reset();
        return;
    }
    scene.get_simulation().attach_sink(renderer_.get_vertex_sink());
    const glm::ivec4 viewport = to_pixels(layout.viewport);
    // A tile gets the texel count that the level would give the whole area.
    const int tile_factor = layout.is_tiled ? 2 : 1;
    quality_ =
        gfx::get_render_quality(detail_level, tile_factor * glm::ivec2{viewport.z, viewport.w});
    is_inspected_ = layout.targets[0].has_min_size(1) || layout.targets[1].has_min_size(1);
    renderer_.set_viewport(viewport,
                           {std::min(tile_factor * quality_->scale, 1.0), quality_->is_full_detail},
                           is_inspected_);
    layout.has_final_image && !layout.is_tiled ? draw_slices(scene, glow)
                                               : draw_stages(scene, glow, layout);
}

void FireView::end_frame(pacing::Time time, bool is_measured) noexcept {
    fire::PassTotals totals = renderer_.end_frame();
    if (!is_frame_timed_) {
        // Only the GPU's results remain, which are those of earlier frames.
        totals.times_ms[std::to_underlying(fire::Pass::update)] = 0;
        totals.times_ms[std::to_underlying(fire::Pass::upload)] = 0;
        totals.uploaded_byte_count = totals.blur_pass_count = totals.cpu_frame_count = 0;
    }
    quality_ ? statistics_.add(totals, time, is_measured, is_paused_) : void(statistics_ = {});
}

ui::FireInfo FireView::get_info() const noexcept {
    const gfx::Trail& trail = renderer_.get_trail();
    const glm::ivec2 size = trail.get_target().get_size();
    return {{size.x, size.y, trail.get_written_index(), blur_pass_count_, trail.get_tap_offset(),
             trail.get_pass_fade()},
            statistics_.get_recent()};
}

}  // namespace app
