#pragma once

#include "gfx/fire_renderer.hpp"
#include "lanes/scene.hpp"
#include "ui/draw/renderer_info.hpp"

namespace app {

// Converts ImGui units, with a top-left origin, to pixels with a bottom-left origin.
glm::ivec4 to_pixels(ui::Rect area);

// Draws the fire of one frame stream, and times its passes. `scene` is always that stream's.
class FireView {
public:
    FireView(const gfx::ShaderSet& shaders, gfx::FireRendererOptions options,
             const lanes::Scene& scene);

    // While `is_paused`, only the frames that step are timed.
    void begin_frame(bool is_paused) noexcept;
    // Advances the trail early if its targets are on show, so that the interface's labels describe
    // this frame. draw() then has nothing left to advance.
    void prepare_inspection(const lanes::Scene& scene, const fire::GlowSettings& glow);
    // From the next frame, the particles are stepped into the vertex buffer if `layout` is visible.
    void draw(const lanes::Scene& scene, const fire::GlowSettings& glow,
              const ui::StageLayout& layout, int detail_level);
    // Call after draw(). See measure::PassStatistics::add().
    void end_frame(pacing::Time time, bool is_measured) noexcept;

    ui::FireInfo get_info() const noexcept;
    const fire::PassTotals& get_pass_totals() const noexcept { return statistics_.get_totals(); }
    // Of the detail level over the whole area, even if tiled. Empty if the fire is not visible.
    const std::optional<gfx::RenderQuality>& get_quality() const noexcept { return quality_; }

private:
    void advance_to_slice(const lanes::Scene& scene, const fire::GlowSettings& glow,
                          const lanes::Slice& slice);
    void set_frame_timed(bool is_timed) noexcept;
    void draw_slices(const lanes::Scene& scene, const fire::GlowSettings& glow);
    void draw_stages(const lanes::Scene& scene, const fire::GlowSettings& glow,
                     const ui::StageLayout& layout);

    gfx::FireRenderer renderer_;
    measure::PassStatistics statistics_;
    std::optional<gfx::RenderQuality> quality_;
    pacing::Duration last_scene_time_;
    std::pair<std::int64_t, std::int64_t> frame_range_;  // The last top and bottom frame numbers.
    int blur_pass_count_ = 0;                            // Of the last update that took time.
    bool is_inspected_ = false;
    bool is_paused_ = false;
    bool is_frame_timed_ = true;
};

}  // namespace app
