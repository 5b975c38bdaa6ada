#include "ui/views/magnifier.hpp"

#include <algorithm>
#include <cmath>

#include "ui/draw/tooltip.hpp"

namespace ui {
namespace {

// Roles that alternate at this interval flash twice a second.
constexpr float min_role_display_s = 0.24F;
// Of the label size. Smaller weights are illegible, and are omitted.
constexpr float min_weight_text_scale = 0.6F;
// The heat map is the same in every theme.
constexpr ImU32 texel_grid_colour = IM_COL32(0, 0, 0, 110);
constexpr ImU32 texel_mark_colour = IM_COL32(255, 255, 255, 255);
constexpr ImU32 texel_label_background = IM_COL32(0, 0, 0, 170);

// Maps world units to the pixels or texels of an image of `size`, from its bottom left corner.
struct SceneTransform {
    SceneTransform(const Context& context, glm::vec2 size)
        : scale{context.settings.particles.scene->get_pixels_per_unit(size)},
          origin{size * glm::vec2{1, 1 + context.settings.particles.scene->emitter_height} / 2.0F} {
    }

    float scale;
    glm::vec2 origin;
};

void move_magnifier(const Context& context, Rect target) {
    show_hover_tooltip(context, target, "Click or drag to move the magnifier.");
    if (!target.has_min_size(1) || !is_hovered(target) || !ImGui::IsMouseDown(0)) return;
    const ImVec2 mouse = ImGui::GetMousePos();
    const SceneTransform transform{context, {target.width(), target.height()}};
    context.state.magnifier_position =
        (glm::vec2{mouse.x - target.left, target.bottom - mouse.y} - transform.origin) /
        transform.scale;
}

TexelRegion get_magnified_region(const Context& context, const TrailInfo& trail, int size) {
    const SceneTransform transform{context, {trail.width, trail.height}};
    const glm::ivec2 centre = transform.origin + transform.scale * context.state.magnifier_position;
    const auto get_origin = [&](int coordinate, int extent) {
        return std::clamp(coordinate - size / 2, 0, std::max(extent - size, 0));
    };
    return {get_origin(centre.x, trail.width), get_origin(centre.y, trail.height), size};
}

void draw_texel_mark(const Context& context, Rect area, ImU32 colour) {
    const float thickness = std::max(std::round(2 * context.get_layout_scale()), 1.0F);
    draw_outline(context, area.inset(-thickness, -thickness), IM_COL32_BLACK, thickness + 2);
    draw_outline(context, area.inset(1 - thickness, 1 - thickness), colour, thickness);
}

void mark_magnified_region(const Context& context, Rect target, const TrailInfo& trail,
                           TexelRegion region) {
    const auto to_point = [&](int x, int y) {
        return ImVec2{std::round(target.left + target.width() * static_cast<float>(x) /
                                                   static_cast<float>(trail.width)),
                      std::round(target.bottom - target.height() * static_cast<float>(y) /
                                                     static_cast<float>(trail.height))};
    };
    const ImVec2 top_left = to_point(region.x, region.y + region.size);
    const ImVec2 bottom_right = to_point(region.x + region.size, region.y);
    draw_texel_mark(context, {top_left.x, top_left.y, bottom_right.x, bottom_right.y},
                    texel_mark_colour);
}

float get_weight_text_size(const Context& context, float texel_size) {
    return std::min(context.get_label_size(), texel_size / 2);
}

// The bilinear taps at plus and minus `tap_offset` give these weights along each axis.
void draw_box_weights(const Context& context, Rect box, float tap_offset) {
    const std::array weights{tap_offset / 2, 1 - tap_offset, tap_offset / 2};
    const TextStyle style{get_weight_text_size(context, box.height() / 3), texel_mark_colour,
                          Face::bold, Align::centre};
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t column = 0; column < 3; ++column) {
            const Rect cell = box.get_row(row, 3, 0).get_column(column, 3, 0);
            const float percent = 100 * weights[row] * weights[column];
            const base::Text text{"{:.{}f}", percent, percent < 0.95F ? 1 : 0};
            const Rect label =
                cell.inset((cell.width() - measure_text(context, style, text).x) / 2 - 2,
                           (cell.height() - style.size) / 2);
            fill_rect(context, label, texel_label_background, 3);
            draw_text(context, label, style, text);
        }
    }
}

