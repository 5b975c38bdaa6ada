// The seek bar of a lane that replays a capture.
#pragma once

#include "ui/draw/context.hpp"

namespace ui {

// Draws the whole capture and the playback position. A click or a drag seeks.
void draw_scrubber(const Context& context, Rect area, const lanes::LaneGroup& lanes,
                   std::size_t index);

}  // namespace ui
