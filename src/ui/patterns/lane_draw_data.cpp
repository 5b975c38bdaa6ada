#include "ui/patterns/lane_draw_data.hpp"

namespace ui {

LaneDrawData make_lane_draw_data(const Context& context, std::size_t index) {
    const session::View& view = context.view;
    const lanes::LaneGroup* lanes = view.get_lanes();
    const lanes::FrameStream& stream = view.get_streams()[index];
    const lanes::Scanout& scanout = stream.get_scene().get_scanout();
    const bool is_lane = lanes != nullptr;
    const bool shows_reference = is_lane && !view.hides_lanes() && lanes->has_source(index) &&
                                 scanout.get_newest().frame_number > 0;
    return {scanout,
            index,
            is_lane ? context.colours.lanes[index] : context.colours.accent,
            shows_reference ? std::optional{lanes->get_playback_time()} : std::nullopt,
            stream.get_measurements().statistics.get_target_fps(),
            is_lane};
}

}  // namespace ui