void draw_texel_grid(const Context& context, Rect grid, const TrailInfo& trail, int texel_count,
                     bool is_written, bool has_weights) {
    const float pitch = grid.width() / static_cast<float>(texel_count);
    for (int line = 1; line < texel_count; ++line) {
        const float offset = pitch * static_cast<float>(line);
        fill_rect(context, {grid.left + offset, grid.top, grid.left + offset + 1, grid.bottom},
                  texel_grid_colour);
        fill_rect(context, {grid.left, grid.top + offset, grid.right, grid.top + offset + 1},
                  texel_grid_colour);
    }
    const float reach = is_written ? 0 : std::max(std::ceil(trail.tap_offset), 1.0F);
    const float margin = std::max(grid.width() / 2 - pitch * (reach + 0.5F), 0.0F);
    const Rect box = grid.inset(margin, margin);
    draw_texel_mark(context, box, texel_mark_colour);
    if (is_written || !has_weights) return;
    draw_box_weights(context, box, trail.tap_offset);
    show_hover_tooltip(
        context, box,
        "Each texel's weight, in per cent. The weights follow the time step and Blur, "
        "and are equal for a full box.");
}

base::Text format_magnifier_title(const Context& context, const TrailInfo& trail, int target_index,
                                  bool has_weights) {
    const bool is_written = target_index == trail.written_index;
    base::Text title{"{}", is_written ? "Write" : "Read"};
    if (are_target_roles_visible(context)) title.append(" {:c}", get_target_letter(target_index));
    title.append(": {}", is_written              ? "one texel"
                         : has_weights           ? "3×3 box, %"
                         : trail.tap_offset <= 1 ? "3×3 box"
                                                 : "widened box");
    return title;
}

}  // namespace

bool are_target_roles_visible(const Context& context) noexcept {
    return context.view.is_paused() || ImGui::GetIO().DeltaTime >= min_role_display_s;
}

ImU32 get_target_role_colour(const Context& context, bool is_written) noexcept {
    return is_written ? context.colours.accent : context.colours.lanes[0];
}

void draw_magnifier(const Context& context, Rect area, const TrailInfo& trail,
                    StageLayout& layout) {
    const float title_height = context.get_title_size() * 1.4F;
    const TextStyle note_style{context.get_label_size(), context.colours.dim};
    const float note_height = note_style.size * 2.8F;
    const float max_side = std::min(area.width(), (area.height() - note_height) / 2 - title_height);
    const int texel_count = max_side > 14 * note_style.size  ? 7
                            : max_side > 8 * note_style.size ? 5
                                                             : 3;
    const float side =
        std::floor(max_side / static_cast<float>(texel_count)) * static_cast<float>(texel_count);
    if (side < 3 * note_style.size) return;
    const bool has_weights =
        trail.tap_offset <= 1 &&
        get_weight_text_size(context, side / static_cast<float>(texel_count)) >=
            min_weight_text_scale * note_style.size;

    for (const Rect target : layout.targets) move_magnifier(context, target);
    layout.magnified_region = get_magnified_region(context, trail, texel_count);
    for (const Rect target : layout.targets) {
        if (target.has_min_size(1))
            mark_magnified_region(context, target, trail, layout.magnified_region);
    }
    for (const bool is_written : {false, true}) {
        const int target_index = is_written ? trail.written_index : 1 - trail.written_index;
        draw_text(
            context, area.cut_top(title_height),
            {context.get_title_size(), get_target_role_colour(context, is_written), Face::bold},
            format_magnifier_title(context, trail, target_index, has_weights));
        layout.magnifiers[target_index] = area.cut_top(side).cut_left(side);
        draw_texel_grid(context, layout.magnifiers[target_index], trail, texel_count, is_written,
                        has_weights);
    }
    area.cut_top(note_style.size * 0.3F);
    draw_wrapped_text(context, area.cut_top(note_height), note_style,
                      base::Text{"= weighted box × fade {:.2f} + new particles", trail.fade});
}

}  // namespace ui
