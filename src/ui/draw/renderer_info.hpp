// What the interface and the fire's renderer tell each other.
#pragma once

#include "base/text.hpp"
#include "measure/pass_statistics.hpp"
#include "settings/settings.hpp"
#include "ui/draw/rect.hpp"

namespace ui {

// The ping-pong targets, after this frame's blur.
struct TrailInfo {
    int width = 1;
    int height = 1;
    int written_index = 0;  // The last blur pass wrote this target, and read the other.
    int pass_count = 0;     // Of the last frame that advanced the trail.
    float tap_offset = 0;   // In texels.
    float fade = 1;
};

struct FireInfo {
    TrailInfo trail;
    fire::PassTotals recent_passes;
};

// Supplied by the application.
struct RendererInfo {
    std::string_view renderer;
    measure::RenderMetrics metrics;
    std::array<FireInfo, settings::max_lane_count> fires;  // Indexed like the view's streams.
};

// A square of texels, from its bottom left corner.
struct TexelRegion {
    int x = 0;
    int y = 0;
    int size = 1;
};

// Where the renderer draws each stage of one fire. A stage with an empty area is not drawn.
struct StageLayout {
    Rect viewport;  // Determines the size of the trail and of the final image.
    bool has_final_image = false;
    bool is_tiled = false;  // The viewport is at most half of the fire's area in each direction.
    Rect particles;
    std::array<Rect, 2> targets;  // By target index.
    std::array<Rect, 2> magnifiers;
    TexelRegion magnified_region;
};

base::Text format_byte_count(double byte_count) noexcept;
// Such as "Render scale 75%, full detail".
base::Text format_render_scale(const measure::RenderMetrics& metrics) noexcept;

}  // namespace ui
