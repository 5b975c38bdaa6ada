#include "ui/views/notification.hpp"

#include <algorithm>

#include "ui/draw/layout.hpp"

namespace ui {

void draw_notification(const Context& context, Rect area) {
    const session::Notification& notification = context.session.get_notification();
    if (notification.text.empty() || context.session.now() > notification.expiry_time) return;
    const TextStyle style{context.get_title_size(), context.colours.text};
    const float padding = 12 * context.get_layout_scale();
    area = area.inset(padding * 2, padding * 4);
    const ImVec2 extent =
        measure_text(context, style, notification.text, std::max(area.width() - 3 * padding, 1.0F));
    Rect bounds = area.cut_top(extent.y + 2 * padding)
                      .inset(std::max((area.width() - extent.x) / 2 - padding * 1.5F, 0.0F), 0);
    begin_window("notice", bounds, ImGuiWindowFlags_NoInputs);
    ImGui::PushClipRect(bounds.get_min(), bounds.get_max(), false);
    draw_outline(context, bounds,
                 notification.is_error ? context.colours.warning : context.colours.good,
                 std::max(2 * context.get_layout_scale(), 1.0F));
    draw_wrapped_text(context, bounds.inset(padding, padding - 1), style, notification.text);
    ImGui::PopClipRect();
    ImGui::End();
}

}  // namespace ui
