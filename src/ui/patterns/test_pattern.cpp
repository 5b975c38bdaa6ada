#include "ui/patterns/test_pattern.hpp"

#include <algorithm>

#include "ui/patterns/count.hpp"
#include "ui/patterns/lane_draw_data.hpp"
#include "ui/patterns/lane_label.hpp"
#include "ui/patterns/marker.hpp"
#include "ui/patterns/motion.hpp"
#include "ui/patterns/pointer.hpp"
#include "ui/patterns/race.hpp"
#include "ui/patterns/wall.hpp"

namespace ui {
namespace {

using settings::LaneView;

}  // namespace

void draw_test_pattern(const Context& context, Rect& area, float max_height_fraction) {
    const LaneView view = context.settings.lane_view;
    const std::size_t lane_count = context.view.get_metrics().size();
    const float unit = context.get_layout_scale();
    if (view == LaneView::fire && !context.settings.marker) return;

    const float track_height = view == LaneView::fire ? (context.is_presenting() ? 36.0F : 28.0F)
                               : view == LaneView::motion || view == LaneView::pointer ? 2000.0F
                               : context.view.is_graph_hidden()                        ? 150.0F
                                                                                       : 92.0F;
    const Rect block = area.cut_top(
        std::min(track_height * unit * static_cast<float>(lane_count),
                 area.height() * (view == LaneView::fire ? 0.24F : max_height_fraction)));
    area.cut_top(4 * unit);
    if (view == LaneView::pointer) return draw_pointers(context, block);

    const auto draw = view == LaneView::fire    ? draw_marker
                      : view == LaneView::race  ? draw_race
                      : view == LaneView::wall  ? draw_wall
                      : view == LaneView::count ? draw_count
                                                : draw_motion;
    for (std::size_t index = 0; index < lane_count; ++index) {
        Rect track =
            block.get_row(index, lane_count, (view == LaneView::fire ? 3.0F : 8.0F) * unit);
        if (context.view.get_lanes() != nullptr && view != LaneView::motion)
            draw_lane_badge(context, track, index);
        if (track.has_min_size(4)) draw(context, track, make_lane_draw_data(context, index));
    }
}

}  // namespace ui
