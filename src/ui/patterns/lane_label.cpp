#include "ui/patterns/lane_label.hpp"

#include <algorithm>
#include <string_view>

namespace ui {

void draw_lane_badge(const Context& context, Rect& area, std::size_t lane) {
    const float size = std::min(context.get_title_size() * 1.35F, area.height());
    const Rect badge = area.cut_left(size).inset(0, (area.height() - size) / 2);
    fill_rect(context, badge, context.colours.lanes[lane], 4 * context.get_layout_scale());
    draw_text(context, badge,
              {context.get_title_size(), context.colours.background, Face::bold, Align::centre},
              base::Text{"{}", settings::get_lane_letter(lane)});
    area.cut_left(7 * context.get_layout_scale());
}

void draw_lane_name(const Context& context, Rect area, std::size_t index) {
    draw_lane_badge(context, area, index);
    if (context.view.hides_lanes()) return;
    const lanes::LaneGroup& lanes = *context.view.get_lanes();
    const bool has_name =
        !lanes.get_settings(index).name.empty() && !context.view.has_modified_settings();
    base::LongText title{"{}", has_name
                                   ? lanes.get_title(index)
                                   : lanes.get_streams()[index].get_measurements().title.view()};
    if (const capture::LoadedCapture* log = lanes.get_capture(index);
        log != nullptr && log->streams.size() > 1) {
        const std::string_view name = log->get_stream().name;
        if (!has_name) title.append(": {}", name.substr(0, name.find(" (")));
        if (const auto merged_index = log->find_merged_stream())
            title.append(", only {} of {} frames", log->get_stream().frame_count,
                         log->streams[*merged_index].frame_count);
        if (!log->find_merged_stream() && log->get_stream().part_indices.empty())
            title.append(", one of {} streams", log->streams.size());
    }
    draw_wrapped_text(context, area,
                      {context.get_title_size() * (has_name ? 1.2F : 1),
                       context.colours.lanes[index], Face::bold},
                      title);
}

}  // namespace ui
