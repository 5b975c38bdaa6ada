#include "ui/draw/renderer_info.hpp"

namespace ui {

base::Text format_byte_count(double byte_count) noexcept {
    return byte_count < 999.5     ? base::Text{"{:.0f} B", byte_count}
           : byte_count < 999'500 ? base::Text{"{:.3g} kB", byte_count / 1e3}
                                  : base::Text{"{:.3g} MB", byte_count / 1e6};
}

base::Text format_render_scale(const measure::RenderMetrics& metrics) noexcept {
    if (!metrics.render_scale) return base::Text{"No fire is drawn"};
    return base::Text{"Render scale {:.0f}%, {} detail", 100 * *metrics.render_scale,
                      metrics.is_full_detail ? "full" : "low"};
}

}  // namespace ui
