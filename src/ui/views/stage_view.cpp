#include "ui/views/stage_view.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "ui/views/magnifier.hpp"

namespace ui {
namespace {

using settings::RenderStage;

// Both are in font sizes.
constexpr float heading_line_height = 1.4F;
constexpr float min_tile_width = 9.5F;  // For the longest title.

// Draws a title and a line of detail at the top of `area`, and returns the rest for the image.
Rect draw_stage_heading(const Context& context, Rect area, std::string_view title,
                        std::string_view detail, ImU32 colour) {
    draw_text(context, area.cut_top(context.get_title_size() * heading_line_height),
              {context.get_title_size(), colour, Face::bold}, title);
    draw_text(context, area.cut_top(context.get_label_size() * heading_line_height),
              {context.get_label_size(), context.colours.dim}, detail);
    return area;
}

Rect draw_particle_stage(const Context& context, Rect area) {
    return draw_stage_heading(
        context, area, "Vertex buffer",
        base::Text{"{} points, 8 bytes each", context.settings.particles.particle_count},
        context.colours.text);
}

// Returns an empty area if there is no trail.
Rect draw_trail_stage(const Context& context, Rect area, const TrailInfo& trail, int target_index,
                      bool shows_both_targets) {
    const bool is_written = target_index == trail.written_index;
    const bool has_trail = context.settings.glow.blur > 0;
    const bool has_role = has_trail && are_target_roles_visible(context);
    base::Text title{"Trail buffer"};
    if (has_role || shows_both_targets) title.append(" {:c}", get_target_letter(target_index));
    if (has_role) title.append(": {}", is_written ? "write" : "read");
    const base::Text detail = !has_trail ? base::Text{"Unused at a blur of 0"}
                              : !shows_both_targets || target_index == 0
                                  ? base::Text{"Ping-pong target, {}×{}", trail.width, trail.height}
                                  : base::Text{"Roles swap {}× a frame", trail.pass_count};
    const ImU32 colour =
        has_role ? get_target_role_colour(context, is_written) : context.colours.text;
    const Rect image = draw_stage_heading(context, area, title, detail, colour);
    draw_outline(context, image, has_role ? colour : context.colours.line,
                 has_role ? std::round(3 * context.get_layout_scale()) : 1);
    return has_trail ? image : Rect{};
}

// In pipeline order, in a row or a 2x2 grid, whichever shows the scene larger. In the grid the
// targets are the right column, beside the magnifier.
std::array<Rect, 4> make_stage_tiles(const Context& context, Rect area, float gap) {
    const auto get_column = [&](std::size_t index) { return area.get_column(index, 4, gap); };
    const auto get_cell = [&](std::size_t column, std::size_t row) {
        return area.get_column(column, 2, gap).get_row(row, 2, gap);
    };
    const auto get_scene_scale = [&](Rect tile) {
        tile.cut_top(heading_line_height * (context.get_title_size() + context.get_label_size()));
        return context.settings.particles.scene->get_pixels_per_unit({tile.width(), tile.height()});
    };
    if (get_column(0).width() > min_tile_width * context.get_title_size() &&
        get_scene_scale(get_column(0)) > get_scene_scale(get_cell(0, 0)))
        return {get_column(0), get_column(1), get_column(2), get_column(3)};
    return {get_cell(0, 0), get_cell(1, 0), get_cell(1, 1), get_cell(0, 1)};
}

}  // namespace

void draw_fire_stages(const Context& context, Rect area, std::size_t index) {
    context.output.fire_viewports[index] = area;
    StageLayout& layout = context.output.stage_layouts[index];
    const FireInfo& fire = context.renderer_info.fires[index];
    const RenderStage stage = context.view.get_settings().render_stage;
    if (stage == RenderStage::final_image) {
        layout = {.viewport = area, .has_final_image = true};
        return;
    }
    if (stage == RenderStage::particles) {
        layout.viewport = layout.particles = draw_particle_stage(context, area);
        return;
    }

    const float gap = std::floor(
        std::min({10 * context.get_layout_scale(), area.width() / 16, area.height() / 8}));
    const bool has_magnifier =
        context.settings.glow.blur > 0 && area.width() > 24 * context.get_title_size();
    Rect magnifier;
    if (has_magnifier) {
        magnifier = area.cut_right(std::max(std::min(area.width() * 0.3F, area.height() * 0.42F),
                                            9.5F * context.get_title_size()));
        area.cut_right(gap);
    }
    if (stage == RenderStage::trail) {
        const int target_index = fire.trail.written_index;
        layout.targets[target_index] =
            draw_trail_stage(context, area, fire.trail, target_index, false);
        layout.viewport = layout.targets[target_index];
    } else {
        const std::array<Rect, 4> tiles = make_stage_tiles(context, area, gap);
        layout.particles = draw_particle_stage(context, tiles[0]);
        for (const int target_index : {0, 1}) {
            layout.targets[target_index] =
                draw_trail_stage(context, tiles[1 + target_index], fire.trail, target_index, true);
        }
        layout.viewport = draw_stage_heading(
            context, tiles[3], "Final image",
            context.view.is_paused() ? "The . key steps one frame" : "The Space key pauses",
            context.colours.text);
        layout.has_final_image = layout.is_tiled = true;
    }
    if (has_magnifier) draw_magnifier(context, magnifier, fire.trail, layout);
}

}  // namespace ui
